// What a replay shows when it plays by itself, and for how long: all that is worth it, or the highlights.

import { readingMs } from "../../frame/beats.js";

const GLANCE_MS = 900;
const PLAIN_MS = { least: 1000, letter: 22, most: 2800 };
// At a larger table, even with all cards up, nobody wants each secret answer by itself.
const MOST_SEATS_FOR_SECRETS = 6;
const REEL = { ms: 60_000, opening: 3500, ending: 6000, moments: 5, moment: 14_000, lead: 2600 };

/**
 * @typedef {object} Shot
 * @property {number} step
 * @property {number} wait
 * @property {"opening" | "lead" | "moment" | "ending"} [kind] In the highlights.
 * @property {number} [part] There: 0 for the opening, then one for each moment, then the ending.
 * @property {Moment} [moment]
 * @property {Sound} [sound]
 */

/** Whether `viewer` may know what only a seat did. @param {string} viewer @param {number | null | undefined} seat */
export const sees = (viewer, seat) => viewer === "all" || (viewer !== "" && viewer === `${seat}`);

/** @param {StepCaption | undefined} caption @param {string} viewer */
export function linesOf(caption, viewer) {
  const { move = "", secret = "", seat, news = [] } = caption ?? {};
  return { move: (sees(viewer, seat) && secret) || move, news };
}

/**
 * The next step that is worth showing. Without captions, that is any.
 * @param {StepCaption[]} captions @param {number} after @param {number} steps @param {string} viewer @param {number} seats
 * @returns {Shot | undefined}
 */
export function nextShot(captions, after, steps, viewer, seats) {
  for (let step = after + 1; step <= steps; step++) {
    const caption = captions[step - 1];
    if (!caption) return { step, wait: GLANCE_MS };
    const { move, news } = linesOf(caption, viewer);
    const text = [move, ...news].join(" ");
    const { least, letter, most } = PLAIN_MS;
    if (caption.weight > 1) return { step, wait: readingMs(text) };
    if (caption.weight) return { step, wait: Math.min(least + letter * text.length, most) };
    const isTold = move === caption.secret && (viewer !== "all" || seats <= MOST_SEATS_FOR_SECRETS);
    if (isTold || step === steps) return { step, wait: GLANCE_MS };
  }
  return undefined;
}

/** A minute at most: the largest moments in their order, each after what led to it, and the end. @param {Moment[]} moments @param {StepCaption[]} captions @param {number} first @param {number} steps @returns {Shot[]} */
export function highlights(moments, captions, first, steps) {
  const size = (/** @type {Moment} */ { before, after }) => Math.abs(after - before);
  const largest = [...moments].sort((a, b) => size(b) - size(a)).slice(0, REEL.moments);
  const chosen = moments.filter((moment) => largest.includes(moment));
  const each = Math.min((REEL.ms - REEL.opening - REEL.ending) / chosen.length, REEL.moment);
  const isTold = (/** @type {number} */ step) => captions[step - 1]?.weight !== 0;
  let earliest = first;
  const told = chosen.flatMap((moment, at) => {
    const step = Math.max(stepOf(moment, captions, steps), earliest);
    const between = [];
    for (let one = Math.max(moment.since + 1, earliest); one < step; one++) between.push(one);
    const worthIt = between.filter(isTold).slice(each > 4 * REEL.lead ? -2 : -1);
    const leads = worthIt.length ? worthIt : [Math.max(step - 1, earliest)];
    const shared = { part: at + 1, moment };
    earliest = step;
    return /** @type {Shot[]} */ ([
      ...leads.map((lead) => ({ ...shared, kind: "lead", step: lead, wait: REEL.lead })),
      { ...shared, kind: "moment", step, wait: each - REEL.lead * leads.length, sound: "coins" },
    ]);
  });
  return [
    { kind: "opening", part: 0, step: first, wait: REEL.opening },
    ...told,
    { kind: "ending", part: chosen.length + 1, step: steps, wait: REEL.ending, sound: "won" },
  ];
}

/** The step that a moment's caption is about. @param {Moment} moment @param {StepCaption[]} captions @param {number} steps */
function stepOf({ since, step }, captions, steps) {
  const weight = (/** @type {number} */ at) => captions[at - 1]?.weight ?? 1;
  let best = step;
  for (let at = step - 1; at > since; at--) if (weight(at) > Math.max(weight(best), 1)) best = at;
  // The chances move with a secret answer, and the table only with its reveal.
  while (best < steps && !weight(best)) best++;
  return best;
}
