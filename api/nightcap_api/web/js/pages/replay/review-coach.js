// The coach's advice for one seat at a time. The server works out each when it is first asked for.

import { call, nightPath } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, card, counted, link } from "../../ui/parts.js";
import { openFork } from "./fork.js";

/** @typedef {{step: number, round: number, place: string, question: string, taken: string, other: string, chance: number, gain: number, fault: boolean, autopilot: boolean}} Advice */
/** @typedef {{verdict: string, basis: string, advice: Advice[]}} Coaching */

// Arrow keys pass many seats on their way, and each would cost the server seconds.
const DWELL_MS = 300;
const FIRST_FAULTS = 3;

export class Coach {
  /** @param {View} view @param {boolean} forkable @param {boolean} hasRounds */
  constructor(view, forkable, hasRounds) {
    this.view = view;
    this.forkable = forkable;
    this.hasRounds = hasRounds;
    /** @type {Map<number, Coaching | Error>} */
    this.found = new Map();
    this.seat = -1;
    this.timer = 0;
    this.everyFault = false;
  }

  close() {
    clearTimeout(this.timer);
  }

  /** @param {number} seat */
  ask(seat) {
    this.close();
    const path = `${nightPath(this.view.night)}/coach?seat=${seat}`;
    const keep = (/** @type {Coaching | Error} */ found) => {
      this.found.set(seat, found);
      redraw();
    };
    if (this.found.has(seat)) return;
    this.timer = setTimeout(() => call(path).then(keep, keep), DWELL_MS);
  }

  /** @param {number} seat */
  cards(seat) {
    if (seat !== this.seat) {
      [this.seat, this.everyFault] = [seat, false];
      this.ask(seat);
    }
    const found = this.found.get(seat);
    const says = (/** @type {Content[]} */ ...content) => card(".stack", "The coach says", content);
    if (!found)
      return says(h("p.soft", { role: "status" }, "The coach is going over each choice…"));
    if (found instanceof Error) {
      const again = () => {
        this.found.delete(seat);
        this.ask(seat);
        redraw();
      };
      return says(h("p", { role: "status" }, found.message), button("", again, "Ask again"));
    }
    const faults = found.advice.filter(({ fault }) => fault).sort((a, b) => b.gain - a.gain);
    const shown = this.everyFault ? faults : faults.slice(0, FIRST_FAULTS);
    const rows = shown.map((one, at) => this.fault(one, at === 0));
    const showAll = () => {
      this.everyFault = true;
      redraw();
    };
    return [
      says(
        h("p", { role: "status" }, found.verdict),
        rows.length > 0 && h("ol.rows", null, rows),
        shown.length < faults.length && button("", showAll, `Show all ${faults.length}`),
        found.basis && h("p.small.soft", null, found.basis),
      ),
      this.others(found.advice.filter(({ fault }) => !fault)),
    ];
  }

  /** @param {Advice} advice */
  where({ round, place, step }) {
    return [this.hasRounds ? `Round ${round}` : `Step ${step}`, place].filter(Boolean).join(" · ");
  }

  /** The table as the seat saw it, just before it answered. @param {Advice} advice */
  before({ step }) {
    return `/n/${this.view.night}/replay?step=${step - 1}&seat=${this.seat}`;
  }

  /** @param {Advice} advice @param {boolean} costliest */
  fault(advice, costliest) {
    const { chance, gain, question, autopilot } = advice;
    const better = Math.min(chance + gain, 1);
    // Small gains must not round to the same figure.
    const decimals = Math.round(100 * chance) + 1 < Math.round(100 * better) ? 0 : 1;
    /** @param {string} kind @param {string} who @param {string} what @param {number} share */
    const row = (kind, who, what, share) =>
      h(
        `div.option.${kind}`,
        null,
        h("span.small.soft", null, who),
        h("bdi", null, what),
        h("strong", null, `${(100 * share).toFixed(decimals)}%`),
        h("span.meter", { style: `--part: ${share}` }),
      );
    const fork = () => openFork(this.view, advice.step - 1, this.seat);
    return h(
      "li.advice.review-row",
      { key: advice.step },
      h(
        "p.spread.small.soft",
        null,
        h("span", null, this.where(advice)),
        h("span.column-head", null, "Chance to win"),
      ),
      question && h("h3", { dir: "auto" }, question),
      row("played", autopilot ? "Autopilot" : "Played", advice.taken, chance),
      row("better", "Better", advice.other, better),
      h(
        "div.pair.review-actions",
        null,
        link(".button", this.before(advice), "See the table"),
        this.forkable && button(costliest ? ".primary" : "", fork, icon("fork"), "Play from here"),
      ),
    );
  }

  /** @param {Advice[]} advice */
  others(advice) {
    const rows = advice.map((one) =>
      h(
        "li",
        null,
        link(
          ".fair-choice",
          this.before(one),
          h("span.small.soft", null, this.where(one)),
          h(
            "span",
            null,
            one.question && [h("bdi", null, one.question), " "],
            h("strong", null, h("bdi", null, one.taken)),
          ),
        ),
      ),
    );
    const title = `${counted(advice.length, "choice")} without a clear fault`;
    return (
      rows.length > 0 &&
      h(
        "details.card.fair-choices",
        { key: this.seat },
        h("summary", null, title),
        h("ol.rows", null, rows),
      )
    );
  }
}
