// What the finale shows, in which order and for how long. Every screen works out the same from the recap.

import { readingMs } from "../frame/beats.js";
import { aboutOf, turnOf } from "./words.js";

const [MOST_GAMES, TOLD_OF_MANY, ON_A_BOARD, MOST_FAVOURITES] = [6, 4, 10, 3];
const MS = { opening: 5000, game: 10_000, ended: 3000, board: 7000, award: 6000 };
// The reviews that are still missing get this long, and then the finale goes on without them.
const COUNTING_MS = 12_000;
const [LOOKING_MS, DRUM_MS] = [3500, 3000];
const KINDS = "opening board game counting award answer drawing drum champion".split(" ");

/** `at` is the index of its game, award or favourite, or of a board's first game. @typedef {{key: string, kind: string, at: number, wait: number, spent: number}} Slot */

/** @param {string} kind @param {number} wait @param {number} [at] @returns {Slot} */
const slot = (kind, wait, at) => ({
  key: at === undefined ? kind : `${kind}-${at}`,
  kind,
  at: at ?? 0,
  wait,
  spent: 0,
});

/** @param {Recap} recap @param {number} first */
export const boardOf = ({ games }, first) => games.slice(first, first + ON_A_BOARD);

/** @param {Recap} recap @returns {Slot[]} */
export function runningOrder(recap) {
  /** @param {string} kind @param {Favourite[]} all */
  const bestLast = (kind, all) =>
    all
      .slice(0, MOST_FAVOURITES)
      .map((one, at) =>
        slot(kind, LOOKING_MS + readingMs(aboutOf(recap, one) + one.exhibit.text), at),
      )
      .reverse();
  return [
    slot("opening", MS.opening),
    ...gamesOf(recap),
    ...(recap.pending ? [slot("counting", COUNTING_MS)] : []),
    ...recap.awards.map((_, at) => slot("award", MS.award, at)),
    ...bestLast("answer", recap.answers),
    ...bestLast("drawing", recap.drawings),
    slot("drum", DRUM_MS),
    slot("champion", Infinity),
  ];
}

/** @param {Recap} recap */
function gamesOf({ games }) {
  const all = games.map(({ winners }, at) => slot("game", winners.length ? MS.game : MS.ended, at));
  if (games.length <= MOST_GAMES) return all;
  const boards = all.filter(({ at }) => at % ON_A_BOARD === 0);
  const size = (/** @type {Slot} */ { at }) => {
    const { before = 0, after = 0 } = turnOf(games[at]) ?? {};
    return Math.abs(after - before);
  };
  const biggest = all.filter(size).sort((a, b) => size(b) - size(a) || a.at - b.at);
  return [
    ...boards.map(({ at }) => slot("board", MS.board, at)),
    ...biggest.slice(0, TOLD_OF_MANY).sort((a, b) => a.at - b.at),
  ];
}

/** @param {string} key */
const rank = (key) => KINDS.indexOf(key.split("-")[0]);

/** Where a slide belongs, whether or not it is shown. @param {string} key */
function position(key) {
  const [kind, at = 0] = key.split("-");
  return 1000 * rank(key) + Number(at) * (kind === "answer" || kind === "drawing" ? -1 : 1);
}

/** Whether a slide can change while games are being looked into. @param {string} key */
export const needsTheJury = (key) => rank(key) > rank("counting") && rank(key) < rank("drum");

/**
 * What is left to show, `ms` after the slide `key` began. One that is gone gives way to what follows.
 * @param {Slot[]} order @param {string} key @param {number} ms @returns {Slot[]}
 */
export function leftAfter(order, key, ms) {
  const counting = order.findIndex(({ kind }) => kind === "counting");
  const waits = needsTheJury(key) && counting >= 0;
  let at = waits ? counting : order.findIndex((one) => position(one.key) >= position(key));
  at = Math.max(at, 0);
  let spent = Math.max(ms, 0);
  for (; spent >= order[at].wait; at++) spent -= order[at].wait;
  return [{ ...order[at], wait: order[at].wait - spent, spent }, ...order.slice(at + 1)];
}
