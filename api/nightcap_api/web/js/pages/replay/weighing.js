// What a Homie was weighing when it made one move.

import { call, nightPath } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { icon } from "../../ui/icons.js";
import { card, counted, figure, unseen } from "../../ui/parts.js";

/** @typedef {{label: string, value: number, taken: boolean, dropped: boolean}} Weighed */
/** @typedef {{how: string, name: string, question: string, says: string, options: Weighed[], more: number}} Weighing */

// Whoever scrubs or plays past a step is not reading it, so the server is not asked.
const DWELL_MS = 350;
const MOST_KEPT = 500;

/** @type {Map<string, Weighing | null>} */
const kept = new Map();
let wanted = { path: "", timer: 0, asking: new AbortController() };

/** @param {string} path */
function want(path) {
  if (wanted.path === path) return;
  clearTimeout(wanted.timer);
  wanted.asking.abort();
  const asking = new AbortController();
  async function fetchIt() {
    const options = { anonymous: true, signal: asking.signal };
    const styled = loadStylesheet("/web/css/weighing.css");
    const [found] = await Promise.all([call(path, undefined, options), styled]);
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(path, found);
    redraw();
  }
  // The replay stands without it, and coming back to the step asks again.
  const timer = kept.has(path) ? 0 : setTimeout(() => fetchIt().catch(() => {}), DWELL_MS);
  wanted = { path, timer, asking };
}

/**
 * A card for the move of record `step`, once it has come. Nothing for a person's move, or a forced one.
 * @param {string} night @param {number} step @returns {Content}
 */
export function weighing(night, step) {
  const path = `${nightPath(night)}/weighing?step=${step}`;
  want(path);
  const found = kept.get(path);
  if (!found?.says) return null;
  const { name, question, says, options, more, how } = found;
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

/** @param {number} share @param {boolean} taken */
const odds = (share, taken) =>
  share < 0.005 && (share > 0 || taken) ? "<1%" : `${Math.round(100 * share)}%`;
