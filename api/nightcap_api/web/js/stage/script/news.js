// What a table has to tell.

import { last } from "../../lib/lists.js";

const PAGE = { lines: 4, letters: 160 };

/** @template T @param {T[]} list @param {number} count */
const latest = (list, count) => (count > 0 ? list.slice(-count) : []);

/** What has happened between two scenes, as far as the later one still holds it. @param {Scene} before @param {Scene} after */
export const since = (before, after) => ({
  pictures: latest(after.reveals, after.revealed - before.revealed),
  lines: latest(after.news, after.said - before.said),
});

/** Captions in helpings that can be read at a glance, as spans of lines. @param {string[]} texts @returns {[number, number][]} */
export function pagesOf(texts) {
  /** @type {[number, number][]} */
  const pages = [];
  for (const at of texts.keys()) {
    const page = last(pages);
    const longer = page && texts.slice(page[0], at + 1);
    if (longer && longer.length <= PAGE.lines && longer.join("").length <= PAGE.letters) page[1]++;
    else pages.push([at, at + 1]);
  }
  return pages;
}

/** Whether a picture only tells a phone what it has just answered. @param {Picture} picture @param {number[]} seats */
export function isEcho({ kind, spots = [], moves = [] }, seats) {
  const [{ seat = -1, gain = 0, mark = "" } = {}] = moves;
  const isLone = kind === "answers" && spots.length === 1 && moves.length === 1;
  return isLone && seats.includes(seat) && !gain && !mark;
}

/** What the last step revealed and said. @param {Pick<ScriptTable, "scene" | "step">} table */
export const lastStep = ({ scene, step }) => ({
  pictures: scene.reveals.filter((picture) => (picture.step ?? 0) === step),
  lines: latest(scene.news, scene.fresh).map((line) => ({ line, fresh: true })),
});

/** What the last step revealed, until someone answers the next. @param {Scene} scene @param {number[]} waiting */
export const justRevealed = (scene, waiting) =>
  waiting.length === scene.asked.length ? lastStep({ scene, step: scene.step }).pictures : [];

/** Whether it is one answer, which the news says too. @param {Picture} picture */
export const isOneAnswer = ({ kind, spots }) => kind === "answers" && spots?.length === 1;

/** The picture beside the open question. @param {Scene} scene @returns {Picture | undefined} */
export function lyingOn({ picture, reveals, headline, race, fresh, round, shown, own_scene }) {
  if (picture) return picture;
  const old = last(reveals);
  // The news says what one player answered. A question for all, or a new round's tiles, need the room.
  const isSaid = fresh > 0 && old && isOneAnswer(old);
  const isOver = shown.length > 0 && (race || old?.round?.[0] !== round?.[0]);
  // A script's own last picture is its table.
  return isSaid || isOver || (headline.length && !race && !own_scene) ? undefined : old;
}
