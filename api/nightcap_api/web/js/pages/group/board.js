// The honours board: a season's table, the roll of champions, and the ratings.

import { call } from "../../api/requests.js";
import { attempt, redraw } from "../../app.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, counted, link, select, unseen } from "../../ui/parts.js";
import { avatar } from "../../ui/players.js";
import { day } from "./club.js";
import { asPlayer, distinct, faceAndName, inWords } from "./names.js";

/** @typedef {import("./club.js").Club} Club */

const [SHORT_LIST, MEDALS] = [10, 3];

/** @param {string} look @param {Content} title @param {Content[]} content */
export const board = (look, title, ...content) =>
  h(`section.honours${look}`, null, h("h2", null, title), content);

/** @param {Content[]} content */
export const note = (...content) => h("p.small.soft.centred", null, content);

/** @param {{rating: number, provisional: boolean}} rated */
export const ratingOf = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number} place */
export const medal = (place) => h("span", { class: place <= MEDALS && `medal-${place}` }, place);

/** @param {Club} club @param {GroupMember} member */
export const memberLink = (club, member) =>
  link(".club-member", `${club.address}/m/${member.id}`, faceAndName(member));

/** The top of a long list, and this member's own row. @template {GroupMember} M @param {M[]} all @param {GroupMember} [me] */
export const shortList = (all, me) =>
  all.length <= SHORT_LIST + 2 ? all : all.filter(({ id }, at) => at < SHORT_LIST || id === me?.id);

/** A list of members that opens in full on a tap. */
export function folding() {
  let isOpen = false;
  const flip = () => {
    isOpen = !isOpen;
    redraw();
  };
  /** @template {GroupMember} M @param {M[]} all @param {GroupMember | undefined} me @param {(shown: M[]) => Content} list */
  function fold(all, me, list) {
    const short = shortList(all, me);
    return [
      list(isOpen ? all : short),
      short.length < all.length && button(".quiet", flip, isOpen ? "Fewer" : `All ${all.length}`),
    ];
  }
  return fold;
}

/**
 * @template {GroupMember & {place: number}} M
 * @param {M[]} rows
 * @param {Record<string, (row: M) => Content>} columns The last one decides.
 * @param {(row: M) => Content} name
 * @param {GroupMember} [me]
 */
export function rankTable(rows, columns, name, me) {
  const heads = Object.keys(columns).map((head) => h("th", { scope: "col" }, head));
  const first = [
    h("th.club-place", null, unseen("Place")),
    h("th.club-who", null, unseen("Member")),
  ];
  const row = (/** @type {M} */ one) =>
    h(
      "tr",
      { key: one.id, class: one.id === me?.id && "yours" },
      h("td.club-place", null, medal(one.place)),
      h("th.club-who", { scope: "row" }, name(one)),
      Object.values(columns).map((figure) => h("td", null, figure(one))),
    );
  return h(
    "table.club-ranks",
    null,
    h("thead", null, h("tr", null, first, heads)),
    h("tbody", null, rows.map(row)),
  );
}

/** @type {Record<string, (row: MemberStanding) => number>} */
export const STANDING = {
  Games: ({ games }) => games,
  Wins: ({ wins }) => wins,
  Points: ({ points }) => points,
};

/** @type {Record<string, (row: RatedMember) => Content>} */
const RATED = {
  Games: ({ games }) => games,
  Titles: ({ titles }) => titles,
  Rating: ratingOf,
};

/** @param {Season} season */
export function span({ started_at, ended_at, games }) {
  if (!games && !ended_at)
    return "The board is waiting for its first name. A game counts once two people finish it.";
  const when = ended_at
    ? `from ${day(started_at)} to ${day(ended_at)}`
    : `since ${day(started_at)}`;
  return `${counted(games, "game")} ${when}`;
}

/** @param {Club} club @returns {() => Content} */
export function seasonBoard(club) {
  /** One that is over, if that is what is wanted. @type {{number: number, table?: SeasonTable, edition?: number} | undefined} */
  let past;
  const fold = folding();

  /** @param {string} number */
  function choose(number) {
    past =
      Number(number) === club.group.season.number
        ? undefined
        : { ...past, number: Number(number), edition: -1 };
  }

  return () => {
    const { group, me, edition } = club;
    const wanted = past;
    if (wanted && wanted.edition !== edition) {
      wanted.edition = edition;
      attempt(async () => (wanted.table = await call(`${club.path}/seasons/${wanted.number}`)));
    }
    const table = past?.table ?? group.season;
    const choices = group.seasons.map(({ number, name }) => [`${number}`, name]);
    return board(
      ".season",
      h("bdi", null, table.name),
      note(span(table)),
      table.standings.length > 0 && [
        fold(distinct(table.standings), me, (rows) =>
          rankTable(rows, STANDING, (one) => memberLink(club, one), me),
        ),
        note("3, 2 and 1 points for the best people in each game."),
      ],
      choices.length > 1 &&
        select("Show the table of", choices, `${past?.number ?? table.number}`, choose),
    );
  };
}

/** @param {Content} when @param {GroupMember[]} champions */
const honour = (when, champions) =>
  h(
    "li",
    null,
    when,
    h("span.dot-leaders"),
    h("bdi.clip.gilt", { translate: "no" }, inWords(champions)),
    avatar(asPlayer(champions[0])),
  );

/** Those of the latest evenings, and of past seasons. @param {GroupInfo} group @param {number} most */
export function champions({ seasons, evenings }, most) {
  const won = (/** @type {{champions: GroupMember[]}} */ one) => one.champions.length > 0;
  const latest = evenings.evenings.filter(won);
  const past = seasons.filter((one) => one.ended_at && won(one));
  const ofSeasons = past.slice(0, Math.max(most - latest.length, Math.floor(most / 2)));
  const ofEvenings = latest.slice(0, most - ofSeasons.length);
  /** @param {string} title @param {Content[]} rows */
  const roll = (title, rows) =>
    rows.length > 0 && [h("h3.label", null, title), h("ol.honour-roll", null, rows)];
  return (
    ofSeasons.length + ofEvenings.length > 0 &&
    board(
      ".champions",
      [icon("crown"), "Champions"],
      roll(
        "Of the evening",
        ofEvenings.map((one) => honour(h("span.when", null, day(one.began_at)), one.champions)),
      ),
      roll(
        "Of the season",
        ofSeasons.map((one) => honour(h("bdi.clip", { translate: "no" }, one.name), one.champions)),
      ),
    )
  );
}

/** @param {Club} club @returns {() => Content} */
export function ratingsBoard(club) {
  const fold = folding();
  return () => {
    const { group, me } = club;
    const rows = distinct(group.members).map((one) => ({
      ...one,
      place: 1 + group.members.findIndex(({ rating }) => rating === one.rating),
    }));
    return (
      rows.length > 0 &&
      board(
        ".ratings",
        "Ratings",
        note("Over all seasons. Tap a name for their head-to-heads."),
        fold(rows, me, (shown) => rankTable(shown, RATED, (one) => memberLink(club, one), me)),
        note("A title is an evening won. A rating with a ? rests on few games."),
      )
    );
  };
}
