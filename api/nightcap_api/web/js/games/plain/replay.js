// One step of any game's replay: the table after it, and what its record says.

import { h } from "../../dom.js";
import { card, humanized } from "../../ui/parts.js";
import { moveList } from "./moves.js";
import { commandSchemas } from "./schema.js";
import { facts } from "./table.js";

// The night's own bookkeeping, which stands beside a game's events in the record of a move.
const OF_THE_NIGHT = ["started", "timed", "race_closed", "ended"];

/** @param {ReplayStep} step */
export function replay({ view, record, game }) {
  if (!view.table) {
    return { stage: h("section.chalkboard", null, h("h2", null, "In the lobby")), side: null };
  }
  const { command, events, seat } = record;
  const isMove = commandSchemas(game).has(command.type);
  // Only the game knows which parts of a record are secret, and it says so only in its views.
  const allCardsUp = view.yours.length === view.seats.length;
  const shown = [
    ...(isMove && (allCardsUp || view.yours.includes(seat ?? -1)) ? [command] : []),
    ...(allCardsUp && (isMove || command.type === "start") ? events : []),
  ].filter(({ type }) => !OF_THE_NIGHT.includes(type));
  const line = (/** @type {Command} */ { type, ...fields }) =>
    h("li", null, h("h3", null, humanized(type)), facts(view, fields));
  return {
    layout: "of-plain",
    stage: h("div.plain-table", null, game.screens.table?.(view, game)),
    side: [
      card(
        ".recap.plain-step",
        "This step",
        h("ol", null, shown.map(line)),
        !allCardsUp && h("p.soft", null, "Turn all cards up to see everything that it did."),
        allCardsUp && !shown.length && h("p.soft", null, "It made no move in the game."),
      ),
      moveList(view),
    ],
  };
}
