// "How it works": the rules as a few small animations, made of the table's own parts.

import { dialogs, h, ui, words } from "/web/js/kit.js";
import { rolled } from "./art.js";
import { chalkboard, glasses } from "./play/bar.js";
import { perDrink } from "./rounds.js";

/**
 * Each frame is the prices that differ from the opening, and whatever else the glasses show.
 * @param {Rulebook} rules
 * @returns {{title: string, brief?: string, text: string, above: Content, frames: [Units, object?][]}[]}
 */
export const slides = (rules) => [
  {
    title: "Buy low, sell high",
    brief: `Buy drinks cheap and sell them dear. The richest after ${rules.hours.length} rounds wins.`,
    text: `You start with ${rules.start_coins} coins. The fuller the glass, the higher the price. After ${rules.hours.length} rounds, the highest worth wins: your coins, plus your drinks at the last prices.`,
    above: h("p.whisper", null, "Five drinks, one night"),
    frames: [
      [{}],
      [{ beer: 14, wine: 7, shots: 12 }],
      [{ beer: 17, wine: 5, cocktails: 13, soda: 8 }],
    ],
  },
  {
    title: "Read the board",
    brief: "Each round's event says which prices will move once everyone has ordered.",
    text: "Each round shows an event, which moves prices after everyone has ordered. One player in turn gets a tip, and knows the next event too.",
    above: chalkboard(rules, "football"),
    frames: [[{}], [{ beer: 13, soda: 11 }]],
  },
  {
    title: "Mind the crowd",
    brief: "Everyone orders in secret. If all rush for one drink, all pay more.",
    text: `Everyone orders in secret, at once. Buying lifts a price and selling lowers it, by up to ${rules.max_demand_move}, before any trade is made. If all rush for beer, all pay more.`,
    above: h("p.whisper", null, ui.icon("ear"), "Everyone wants beer"),
    frames: [
      [{}, { order: { beer: 24, wine: -5 } }],
      [{ beer: 13, wine: 9 }, { order: { beer: 24, wine: -5 } }],
    ],
  },
  {
    title: "Then the dice",
    text: `The round ends with ${words.counted(rules.rolls, "roll")}. Each moves a drink up or down, cocktails and shots twice as far, or is a pour-out: at a price of ${rules.pour_out_from} or more, every unit you hold earns coins.`,
    above: rolled({ drink: "shots", direction: "up", amount: 2 }),
    frames: [[{}], [{ shots: 14 }]],
  },
  {
    title: "Sold out, or spilled",
    brief: `A drink that reaches ${rules.sold_out_at} sells out, and pays you. One that falls to 0 is lost.`,
    text: `At ${rules.sold_out_at} a drink sells out, and pays you ${rules.sold_out_pays} a unit. At 0 it is spilled, and your units are lost. Either way it starts again at ${rules.start_price}.`,
    above: h("p.whisper", null, "Watch the full and the empty glasses"),
    frames: [
      [{ wine: 4, shots: 16 }],
      [{ wine: 0, shots: 20 }, { stage: { sold_out: ["shots"], spilled: ["wine"] } }],
      [{}, { was: undefined }],
    ],
  },
];

/** @param {Rulebook} rules */
function drawn(rules) {
  return slides(rules).map(({ above, frames, ...told }) => {
    const pricesAt = (/** @type {number} */ index) =>
      perDrink(rules, (drink) => frames[index][0][drink] ?? rules.start_price);
    const scene = (/** @type {number} */ frame) => {
      const at = frame % frames.length;
      const shown = {
        prices: pricesAt(at),
        was: pricesAt(Math.max(at - 1, 0)),
        place: "howto",
        ...frames[at][1],
      };
      return [h("div.above", null, above), glasses(rules, shown)];
    };
    return { ...told, scene };
  });
}

/** @param {Game<Rulebook>} game */
export const howItWorks = ({ reference }) => dialogs.slides(drawn(reference));

/** @param {Session} session @returns {OpeningSlide[]} */
export const goal = ({ game }) =>
  drawn(game.reference).flatMap(({ brief, scene }) => (brief ? { text: brief, scene } : []));
