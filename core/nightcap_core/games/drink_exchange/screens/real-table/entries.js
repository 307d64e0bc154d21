// What has been typed in at a real table and not yet booked. It outlasts a reload.

import { device } from "/web/js/kit.js";
import { Draft } from "../play/draft.js";

const MOST_UNITS = 999;
export const DICE = /** @type {const} */ (["drink", "direction", "amount"]);

/** Pips that mean this roll. @param {Rulebook} rules @param {Roll} roll */
const pipsOf = (rules, roll) =>
  DICE.map((die) => 1 + rules.dice.findIndex((face) => face[die] === roll[die]));

/** Entries stay after they are booked, and `again` lists those that went with one that was taken back. @typedef {{card: string, slips: Record<number, Units>, entered: number[], pips: number[], again?: Entry[]}} Typed */

export class Entries {
  /** @type {Record<number, Typed>} */
  #rounds = {};

  /** @param {string} night */
  constructor(night) {
    this.night = night;
    const [kept, rounds] = device.load("books").split("\n");
    if (kept === night) this.#rounds = JSON.parse(rounds);
  }

  /** @param {number} round */
  of(round) {
    this.#rounds[round] ??= { card: "", slips: {}, entered: [], pips: [] };
    return this.#rounds[round];
  }

  /**
   * Fills in all that is booked, since another device may have typed it.
   * @param {Rulebook} rules @param {Round[]} history @param {[round: number, what: Entry][]} later
   */
  recall(rules, history, later) {
    history.forEach(({ event, orders, stages }, index) => {
      const typed = this.of(index + 1);
      const pips = stages.flatMap(({ roll }) => (roll ? pipsOf(rules, roll) : []));
      const isSame = (/** @type {number} */ pip, /** @type {number} */ at) =>
        rules.dice[pip - 1][DICE[at % 3]] === rules.dice[(typed.pips[at] || pip) - 1][DICE[at % 3]];
      if (typed.pips.filter(Boolean).length < pips.length || !pips.every(isSame)) typed.pips = pips;
      Object.assign(typed, { card: event, slips: { ...orders }, entered: [...orders.keys()] });
    });
    for (const [round, typed] of Object.entries(this.#rounds)) {
      const own = later.flatMap(([at, what]) => (at === Number(round) ? what : []));
      typed.again = [...(typed.again ?? []), ...own];
    }
    this.keep();
  }

  keep() {
    device.save("books", `${this.night}\n${JSON.stringify(this.#rounds)}`);
  }
}

/** A paper order. Its purchase may be typed in before the sale that pays for it. */
export class Slip extends Draft {
  /** @param {Entries} entries @param {ExchangeTable} table @param {Prompt} prompt */
  constructor(entries, { round, seats, prices }, { seat, key }) {
    super(key, seats[seat], prices);
    const { slips } = entries.of(round);
    this.units = slips[seat] ?? {};
    this.keep = () => {
      slips[seat] = this.units;
      entries.keep();
    };
  }

  get ceiling() {
    return MOST_UNITS;
  }
}
