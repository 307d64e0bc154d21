// One member: their rating, their record against each of the others, and their games.

import { call, Refused } from "../../api/requests.js";
import { attempt, redraw } from "../../app.js";
import { h } from "../../dom.js";
import { isolated } from "../../lib/letters.js";
import { icon } from "../../ui/icons.js";
import {
  button,
  card,
  counted,
  dataTable,
  failurePage,
  link,
  listed,
  message,
  signed,
  topBar,
  unseen,
} from "../../ui/parts.js";
import { avatar } from "../../ui/players.js";
import { ordinal } from "../../ui/podium.js";
import { board, folding, medal, memberLink, note, ratingOf } from "./board.js";
import { day } from "./club.js";
import { lookBack } from "./evenings.js";
import { editMember } from "./members.js";
import { asPlayer, called, distinct } from "./names.js";

/** @typedef {import("./club.js").Club} Club */

const [WIDTH, HEIGHT, MARGIN] = [300, 60, 5];
const LONG_NAME = 24;
const NOT_HERE = "This member is not here";

/** @param {string} name */
export const inLights = (name) =>
  h("h1.neon", { class: name.length > LONG_NAME && "long" }, h("bdi", { translate: "no" }, name));

/** @param {Club} club @param {string} id @returns {() => Content} */
export function memberPage(club, id) {
  /** @type {MemberInfo | undefined} */
  let info;
  /** @type {Error | undefined} */
  let trouble;
  let edition = -1;
  const path = () => `${club.path}/members/${encodeURIComponent(id)}`;
  const fold = folding();

  async function load() {
    const asked = club.edition;
    edition = asked;
    try {
      const answer = await call(path());
      if (edition === asked) [info, trouble] = [answer, undefined];
    } catch (error) {
      if (edition === asked) [info, trouble] = [undefined, /** @type {Error} */ (error)];
    }
    redraw();
  }

  /** @param {MemberInfo} of */
  async function more(of) {
    const { history } = of;
    const page = await call(`${path()}/games?cursor=${encodeURIComponent(`${history.next}`)}`);
    if (of.history === history) of.history = { ...page, games: [...history.games, ...page.games] };
  }

  /** @param {MemberInfo} shown */
  function body(shown) {
    const { member, rivals, history } = shown;
    const rivalries = fold(distinct(rivals), club.me, (some) =>
      h(
        "ul",
        null,
        some.map((one) => rival(club, one)),
      ),
    );
    return h(
      "main.club",
      { key: "member" },
      portrait(club, shown),
      h(
        "div.stack",
        null,
        record(shown),
        rivals.length > 0 &&
          board(
            ".rivals",
            "Head to head",
            note(`Games in which ${called(member)} finished ahead, and behind.`),
            rivalries,
          ),
        byGame(club, shown),
      ),
      card(
        ".club-games",
        "Games",
        h(
          "ul.rows",
          null,
          history.games.map((one) => game(club, one)),
        ),
        history.next && button(".quiet", () => attempt(() => more(shown)), "Earlier games"),
      ),
    );
  }

  return () => {
    if (edition !== club.edition) load();
    const back = [icon("back"), h("bdi.clip", { translate: "no" }, club.group.name)];
    if (trouble instanceof Refused) {
      const why = h("p.soft", null, trouble.message);
      return message(NOT_HERE, why, link(".button.primary", club.address, back));
    }
    if (trouble) return failurePage(NOT_HERE, trouble);
    const edit =
      info &&
      club.group.hosting &&
      button(".quiet", () => editMember(club, id), icon("sliders"), "Edit");
    return [
      topBar("", h("div", null, link(".button.quiet.to-the-group", club.address, back)), edit),
      info && body(info),
    ];
  };
}

/** @param {Club} club @param {MemberInfo} info */
const portrait = (club, { member, other_names }) =>
  h(
    "div.crest",
    null,
    avatar(asPlayer(member)),
    inLights(member.name),
    other_names.length > 0 && note(`Also plays as ${listed(other_names.map(isolated))}`),
    club.me?.id === member.id
      ? h("p.soft", null, "That's you.")
      : !club.me && button(".quiet", () => club.setMe(member), "This is me"),
  );

/** @param {MemberInfo} info */
function record({ member, history }) {
  const [{ titles, wins, games, evenings }, rating] = [member, ratingOf(member)];
  const figures = { Rating: rating, Titles: titles, Wins: wins, Games: games, Evenings: evenings };
  const shown = Object.entries(figures).map(([name, value]) =>
    h("div", null, h("dt.small.soft", null, name), h("dd.gilt", null, value)),
  );
  return board(".club-form", "Record", h("dl", null, shown), ratingLine(history.games));
}

/** @param {MemberGame[]} games Newest first. */
function ratingLine(games) {
  if (games.length < 2) return null;
  const ratings = [...games].reverse().map(({ rating }) => rating);
  ratings.unshift(ratings[0] - games[games.length - 1].rating_change);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, at) => [
    MARGIN + (at / games.length) * (WIDTH - 2 * MARGIN),
    MARGIN + ((high - rating) / (high - low || 1)) * (HEIGHT - 2 * MARGIN),
  ]);
  const [cx, cy] = points[games.length];
  return [
    h(
      "svg.rating-line",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
      h("polygon", { points: [[MARGIN, HEIGHT], ...points, [cx, HEIGHT]].join(" ") }),
      h("polyline", { points: points.join(" ") }),
      h("circle", { cx, cy, r: 3 }),
    ),
    note(`From ${ratings[0]} to ${games[0].rating} in the last ${games.length} games.`),
  ];
}

/** @param {Club} club @param {MemberInfo["rivals"][0]} one */
function rival(club, one) {
  const { ahead, level, behind } = one;
  const parts = Object.entries({ ahead, level, behind }).map(
    ([name, count]) => count > 0 && h(`span.${name}`, { style: `flex: ${count}` }),
  );
  return h(
    "li",
    { key: one.id, title: `${ahead} ahead, ${behind} behind, ${level} level` },
    memberLink(club, one),
    h("span.tug", { "aria-hidden": true }, parts),
    h(
      "strong",
      { class: ahead > behind ? "up" : ahead < behind && "down" },
      `${ahead}–${behind}`,
      level > 0 && unseen(`, and ${level} level`),
    ),
  );
}

/** @param {Club} club @param {MemberInfo} info */
function byGame(club, { by_game }) {
  const rows = by_game.map(({ game, games, wins, ...rated }) =>
    h(
      "tr",
      null,
      h("th.club-who", { scope: "row" }, h("span.clip", null, club.titleOf(game))),
      [games, wins, ratingOf(rated)].map((figure) => h("td", null, figure)),
    ),
  );
  return (
    rows.length > 0 &&
    board("", "By game", dataTable(".club-ranks", ["Games", "Wins", "Rating"], rows))
  );
}

/** @param {Club} club @param {MemberGame} one */
function game(club, { night, game, ended_at, seat, players, place, points, rating_change }) {
  const title = club.titleOf(game);
  const change = h(
    `span.small.${rating_change < 0 ? "down" : "up"}`,
    null,
    unseen("rating "),
    signed(rating_change),
  );
  return h(
    "li.spread",
    { key: `${night} ${seat}` },
    h("span.club-place", { "aria-hidden": true }, medal(place)),
    h(
      "div.grow",
      null,
      h("p.row", null, h("strong.clip", null, title), change),
      h(
        "p.small.soft",
        null,
        `${day(ended_at)} · ${ordinal(place)} of ${players} · ${counted(points, "point").replace(" ", "\u00a0")}`,
      ),
    ),
    lookBack(night, title, seat),
  );
}
