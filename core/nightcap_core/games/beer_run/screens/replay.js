// One step of a replay.

import { faces, h, scenes, ui } from "/web/js/kit.js";
import { isParty } from "./art.js";
import { boardView } from "./board/board.js";
import { restingSpot } from "./board/spotlight.js";
import { cardStage, questionSlots } from "./minigames/minigame.js";
import { placeList, resultSlots } from "./minigames/result.js";
import { finalScore } from "./play/closing.js";
import { numbered } from "./play/happenings.js";
import { leaders, logLines, teamStrip } from "./play/standings.js";
import { cast } from "./text.js";

/** What the chosen eyes may see of a phone minigame. @param {RunView} view */
function secrets(view) {
  const parts = view.table.minigame?.scene?.yours ?? [];
  const row = (/** @type {OwnPart} */ part) =>
    h(
      "li.stack",
      null,
      h("strong.small", null, faces.name(view.seats[part.seat])),
      part.hand.length > 0 &&
        h(
          "div.row",
          null,
          h("span.small.soft", null, "So far:"),
          scenes.chips(part.hand, "Hand", cast(view)),
        ),
      part.ask &&
        h(
          "p.small",
          null,
          h("span.soft", null, scenes.spoken(view, part.ask.question), " "),
          h(
            "strong",
            null,
            scenes.given(view, part) || (!view.waiting.includes(part.seat) && "No answer"),
          ),
        ),
    );
  return parts.length > 0 && ui.card(".secrets", "In secret", h("ul.rows", null, parts.map(row)));
}

/** @param {RunView} view @param {RunBox} box @param {boolean} [brief] @returns {Slots} */
function present(view, box, brief) {
  const { minigame, board } = view.table;
  if (minigame?.scene) {
    const result = scenes.revealed(cast(view), minigame.scene, view.waiting, brief);
    const told = Boolean(result || (brief && isParty(view)));
    const open = questionSlots(view, minigame, minigame.scene, { told });
    return { ...open, stage: [result, !(brief && result) && open.stage] };
  }
  if (minigame) return { stage: cardStage(view, minigame) };
  return { stage: board && boardView(view, board, restingSpot(view, box, board)) };
}

/** @param {ReplayStep} step */
export function replay({ view, record, game, brief }) {
  /** @type {RunTable | null} */
  const table = view.table;
  if (!table)
    return { stage: h("section.chalkboard", null, h("h2", null, "In the lobby")), side: null };
  const decided = record.events.some(({ type }) => type === "decided") ? table.last : null;
  if (!decided && (table.closing || view.phase === "over")) {
    const { verdict, steps, stage, spare } = finalScore(view, false);
    return {
      stage: h("div.run-replay.final", null, ui.podium(steps, verdict), !brief && stage),
      side: h("div.run-replay.stack", null, spare),
      layout: "of-run",
    };
  }
  // A highlight is about the walk, and not about the card that was dealt after it.
  const walked = brief && record.events.some(({ type }) => type === "landed");
  const { stage, standings } = decided?.result
    ? resultSlots(view, decided.result, decided)
    : present(
        walked ? { ...view, table: { ...table, minigame: null } } : view,
        game.reference,
        brief,
      );
  return {
    layout: "of-run of-script",
    stage: h("div.run-replay", null, stage),
    side: h(
      "div.run-replay.stack",
      null,
      standings,
      isParty(view) &&
        decided?.result &&
        ui.card("", "All places", placeList(view, decided.result)),
      isParty(view) ? leaders(view, null, Infinity) : teamStrip(view, game.reference),
      secrets(view),
      ui.card(".log", "What happened", logLines(view, game.reference, numbered(table), true)),
    ),
  };
}
