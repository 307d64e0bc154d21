// Which sentences are shown: only those that say what the picture does not.

import { spoken } from "../cast.js";
import { isPiece } from "../chips.js";
import { lastStep } from "../script/news.js";

const [SHORTEST_LABEL, BESIDE_A_QUESTION, MOST_IN_OWN_LINE] = [3, 2, 3];

/** @param {Line} line */
const seatsIn = (line) => line.filter((part) => typeof part === "number");

/** Tests the lines of the steps that revealed these pictures. @param {Act} act @param {Picture[]} pictures @param {Line[]} lines */
export function addsTo({ cast, scene, tv }, pictures, lines) {
  const labels = pictures
    .filter(({ kind }) => scene.own_scene || kind === "ballot")
    .flatMap(({ spots = [], moves = [] }) => [
      ...spots.map(({ label = "" }) => spoken(cast, label)),
      ...moves.flatMap(({ cards = [] }) => cards),
    ])
    .filter((text) => text.length >= SHORTEST_LABEL || isPiece(text));
  const lastResult = lines.map((line) => seatsIn(line).length > 0).lastIndexOf(true);
  return (/** @type {Line} */ line) => {
    const seats = seatsIn(line);
    if (scene.own_scene && seats.length) {
      const isOwn = !tv && cast.yours.length === 1 && seats.includes(cast.yours[0]);
      // The last lines of a game list its scores.
      return isOwn && seats.length <= MOST_IN_OWN_LINE && scene.asked.length > 0;
    }
    // What follows the results belongs to the next question.
    if (scene.own_scene && lines.indexOf(line) > lastResult) return false;
    return !labels.some((label) => spoken(cast, line).includes(label));
  };
}

/** What the last step has said, unless a picture has shown it. @param {Act} act @returns {NewsLine[]} */
export function besideAQuestion({ scene }) {
  const { lines, pictures } = lastStep({ scene, step: scene.step });
  const isDrawn = scene.own_scene && (scene.picture || pictures.length > 0);
  return isDrawn ? [] : lines.slice(-BESIDE_A_QUESTION);
}

/** Without what the headline says already. @param {Act} act @param {NewsLine[]} news */
export const unsaid = ({ cast, scene }, news) =>
  news.filter(({ line }) => !spoken(cast, scene.headline).includes(spoken(cast, line)));
