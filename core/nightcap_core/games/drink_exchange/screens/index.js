// Drink Exchange, as the pages see it.

import { faces, forms, h, scenes, ui } from "/web/js/kit.js";
import { goal, howItWorks } from "./howto.js";
import { chalkboard, glasses, whisper } from "./play/bar.js";
import { recap } from "./play/reveal.js";
import { priceChart, standings, worthChart } from "./play/standings.js";
import { play } from "./play/table.js";
import { bookkeeping } from "./real-table/books.js";
import { endings } from "./results/endings.js";
import { coaching, review } from "./results/review.js";
import { closings, opening } from "./rounds.js";

const STYLES = ["table", "wide", "dock", "results", "sideways", "tv"];
const TIMERS = [20, 30, 40, 60, 90, 120, 300];

/** @type {OwnScreens} */
export default {
  styles: [...scenes.styles, ...STYLES.map((name) => `css/${name}.css`)],
  pages: { print: async (game) => (await import("./real-table/print.js")).printPage(game) },
  oneDevice: bookkeeping,
  play,
  replay,
  review,
  roundName: (round, game) => game.reference.hours[round - 1],
  howItWorks,
  opening: goal,
  options: timer,
};

/** @param {Session} session */
function timer(session) {
  const { options, hosting } = session.view;
  if (!("timer" in options)) return null;
  if (!hosting) {
    return h(
      "p.small.soft",
      null,
      options.timer ? `${options.timer} seconds for each order.` : "No timer.",
    );
  }
  return forms.numberSelect(
    "Time for an order, with two or more people",
    [null, ...TIMERS],
    options.timer,
    (timer) => session.send({ type: "set_options", options: { timer } }),
    (timer) => (timer ? `${timer} seconds` : "No timer"),
  );
}

/** @param {ReplayStep} step */
function replay({ view, last, record, game, review, brief }) {
  /** @type {Rulebook} */
  const rules = game.reference;
  /** @type {ExchangeTable | null} */
  const table = view.table;
  const done = table?.history.length ?? 0;
  const frames = last.table ? closings(rules, last.table) : [opening(rules, last.seats.length)];
  const { prices, seats } = table ?? opening(rules, view.seats.length);
  const you = view.yours.length === 1 ? view.yours[0] : undefined;
  const trading = table !== null && view.phase === "playing";
  // Alone, the glasses belong with the card that has just moved them.
  const closed =
    brief && record.events.some(({ type }) => type === "round_closed") && table?.history[done - 1];
  const sign = h(
    "section.chalkboard",
    null,
    h("h2", null, table ? "Closing time" : "In the lobby"),
  );
  /** @type {RoundReview | undefined} */
  const round = trading ? review?.rounds[done] : undefined;
  return {
    layout: "of-exchange",
    stage: [
      closed
        ? chalkboard(rules, closed.event)
        : trading
          ? [chalkboard(rules, table.event), whisper(rules, view, view.yours)]
          : [sign, h("p.whisper")],
      glasses(rules, {
        prices,
        was: frames[done - 1]?.prices,
        stock: you === undefined ? undefined : seats[you].stock,
      }),
    ],
    side: [
      standings(view, {
        seats,
        was: table ? frames[done - 1]?.seats : undefined,
        ordering: trading,
        orders: table?.your_orders,
      }),
      h(
        "div.column",
        null,
        round &&
          you !== undefined &&
          ui.card(
            ".stack",
            `${faces.name(view.seats[you])} at ${round.hour}`,
            coaching(round, you),
          ),
        endings(rules, last),
        worthChart(rules, frames, last.seats, done),
      ),
      h("div.column", null, table && recap(rules, view, you), priceChart(rules, frames, done)),
    ],
  };
}
