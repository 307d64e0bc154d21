// What a Homie was weighing when it made one move.

import { call, nightPath } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { icon } from "../../ui/icons.js";
import { card, counted, figure, unseen } from "../../ui/parts.js";
import { percent } from "./chances.js";

/** @typedef {{label: string, value: number, taken: boolean, dropped: boolean}} Weighed */
/** @typedef {{how: string, name: string, question: string, says: string, options: Weighed[], more: number}} Weighing */

// Whoever scrubs or plays past a step is not reading it, so the server is not asked.
const DWELL_MS = 350;

/** Those of one page: the host may hide an answer or erase a name before the next. */
export class Weighings {
  /** @type {Map<string, Weighing | null>} */
  #kept = new Map();
  #wanted = { path: "", timer: 0, asking: new AbortController() };

  /**
   * A card for the move of record `step`, once it has come. To be asked with each drawing.
   * @param {string | false | null | undefined} night Only if the move may be shown.
   * @param {number} step
   */
  card(night, step) {
    const path = night ? `${nightPath(night)}/weighing?step=${step}` : "";
    if (path !== this.#wanted.path) this.#want(path);
    const found = this.#kept.get(path);
    return found?.says ? cardOf(found) : null;
  }

  close() {
    clearTimeout(this.#wanted.timer);
    this.#wanted.asking.abort();
  }

  /** @param {string} path */
  #want(path) {
    this.close();
    const asking = new AbortController();
    const fetchIt = async () => {
      const options = { anonymous: true, signal: asking.signal };
      const styled = loadStylesheet("/web/css/weighing.css");
      const [found] = await Promise.all([call(path, undefined, options), styled]);
      this.#kept.set(path, found);
      redraw();
    };
    // The replay stands without it, and coming back to the step asks again.
    const isNew = path && !this.#kept.has(path);
    const timer = isNew ? setTimeout(() => fetchIt().catch(() => {}), DWELL_MS) : 0;
    this.#wanted = { path, timer, asking };
  }
}

/** @param {Weighing} weighing */
function cardOf({ name, question, says, options, more, how }) {
  const values = options.map(({ value }) => value);
  const [least, most] = how === "odds" ? [0, 1] : [Math.min(...values), Math.max(...values)];
  const rows = options.map(({ label, value, taken, dropped }) =>
    h(
      "li",
      { class: taken ? "its-pick" : dropped && "dropped" },
      h("span.its-mark", null, taken && [icon("check"), unseen("Picked: ")]),
      h("bdi.what", null, label, dropped && h("span.small.soft", null, " · dropped early")),
      h("strong", null, how === "odds" ? odds(value, taken) : figure(value, 2)),
      h("span.weight", { style: `--part: ${most > least ? (value - least) / (most - least) : 1}` }),
    ),
  );
  return card(
    ".weighing",
    ["What ", h("bdi", { translate: "no" }, name), " was weighing"],
    question && h("p.question", { dir: "auto" }, question),
    rows.length > 0 && h("ol", null, rows),
    more > 0 && h("p.small.soft", null, `And ${counted(more, "other answer")}.`),
    h("p.small.soft", null, says),
  );
}

/** An answer that was given had some chance, however it was rounded. @param {number} share @param {boolean} taken */
const odds = (share, taken) => (taken && !share ? "<1%" : percent(share));
