// The sentence and the example that open a script or a card, asked for when they are first shown.

import { call } from "../api/requests.js";
import { redraw } from "../app.js";

/** @type {Map<string, Lesson | undefined>} */
const lessons = new Map();

/** Which example suits these sides. @param {number[][]} sides @param {boolean} crowd */
function lineUpFor(sides, crowd) {
  const sizes = sides.map((side) => side.length);
  if (crowd) return "crowd";
  if (sizes.every((size) => size === 1)) return sides.length === 2 ? "duel" : "alone";
  if (sides.length > 2) return "pairs";
  return sizes.includes(1) ? "one-against-all" : "two-teams";
}

/**
 * Nothing until it has arrived. One that cannot be had is empty.
 * @param {string} rules @param {{card?: string, sides: number[][], crowd: boolean}} form
 */
export function lessonOf(rules, { card = "", sides, crowd }) {
  const query = new URLSearchParams({ card, line_up: lineUpFor(sides, crowd) });
  const path = `/v1/games/${rules}/lesson?${query}`;
  if (!lessons.has(path)) {
    lessons.set(path, undefined);
    call(path)
      .catch(() => ({ sentence: "", example: null, at_the_table: "" }))
      .then((lesson) => lessons.set(path, lesson))
      .then(redraw);
  }
  return lessons.get(path);
}
