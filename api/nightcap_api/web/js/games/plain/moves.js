// Who did what, in order.

import { h } from "../../dom.js";
import { isolated } from "../../lib/letters.js";
import { card, listed } from "../../ui/parts.js";
import { avatar, named } from "../../ui/players.js";

const [MOST_LINES, ON_A_TV] = [6, 2];
const MOST_NAMES = 4;

/** Secret moves in a row share a line. @param {ShownMove[]} moves @returns {ShownMove[][]} */
function lines(moves) {
  /** @type {ShownMove[][]} */
  const all = [];
  for (const [at, move] of moves.entries()) {
    const line = all[all.length - 1];
    const joins = at > 0 && move.text === null && moves[at - 1].text === null;
    if (joins && line.every(({ seat }) => seat !== move.seat)) line.push(move);
    else all.push([move]);
  }
  return all;
}

/** @param {Player[]} players @param {ShownMove[]} line */
function sentence(players, line) {
  const names = line.map(({ seat }) => (seat === null ? "The host" : named(players[seat])));
  const [{ text }] = line;
  if (text !== null) return `${names[0]} ${isolated(text)}`;
  const who = names.length > MOST_NAMES ? `${names.length} players` : listed(names);
  return `${who} ${names.length > 1 ? "have" : "has"} answered`;
}

/** For beside the controls, since a phone may have the list below its edge. @param {View} view */
export function lastMove({ moves, seats }) {
  const move = moves.filter(({ text }) => text !== null).pop();
  const props = { "aria-hidden": true };
  return move && h("p.plain-last.small.soft.clip", props, sentence(seats, [move]));
}

/** @param {View} view @param {boolean} [foldsOut] Whether the earlier ones can be opened. */
export function moveList({ moves, seats }, foldsOut = true) {
  const latest = moves.filter(({ text }) => text !== null).pop()?.seq ?? 0;
  const items = lines(moves).map((line) => {
    const { seat, seq } = line[0];
    const face = seat !== null && line.length === 1 && avatar(seats[seat]);
    return h(
      "li",
      { key: seq, class: seq < latest && "old" },
      face,
      h("span", null, sentence(seats, line)),
    );
  });
  const earlier = items.splice(0, Math.max(items.length - (foldsOut ? MOST_LINES : ON_A_TV), 0));
  const summary = h("summary.small.soft", null, "Earlier");
  return (
    items.length > 0 &&
    card(
      ".plain-moves",
      "Last moves",
      foldsOut && earlier.length > 0 && h("details", null, summary, h("ol", null, earlier)),
      h("div", { role: "log" }, h("ol", null, items)),
    )
  );
}
