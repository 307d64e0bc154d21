// An order that is being put together. It is legal after every change.

import { device } from "/web/js/kit.js";
import { entries } from "../rounds.js";

export class Draft {
  /** @type {Units} */
  units = {};
  /** @type {Drink} */
  drink = "beer";
  /** What stands in the number field, while that is not just the number. @type {string | null} */
  typed = null;

  /** @param {string} id Of the prompt, among all nights. @param {Holdings} holdings @param {PerDrink} prices */
  constructor(id, holdings, prices) {
    this.id = id;
    this.holdings = holdings;
    this.prices = prices;
    const [kept, units] = device.load("draft").split("\n");
    if (kept === id) this.units = JSON.parse(units);
  }

  /** What was put together for this prompt and never placed. @param {string} id @returns {Units} */
  static unplaced(id) {
    const [kept, units] = device.load("draft").split("\n");
    if (kept !== id) return {};
    device.save("draft", "");
    return JSON.parse(units);
  }

  get count() {
    return this.units[this.drink] ?? 0;
  }

  /** At the prices shown. Negative if the sales bring more than the purchases cost. */
  get cost() {
    return entries(this.units).reduce((sum, [drink, count]) => sum + count * this.prices[drink], 0);
  }

  get least() {
    return 0 - this.holdings.stock[this.drink];
  }

  get most() {
    return this.count + Math.floor((this.holdings.coins - this.cost) / this.prices[this.drink]);
  }

  /** The most that can be entered. */
  get ceiling() {
    return this.most;
  }

  /** @param {Drink} drink */
  choose(drink) {
    this.drink = drink;
    this.typed = null;
  }

  /** @param {number} count @param {string | null} [typed] */
  set(count, typed = null) {
    const legal = Math.min(Math.max(Math.trunc(count) || 0, this.least), this.ceiling);
    this.typed = legal === count ? typed : null;
    this.units = Object.fromEntries(entries({ ...this.units, [this.drink]: legal }));
    this.keep();
  }

  keep() {
    device.save("draft", `${this.id}\n${JSON.stringify(this.units)}`);
  }

  /** A placed order is a secret that the device's next user must not find. */
  forget() {
    if (device.load("draft").startsWith(`${this.id}\n`)) device.save("draft", "");
  }
}
