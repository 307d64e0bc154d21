// A finished round, played out beat by beat, and afterwards as a list.

import { now } from "../../../api/requests.js";
import { redraw } from "../../../app.js";
import { h } from "../../../dom.js";
import { icon } from "../../../ui/icons.js";
import { card, signed } from "../../../ui/parts.js";
import { eventArt, rolled } from "../art.js";
import { beatsOf } from "../beats.js";
import { told } from "../text.js";

const BEAT_MS = 2600;
const SHORTEST_BEAT_MS = 600;
// One for each seat, and all that a TV has room for.
const MOST_LINES = 8;

export class Reveal {
  /** @type {Beat[]} */
  beats = [];
  at = 0;
  #timer = 0;
  #beatMs = BEAT_MS;

  /** @param {Rulebook} rules @param {ExchangeView} view Its rounds count as seen. @param {boolean} byHand */
  constructor(rules, view, byHand) {
    this.rules = rules;
    this.byHand = byHand;
    this.seen = view.table.history.length;
  }

  /** @returns {Beat | undefined} */
  get beat() {
    return this.beats[this.at];
  }

  /** Starts on the newest round, if that is new. @param {ExchangeView} view */
  notice(view) {
    if (view.table.history.length === this.seen) return;
    this.seen = view.table.history.length;
    this.beats = beatsOf(this.rules, view.table)[this.seen - 1];
    // With a clock running, the reveal fits into the seconds that the deadline adds for it.
    const spare =
      view.deadline === null ? Infinity : view.deadline - now() - 1000 * view.options.timer;
    scrollTo(0, 0);
    this.#beatMs = Math.min(BEAT_MS, spare / this.beats.length);
    this.#show(this.#beatMs < SHORTEST_BEAT_MS ? this.beats.length : 0);
  }

  next() {
    this.#show(this.at + 1);
  }

  skip() {
    this.#show(this.beats.length);
  }

  /** @param {number} at */
  #show(at) {
    clearTimeout(this.#timer);
    this.at = at;
    if (this.beat && !this.byHand) this.#timer = setTimeout(() => this.next(), this.#beatMs);
    redraw();
  }
}

/** @param {Reveal} reveal @param {Beat} beat @param {Player[]} players @param {number | undefined} you @param {boolean} withButtons */
export function revealPanel(reveal, beat, players, you, withButtons) {
  const { heading, lines } = told(reveal.rules, beat, players, you);
  if (lines.length > MOST_LINES) {
    const rest = lines.splice(MOST_LINES - 1);
    lines.push(`…and ${rest.length} more`);
  }
  const { stage } = beat;
  const picture = stage?.roll
    ? rolled(stage.roll)
    : stage?.type === "event_applied" && eventArt(beat.round.event);
  return h(
    "div.reveal",
    { key: "reveal" },
    h(
      "div.spread",
      null,
      h(
        "div.pips",
        { "aria-hidden": true },
        reveal.beats.map((_, at) =>
          h("span", { class: at < reveal.at ? "past" : at === reveal.at && "now" }),
        ),
      ),
      h("p.grow.small", null, worthChange(beat, you)),
      withButtons &&
        reveal.byHand &&
        h("button.primary", { onclick: () => reveal.next(), "data-focus": true }, "Next"),
      withButtons &&
        h(
          "button.quiet",
          { onclick: () => reveal.skip(), "data-focus": true },
          "Skip",
          icon("last"),
        ),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      h(
        "div.beat",
        { key: reveal.at },
        picture,
        h(
          "div.grow",
          null,
          h("h2", null, heading),
          h(
            "ul",
            { class: lines.length > 4 && "many" },
            lines.map((line) => h("li", null, line)),
          ),
        ),
      ),
    ),
  );
}

/** @param {Beat} beat @param {number} [you] */
function worthChange({ before, after }, you) {
  const gain = you === undefined ? 0 : after.seats[you].worth - before.seats[you].worth;
  return gain !== 0 && h(`strong.${gain > 0 ? "up" : "down"}`, null, `Your worth ${signed(gain)}`);
}

/** @param {Rulebook} rules @param {ExchangeView} view @param {number} [you] */
export function recap(rules, view, you) {
  const beats = beatsOf(rules, view.table).pop();
  if (!beats) return null;
  const items = beats.map((beat) => {
    const { heading, lines } = told(rules, beat, view.seats, you);
    return h(
      "li",
      null,
      h("div.spread", null, h("h3", null, heading), worthChange(beat, you)),
      lines.map((line) => h("p.soft", null, line)),
    );
  });
  return card(
    ".recap",
    `What happened at ${rules.hours[beats[0].index]}`,
    h("ol", null, items),
    view.table.step && h("p.small.soft", null, "The card and the dice were typed in."),
  );
}
