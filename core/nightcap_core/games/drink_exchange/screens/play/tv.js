// The table on a TV: one headline, the five glasses with those who stand at them, and the players.

import { h, scenes, ui } from "/web/js/kit.js";
import { eventArt } from "../art.js";
import { closings } from "../rounds.js";
import { effects, ownLines } from "../text.js";
import { holders } from "./acts.js";
import { glasses, whisper } from "./bar.js";
import { actArt, worths } from "./reveal.js";

const LAYOUT = "show roomy exchange";
/** What a real table is busy with. @type {Record<string, string>} */
const STEPS = { card: "Turn up a card", dice: "Roll the dice", over: "Are the books right?" };

/** @param {string} heading @param {Content} art @param {Content} below */
const headline = (heading, art, below) =>
  h(
    "div.billing",
    { key: heading, "aria-live": "polite" },
    art,
    h("div", null, h("h2", null, heading), h("p", null, below)),
  );

/** @param {Rulebook} rules @param {string} event */
const chips = (rules, event) =>
  effects(rules, event).map(({ text, drink }) => h("span.effect", { class: drink }, text));

/** @param {ExchangeView} view @param {Books} before @param {Books} books @param {number[]} asked */
function row(view, before, books, asked) {
  const all = worths(books);
  const [best, worst] = [Math.max(...all), Math.min(...all)];
  const players = all.map((worth, seat) => ({
    seats: [seat],
    score: `${worth}`,
    gain: worth - before.seats[seat].worth,
    leads: worth === best && best > worst,
  }));
  return scenes.row(scenes.cast(view), players, { label: "worth", asked });
}

/** @param {Rulebook} rules @param {ExchangeView} view @returns {Slots} */
export function tvOrdering(rules, view) {
  const { table, seats: players } = view;
  const { event, prices, step = "order" } = table;
  const was = closings(rules, table).reverse()[1]?.prices;
  const coming = event && [`Coming up: ${rules.events[event].title}`, chips(rules, event)];
  return {
    layout: LAYOUT,
    stage: [
      headline(STEPS[step] ?? "Buy or sell?", event ? eventArt(event) : ui.icon("help"), coming),
      glasses(rules, { prices, was, crowd: holders(rules, table), players }),
      whisper(rules, view, []),
    ],
    standings: row(view, table, table, step === "order" ? [...players.keys()] : []),
  };
}

/** @param {Rulebook} rules @param {ExchangeView} view @param {RevealAct} act @returns {Slots} */
export function tvReveal(rules, view, act) {
  const { before, after, stage, round, crowd, heading } = act;
  const limits = ownLines(rules, act);
  const { drink } = stage?.roll ?? {};
  const asked = drink && `Who chose to buy ${drink === "all" ? "anything" : drink}?`;
  const card = stage?.type === "event_applied" && chips(rules, round.event);
  return {
    layout: LAYOUT,
    stage: [
      headline(heading, actArt(act), limits.join(" ") || card || asked),
      glasses(rules, {
        prices: after.prices,
        was: before.prices,
        stage,
        crowd,
        rushed: act.rushed,
        players: view.seats,
      }),
    ],
    standings: row(view, before, after, []),
  };
}
