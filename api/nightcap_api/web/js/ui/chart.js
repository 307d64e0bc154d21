// A line chart whose lines are named at their ends, so that colour is not needed to read it.

import { h } from "../dom.js";
import { card } from "./parts.js";
import { shortened } from "./players.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 176, 32, 92, 10, 20];
const LABEL_GAP = 13;
const LABEL_LETTERS = 9;
const DASHES = ["", "7 3", "2 3", "10 3 2 3"];

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {{name: string, tail?: Player["tail"], style: string, values: number[]}[]} chart.lines
 * @param {string[]} chart.ticks One for each value that a whole line has.
 * @param {number} chart.top
 * @param {number} [chart.cursor]
 * @param {string} [chart.unit]
 * @param {{from: number, to: number, label: string}} [chart.span] A stretch to point out.
 * @param {string} [chart.lead] A sentence above it.
 * @param {Content} [chart.below]
 */
export function lineChart({ title, lines, ticks, top, cursor, unit = "", span, lead, below }) {
  const x = (/** @type {number} */ at) => LEFT + (at * (WIDTH - LEFT - RIGHT)) / (ticks.length - 1);
  const ceiling = span ? TOP + LABEL_GAP / 2 : TOP;
  const y = (/** @type {number} */ value) =>
    ceiling + (1 - value / top) * (HEIGHT - ceiling - BOTTOM);
  const ends = spreadOut(lines.map(({ values }) => y(values[values.length - 1])));
  const grid = [0, top / 2, top].map((value) => [
    h("path.grid", { d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
    h("text.scale", { x: LEFT - 5, y: y(value) + 4, "text-anchor": "end" }, value + unit),
  ]);
  const hours = ticks.map((tick, at) =>
    h("text.scale", { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" }, tick),
  );
  const drawn = lines.map(({ name, tail, style, values }, number) => {
    const last = values.length - 1;
    const points = values.map((value, at) => `${x(at)},${y(value)}`).join(" ");
    return h(
      `g.series.${style}`,
      null,
      h("polyline", { points, "stroke-dasharray": DASHES[number % DASHES.length] || null }),
      h("path.leader", { d: `M${x(last)} ${y(values[last])}L${x(last) + 9} ${ends[number]}` }),
      h("circle", { cx: x(last), cy: y(values[last]), r: 3 }),
      h(
        "text",
        { x: x(last) + 11, y: ends[number] + 4 },
        `${values[last]}${unit} ${shortened({ name, tail }, LABEL_LETTERS)}`,
      ),
    );
  });
  const said = lines.map(({ name, values }) => `${name}: ${values.join(", ")}`).join(". ");
  return card(
    ".chart",
    title,
    lead && h("p.lead", null, lead),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": said },
      span && [
        h("path.span", { d: `M${x(span.from)} ${ceiling}H${x(span.to)}V${y(0)}H${x(span.from)}z` }),
        h(
          "text.span-label",
          { x: x((span.from + span.to) / 2), y: 9, "text-anchor": "middle" },
          span.label,
        ),
      ],
      grid,
      hours,
      cursor !== undefined && h("path.cursor", { d: `M${x(cursor)} ${TOP}V${HEIGHT - BOTTOM}` }),
      drawn,
    ),
    below,
  );
}

/** Moves labels apart, about their common middle. @param {number[]} wanted */
function spreadOut(wanted) {
  const order = wanted.map((_, number) => number).sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  for (let pass = 0; pass < 60; pass++) {
    order.forEach((number, rank) => {
      const above = order[rank - 1];
      const overlap = rank ? placed[above] + LABEL_GAP - placed[number] : 0;
      if (overlap > 0) {
        placed[above] -= overlap / 2;
        placed[number] += overlap / 2;
      }
      placed[number] = Math.min(Math.max(placed[number], TOP), HEIGHT - BOTTOM);
    });
  }
  return placed;
}
