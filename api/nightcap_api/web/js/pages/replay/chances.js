// The win chances of a night as a chart that is also a slider. Without a review it is only the slider.

import { h } from "../../dom.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { listed, REPEATS } from "../../ui/parts.js";
import { avatar, colourOf, named, nameTag } from "../../ui/players.js";
import { apart, bandsOf, chancesAt, sidesOf } from "./bands.js";

const MOST_IN_KEY = 4;
// Of the chart's width, which a mark is more of on a phone.
const markGap = () => (globalThis.innerWidth > 900 ? 0.06 : 0.09);

/** Await it before the first drawing. */
export const chancesStyles = () => loadStylesheet("/web/css/chances.css");

/** @param {number} chance */
export const percent = (chance) =>
  chance > 0 && chance < 0.005
    ? "<1%"
    : chance < 1 && chance >= 0.995
      ? ">99%"
      : `${Math.round(100 * chance)}%`;

/** @param {Moment} moment @param {Player[]} seats */
export const swing = ({ seat, before, after }, seats) =>
  `${named(seats[seat])} from ${percent(before)} to ${percent(after)}`;

/** @type {WeakMap<object, {key: string, sides: number[][], bands: import("./bands.js").Band[]}>} */
const shapes = new WeakMap();

/** @param {Review["chances"]} points @param {number} steps @param {number} [seat] */
function shapeOf(points, steps, seat) {
  const key = `${steps} ${seat}`;
  let shape = shapes.get(points);
  if (shape?.key !== key) {
    shape = { key, sides: sidesOf(points), bands: bandsOf(points, steps, seat) };
    shapes.set(points, shape);
  }
  return shape;
}

/**
 * @param {object} chart
 * @param {Pick<Review, "chances" | "moments">} [chart.review]
 * @param {Player[]} chart.seats
 * @param {number} chart.steps The night's last.
 * @param {number} chart.step Where the cursor is.
 * @param {number} [chart.seat] Its band lies at the bottom, and stands out.
 * @param {(step: number) => unknown} [chart.pick] Without it, the chart is only to look at.
 * @param {(moment: Moment) => unknown} [chart.open] For a tap on a moment. By default, `pick`.
 */
export function chancesChart({ review, seats, steps, step, seat, pick, open }) {
  const across = (/** @type {number} */ at) => (at - 1) / Math.max(steps - 1, 1);
  const points = review?.chances.length ? review.chances : undefined;
  const { sides = [], bands = [] } = points ? shapeOf(points, steps, seat) : {};
  const now = points ? chancesAt(points, step) : [];
  const rank = (/** @type {number[]} */ side) => (side.includes(seat ?? -1) ? 2 : now[side[0]]);
  const leading = [...sides].sort((a, b) => rank(b) - rank(a)).slice(0, MOST_IN_KEY);
  const said = leading.map(
    (side) => `${listed(side.map((one) => named(seats[one])))} ${percent(now[side[0]])}`,
  );
  const moments = review?.moments ?? [];
  const places = apart(
    moments.map((moment) => across(moment.step)),
    markGap(),
  );

  const marks = moments.map((moment, at) => {
    const label = `Moment ${at + 1}: ${swing(moment, seats)}`;
    const onclick = pick && (() => (open ? open(moment) : pick(moment.step)));
    return h(
      `${pick ? "button" : "span"}.moment-mark.${moment.after > moment.before ? "rose" : "fell"}`,
      {
        style: `left: ${100 * places[at]}%`,
        class: moment.step === step && "here",
        ...(pick && { type: "button", "aria-label": label, title: label, onclick, ...REPEATS }),
      },
      avatar(seats[moment.seat]),
    );
  });
  const threads = moments.map(
    (moment, at) => `M${100 * places[at]} 0L${100 * across(moment.step)} 10`,
  );
  const plot = h(
    "svg",
    { viewBox: `1 0 ${Math.max(steps - 1, 1)} 100`, ...STRETCHED },
    bands.map((band) =>
      h(`path.band.${band.seats.length ? colourOf(seats[band.seats[0]]) : "rest"}`, {
        d: band.outline,
        class: seat !== undefined && !band.seats.includes(seat) && "dim",
      }),
    ),
    h("path.at-moment", { d: moments.map((moment) => `M${moment.step} 0V100`).join("") }),
  );
  const slider =
    pick &&
    h("input", {
      type: "range",
      min: 1,
      max: steps,
      value: `${step}`,
      "aria-label": "Step",
      "aria-valuetext": [`Step ${step} of ${steps}`, ...said].join(". "),
      oninput: (/** @type {any} */ event) => pick(Number(event.target.value)),
    });
  const key = sides
    .filter((side) => leading.includes(side))
    .map((side) =>
      h(
        "li",
        { key: side[0] },
        side.slice(0, 2).map((one) => avatar(seats[one])),
        nameTag("", seats[side[0]]),
        h("strong", null, percent(now[side[0]])),
      ),
    );
  return h(
    "div.chances",
    { class: !points && "bare", style: `--at: ${100 * across(step)}%` },
    h(
      "div.moment-marks",
      pick && moments.length ? { role: "group", "aria-label": "Moments" } : null,
      h("svg", { viewBox: "0 0 100 10", ...STRETCHED }, h("path", { d: threads.join("") })),
      marks,
    ),
    h("div.plot", pick && dragging(steps, step, pick), plot, slider, h("span.needle")),
    h(
      "div.chances-key",
      { class: key.length > 2 && "full" },
      points && [h("span.soft", null, "Win chances"), h("ul", null, key)],
    ),
  );
}

const STRETCHED = { preserveAspectRatio: "none", "aria-hidden": true };

/** An iPhone's own slider moves only by its knob. @param {number} steps @param {number} step @param {(step: number) => unknown} pick */
function dragging(steps, step, pick) {
  const follow = (/** @type {any} */ { currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const to = 1 + Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * (steps - 1));
    if (to !== step) pick(to);
  };
  return {
    ...REPEATS,
    onpointerdown(/** @type {any} */ event) {
      if (event.button) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      follow(event);
    },
    onpointermove(/** @type {any} */ event) {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
    },
  };
}
