// Win chances as stacked bands: who gets one, and its outline.

const MOST_BANDS = 8;
// More corners than this are finer than any screen.
const MOST_POINTS = 600;

/** @typedef {{seats: number[], outline: string}} Band */

/** Partners have the same chance, so they are one side. @param {Review["chances"]} points @returns {number[][]} */
export function sidesOf(points) {
  const inTeams = sum(points[0].chances) > 1.01;
  /** @type {Map<string | number, number[]>} */
  const sides = new Map();
  points[0].chances.forEach((_, seat) => {
    const key = inTeams ? points.map(({ chances }) => chances[seat]).join() : seat;
    sides.set(key, [...(sides.get(key) ?? []), seat]);
  });
  return [...sides.values()];
}

/** The last ones known at a step. @param {Review["chances"]} points @param {number} step */
export function chancesAt(points, step) {
  const later = points.findIndex((point) => point.step > step);
  return points[later < 0 ? points.length - 1 : Math.max(later - 1, 0)].chances;
}

/**
 * From the bottom up, with `x` in steps and `y` from 0 to 100. In a crowd, the sides that never
 * had much of a chance share the last band, which has no seats.
 * @param {Review["chances"]} points @param {number} steps @param {number} [first] The seat at the bottom.
 * @returns {Band[]}
 */
export function bandsOf(points, steps, first) {
  const sides = sidesOf(points);
  const peak = (/** @type {number[]} */ side) =>
    side.includes(first ?? -1) ? 2 : points.reduce((top, at) => Math.max(top, of(at, side)), 0);
  const peaks = new Map(sides.map((side) => [side, peak(side)]));
  const ranked = [...sides].sort((a, b) => Number(peaks.get(b)) - Number(peaks.get(a)));
  const own = sides.length > MOST_BANDS ? ranked.slice(0, MOST_BANDS - 1) : sides;
  const shown = [...own].sort((a, b) => Number(peaks.get(b) === 2) - Number(peaks.get(a) === 2));
  const every = Math.ceil(points.length / MOST_POINTS);
  const kept = points.filter((_, at) => at % every === 0 || at === points.length - 1);
  const edges = [{ ...kept[0], step: 1 }, ...kept, { ...kept[kept.length - 1], step: steps }];
  const totals = edges.map((point) => sum(sides.map((side) => of(point, side))) || 1);
  let floor = edges.map(() => 100);
  return [...shown, ...(own === sides ? [] : [[]])].map((seats) => {
    const under = floor;
    const over = edges.map((point, at) =>
      seats.length ? under[at] - (100 * of(point, seats)) / totals[at] : 0,
    );
    floor = over;
    const corners = (/** @type {number[]} */ heights) =>
      heights.map((y, at) => `${edges[at].step} ${y.toFixed(1)}`);
    const outline = `M${[...corners(over), ...corners(under).reverse()].join("L")}z`;
    return { seats, outline };
  });
}

/** Places from 0 to 1 in ascending order, moved until they are `gap` apart. @param {number[]} places @param {number} gap */
export function apart(places, gap) {
  const least = Math.min(gap, 1 / Math.max(places.length - 1, 1));
  const moved = [...places];
  for (let at = 1; at < moved.length; at++) moved[at] = Math.max(moved[at], moved[at - 1] + least);
  for (let at = moved.length - 1; at >= 0; at--) {
    moved[at] = Math.min(moved[at], (moved[at + 1] ?? 1 + least) - least);
  }
  return moved;
}

/** @param {{chances: number[]}} point @param {number[]} side */
const of = ({ chances }, side) => chances[side[0]] ?? 0;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);
