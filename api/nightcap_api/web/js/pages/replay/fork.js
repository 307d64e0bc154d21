// What if: playing a finished night on from some step, with the same luck.

import { nightPath, takeSeat } from "../../api/requests.js";
import { attempt, go, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { button, seatSelect, select } from "../../ui/parts.js";

/**
 * @param {View} view The night's last.
 * @param {number | {round: number}} step The last one that stays as it was, or the first round that does not.
 * @param {number} [seat]
 */
export async function openFork(view, step, seat = view.yours[0] ?? 0) {
  const game = await attempt(() => loadGame(view.rules));
  if (!game) return;
  const asked = { ...(typeof step === "number" ? { step } : step), seat, others: "as_played" };
  let busy = false;

  async function open() {
    if (busy) return;
    busy = true;
    const night = await attempt(() => takeSeat(`${nightPath(view.night)}/forks`, asked));
    busy = false;
    if (night) go(`/n/${night}`);
  }

  const others = game.homies.map((level) => [level, `Play anew, as ${level} Homies`]);
  openDialog("What if?", () => [
    h("p.soft", null, "The same luck. The night itself stays as it was."),
    seatSelect("Play as", view.seats, asked.seat, (number) => (asked.seat = number)),
    select(
      "The others",
      [["as_played", "Repeat their moves"], ...others],
      asked.others,
      (level) => (asked.others = level),
    ),
    button(".primary.large", open, "Play on"),
  ]);
}
