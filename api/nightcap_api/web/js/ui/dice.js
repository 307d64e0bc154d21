import { h } from "../dom.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} pips */
export const die = (pips) =>
  h(
    "svg.die",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("rect", { width: 24, height: 24, rx: 5 }),
    PIPS[pips - 1].map((at) =>
      h("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.2 }),
    ),
  );
