// A group's evenings, each with its games, and the ways back to them.

import { call } from "../../api/requests.js";
import { attempt } from "../../app.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, card, confirm, counted, link, unseen } from "../../ui/parts.js";
import { day } from "./club.js";
import { called, distinct, inWords } from "./names.js";

/** @typedef {import("./club.js").Club} Club */

const MOST_PLACES = 5;

/** @param {string} night @param {string} what For a screen reader. @param {number} [seat] */
export function lookBack(night, what, seat) {
  const query = seat === undefined ? "" : `?seat=${seat}`;
  return h(
    "span.look-back",
    null,
    link(".button.quiet", `/n/${night}/replay`, "Replay", unseen(` of ${what}`)),
    link(".button.quiet", `/n/${night}/review${query}`, "Review", unseen(` of ${what}`)),
  );
}

/** @param {Club} club @returns {() => Content} */
export function eveningList(club) {
  /** Those after the first page, as they stood at an edition of the group. */
  let older = { evenings: /** @type {GroupEvening[]} */ ([]), next: "", edition: -1 };

  async function more() {
    const before = older;
    const page = await call(`${club.path}/evenings?cursor=${encodeURIComponent(before.next)}`);
    if (older !== before) return;
    older = { ...before, evenings: [...before.evenings, ...page.evenings], next: page.next ?? "" };
  }

  return () => {
    const { group, edition } = club;
    if (older.edition !== edition)
      older = { evenings: [], next: group.evenings.next ?? "", edition };
    const rows = [...group.evenings.evenings, ...older.evenings].map((one, at) =>
      h("li", { key: one.id }, evening(club, one, at === 0)),
    );
    return (
      rows.length > 0 &&
      card(
        ".club-evenings",
        "Evenings",
        h("ul.rows", null, rows),
        older.next && button(".quiet", () => attempt(more), "Earlier evenings"),
      )
    );
  };
}

/** @param {Club} club @param {GroupEvening} evening @param {boolean} open */
function evening(club, { id, night, began_at, champions, standings, games }, open) {
  const rows = games.map(({ night, game, winners }) =>
    h(
      "li.spread",
      null,
      h(
        "p.grow",
        null,
        h("strong.clip", null, club.titleOf(game)),
        h(
          "span.small.soft.clip",
          null,
          winners.length ? `${inWords(winners)} won` : "No member won",
        ),
      ),
      lookBack(night, club.titleOf(game)),
    ),
  );
  const places = distinct(standings)
    .slice(0, MOST_PLACES)
    .map((one) => `${called(one)}\u00a0${one.points}`);
  const remove = () =>
    confirm(
      `Take out the evening of ${day(began_at)}?`,
      "Its games stop counting for the table and the ratings. Their replays stay, for whoever has a link.",
      "Take it out",
      () => club.change(`/evenings/${id}/remove`),
    );
  return h(
    "details",
    { open },
    h(
      "summary",
      null,
      h("strong.when", null, day(began_at)),
      h(
        "span.grow",
        null,
        h("span.clip", null, champions.length ? `${inWords(champions)} won` : "No champion"),
        h(
          "span.small.soft.clip",
          null,
          `${counted(games.length, "game")} · ${counted(standings.length, "player")}`,
        ),
      ),
      icon("next"),
    ),
    h(
      "p.small.soft",
      null,
      `Points: ${places.join(" · ")}`,
      standings.length > MOST_PLACES && " · …",
    ),
    h("ol", null, rows),
    h(
      "div.spread",
      null,
      link(".button.grow", `/n/${night}/recap`, icon("picture"), "The evening's recap"),
      club.group.hosting && button(".quiet", remove, "Take it out"),
    ),
  );
}
