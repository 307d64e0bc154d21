// Drink Exchange, as the pages see it.

import { button, faces, forms, h, scenes, ui } from "/web/js/kit.js";
import { goal, howItWorks } from "./howto.js";
import { chalkboard, glasses, whisper } from "./play/bar.js";
import { recap } from "./play/reveal.js";
import { priceChart, standings, worthChart } from "./play/standings.js";
import { play } from "./play/table.js";
import { bookkeeping } from "./real-table/books.js";
import { endings } from "./results/endings.js";
import { chances, coaching, review } from "./results/review.js";
import { closings, opening } from "./rounds.js";

const STYLES = ["table", "wide", "dock", "results", "sideways", "tv"];
const TIMERS = [20, 30, 40, 60, 90, 120, 300];
/** @type {Record<string, string>} */
const DESCRIPTIONS = {
  order: "orders",
  card: "types in the card",
  dice: "types in the dice",
  rub_out: "takes an entry back",
  close_books: "closes the books",
};

/** @type {OwnScreens} */
export default {
  styles: [...scenes.styles, ...STYLES.map((name) => `css/${name}.css`)],
  pages: { print: async (game) => (await import("./real-table/print.js")).printPage(game) },
  oneDevice: bookkeeping,
  play,
  replay,
  review,
  advice: ({ rounds }, round, seat) => coaching(rounds[round - 1], seat),
  hasReview: (view) => view.table?.history.length > 0,
  roundName: (round, game) => game.reference.hours[round - 1],
  howItWorks,
  opening: goal,
  options: timer,
  describe: ({ command, events }) =>
    events[0]?.made_up ? `makes up the ${events[0].what}` : DESCRIPTIONS[command.type],
  chapter({ events }, game) {
    const opened = events.find(({ type }) => type === "round_opened");
    if (opened)
      return game.reference.hours[Number(opened.round) - 1]
        .replace(/ (.)\.m\./, "$1m")
        .replace("Midnight", "12am");
    return events.some(({ type }) => type === "ended") ? "End" : null;
  },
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
function replay({ view, last, game, review, fork }) {
  /** @type {Rulebook} */
  const rules = game.reference;
  /** @type {ExchangeTable | null} */
  const table = view.table;
  const done = table?.history.length ?? 0;
  const frames = last.table ? closings(rules, last.table) : [opening(rules, last.seats.length)];
  const { prices, seats } = table ?? opening(rules, view.seats.length);
  const you = view.yours.length === 1 ? view.yours[0] : undefined;
  const trading = table !== null && view.phase === "playing";
  const sign = h(
    "section.chalkboard",
    null,
    h("h2", null, table ? "Closing time" : "In the lobby"),
  );
  /** @type {RoundReview | undefined} */
  const round = trading ? review?.rounds[done] : undefined;
  return {
    stage: [
      trading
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
          ui.card(
            ".stack",
            you === undefined ? "What if?" : `${faces.name(view.seats[you])} at ${round.hour}`,
            you === undefined
              ? h(
                  "p.small.soft",
                  null,
                  "Look through a seat's eyes to see its order beside the coach's.",
                )
              : coaching(round, you),
            review?.forkable &&
              button("", () => fork(round.round), ui.icon("fork"), "Play from here"),
          ),
        endings(rules, last),
        review && chances(rules, review, view.seats, done),
        worthChart(rules, frames, last.seats, done),
      ),
      h("div.column", null, table && recap(rules, view, you), priceChart(rules, frames, done)),
    ],
  };
}
