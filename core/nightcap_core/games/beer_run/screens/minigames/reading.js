// Any player can start a phone game, so each device sees to it that its own people have read the card.

import { device } from "/web/js/kit.js";

// For a card's sentence and example, and for the sentence of one that the table has played.
const OPENING_MS = { first: 6000, again: 2500 };
const KNOWN = "beer-run.known";
// With less than this to go, a card would only flash.
const GLANCE_MS = 1500;
// A question keeps this share of its timer, and never less than these seconds.
const KEPT = { share: 2 / 3, seconds: 10 };

/** The cards that this device has seen played this evening. @param {View} view @returns {string[]} */
function known(view) {
  const [evening, ...cards] = device.load(KNOWN).split(" ");
  return evening === eveningOf(view) ? cards : [];
}

/** @param {View} view */
const eveningOf = (view) => view.evening_code ?? view.night;

/** @param {View} view @param {MinigameCard} card */
export const isKnown = (view, card) => known(view).includes(card.id);

export class Reading {
  #seen = { card: "", ms: 0 };
  /** Since when the card is on a lit screen, or 0. */
  #since = 0;
  #up = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.close = device.listen([document, "visibilitychange", () => this.#count()]);
  }

  /** @param {Minigame | null | undefined} minigame The one whose card is on the screen now. */
  showing(minigame) {
    this.#up = Boolean(minigame);
    this.#count();
    /** @type {RunView} */
    const view = this.session.view;
    const { last } = view.table;
    if (!minigame && last?.scene && last.card.id === this.#seen.card && !isKnown(view, last.card))
      device.save(KNOWN, [eveningOf(view), ...known(view), last.card.id].join(" "));
    if (minigame && minigame.card.id !== this.#seen.card)
      this.#seen = { card: minigame.card.id, ms: 0 };
  }

  /** Whoever taps past the card, or starts the game, has read enough. */
  finish() {
    this.#seen.ms = Infinity;
  }

  /** @param {Minigame} minigame */
  msToGo({ card }) {
    this.#count();
    const { view } = this.session;
    const whole = OPENING_MS[isKnown(view, card) ? "again" : "first"] * view.time_scale;
    const ms = whole - (this.#seen.card === card.id ? this.#seen.ms : 0);
    return ms < GLANCE_MS ? 0 : ms;
  }

  /** How much of `ms` the clock can spare a card that has been up for `shown`. @param {number} ms @param {number} shown @param {number} after What is still to be told. */
  spared(ms, shown, after) {
    const { view, screen } = this.session;
    const deadline = screen === "tv" ? view.deadline : view.prompts[0]?.deadline;
    if (!deadline) return ms;
    const kept = 1000 * Math.max(KEPT.share * view.options.timer, KEPT.seconds);
    const spare = deadline - device.now() + shown - kept - after;
    return spare < GLANCE_MS ? 0 : Math.min(ms, spare);
  }

  #count() {
    if (this.#since) this.#seen.ms += Date.now() - this.#since;
    this.#since = this.#up && !document.hidden ? Date.now() : 0;
  }
}
