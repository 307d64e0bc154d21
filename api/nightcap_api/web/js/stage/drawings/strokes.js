// A drawing as numbers. Each stroke is a colour, and then the x and y of each of its points.

export const GRID = 400;
export const MAX_POINTS = 6000;
export const COLOURS = ["Black", "Red", "Yellow", "Green", "Blue", "Brown"];
// A point is left out if the line passes this close to it, which is about one pixel of a phone.
const TOLERANCE = 1.2;

/** @param {Strokes} strokes */
export const pointsIn = (strokes) => strokes.reduce((sum, { length }) => sum + (length - 1) / 2, 0);

/** Nothing but numbers gets into it. The short last step makes a dot of a single point. @param {number[]} stroke */
export const pathOf = ([, ...numbers]) => `M${numbers.map(Number).join(" ")}h0.01`;

/** @param {number[]} stroke */
export function lengthOf(stroke) {
  let length = 0;
  for (let at = 3; at < stroke.length; at += 2)
    length += Math.hypot(stroke[at] - stroke[at - 2], stroke[at + 1] - stroke[at - 1]);
  return length;
}

/** How far a point is from the line between two others. @param {number[]} point @param {number[]} from @param {number[]} to */
function distance([x, y], [fromX, fromY], [toX, toY]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return Math.hypot(x - fromX - share * dx, y - fromY - share * dy);
}

/** @param {number[]} point */
const onGrid = (point) => point.map((one) => Math.min(Math.max(Math.round(one), 0), GRID - 1));

/** One stroke under way. It is simplified as it grows, so what is on the pad is what is sent. */
export class Pen {
  /** The points that the stroke's last straight piece stands for. @type {number[][]} */
  #passed = [];
  #most;

  /** @param {number} colour @param {number[]} point @param {number} most The points that it may have. */
  constructor(colour, point, most) {
    this.stroke = [colour, ...onGrid(point)];
    this.#most = most;
  }

  /** @param {number[]} point @returns {boolean} False if there is no ink left for it. */
  moveTo(point) {
    const { stroke } = this;
    const to = onGrid(point);
    if (`${to}` === `${stroke.slice(-2)}`) return true;
    const from = stroke.slice(-4, -2);
    const isStraight = this.#passed.every((one) => distance(one, from, to) <= TOLERANCE);
    if (this.#passed.length && isStraight) stroke.length -= 2;
    else if (pointsIn([stroke]) < this.#most) this.#passed = [];
    else return false;
    stroke.push(...to);
    this.#passed.push(to);
    return true;
  }
}
