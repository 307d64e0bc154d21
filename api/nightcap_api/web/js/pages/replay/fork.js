// What if: playing a finished night on from some round, with the same luck.

import { nightPath, takeSeat } from "../../api/requests.js";
import { attempt, go, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { button, seatSelect, select } from "../../ui/parts.js";

/** @param {Omit<ReviewContext, "fork">} context @param {number} round */
export function openFork({ view, game, review, seat }, round) {
  const asked = { round, seat, others: "as_played" };
  let busy = false;

  async function open() {
    if (busy) return;
    busy = true;
    const night = await attempt(() => takeSeat(`${nightPath(view.night)}/forks`, asked));
    busy = false;
    if (night) go(`/n/${night}`);
  }

  const others = game.homies.map((level) => [level, `Play anew, as ${level} Homies`]);
  openDialog(`What if, from ${game.screens.roundName?.(round, game)}?`, () => [
    h("p.soft", null, "The same luck. The night itself stays as it was."),
    seatSelect("Play as", view.seats, asked.seat, (number) => (asked.seat = number)),
    game.screens.advice?.(review, round, asked.seat),
    select(
      "The others",
      [["as_played", "Repeat their moves"], ...others],
      asked.others,
      (level) => (asked.others = level),
    ),
    button(".primary.large", open, "Play on"),
  ]);
}
