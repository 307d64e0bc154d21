// What if: playing a finished night on from some step, with the same luck.

import { nightPath, takeSeat } from "../../api/requests.js";
import { attempt, go, isOpen, openDialog, redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { setStored } from "../../lib/storage.js";
import { button, select } from "../../ui/parts.js";

const AS_PLAYED = "as_played";

/** In a game for people, the Homies' seats have nothing to play. @param {View} view */
function playable({ seats, table }) {
  const out = Array.isArray(table?.sitting_out) ? table.sitting_out : [];
  const all = seats.map(({ name, heldFor }, seat) => [`${seat}`, heldFor ?? name]);
  return all.filter((_, seat) => !out.includes(seat));
}

/**
 * @param {View} view The night's last.
 * @param {number | {round: number}} step The last one that stays as it was, or the first round that does not.
 * @param {number} [seat]
 */
export async function openFork(view, step, seat = view.yours[0] ?? 0, others = AS_PLAYED) {
  const game = await attempt(() => loadGame(view.rules));
  if (!game) return;
  const seats = playable(view);
  const byStep = typeof step === "number";
  const asked = { ...(byStep ? { step } : step), seat, others, paused: true };
  if (!seats.some(([one]) => one === `${seat}`)) asked.seat = Number(seats[0][0]);
  let busy = false;

  async function open() {
    if (busy) return;
    busy = true;
    redraw();
    const night = await attempt(() => takeSeat(`${nightPath(view.night)}/forks`, asked));
    busy = false;
    // Whoever has closed the dialog or left the page meanwhile stays where they are.
    if (!night || !isOpen(title)) return;
    setStored("fresh-what-if", night);
    go(`/n/${night}`);
  }

  const from = byStep
    ? `step ${step}`
    : (game.screens.roundName?.(step.round, game) ?? `round ${step.round}`);
  const anew = game.homies.map((level) => [level, `Play anew, as ${level} Homies`]);
  const title = `What if, from ${from}?`;
  openDialog(title, () => [
    h("p.soft", null, "You play on alone, with the same luck to come. It counts for nothing."),
    select("Play as", seats, `${asked.seat}`, (one) => (asked.seat = Number(one))),
    !game.people_only &&
      select(
        "The others",
        [[AS_PLAYED, "Repeat their moves"], ...anew],
        asked.others,
        (level) => (asked.others = level),
      ),
    asked.others === AS_PLAYED &&
      h(
        "p.small.soft",
        null,
        "The others answer as they did. Where that no longer fits, a Homie does.",
      ),
    button(".primary.large", open, busy ? "Setting the table…" : "Play on"),
  ]);
}
