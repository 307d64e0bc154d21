// What the host has written that a night has not been given.

import { device, questions, redraw } from "/web/js/kit.js";

export const QUESTION_GAMES = ["guess-who", "back-to-back", "drunkagories", "the-truth-lies"];
export const CHANGED = "Your latest changes to the pack are not in this night yet.";

/** @param {string} card */
export const keyOf = (card) => `beer-run.${card}`;

/** @param {Session} session @param {string} why Empty if the night has all of it. */
export function markUnused({ night }, why) {
  device.save("pack-unused", `${night} ${why}`);
  redraw();
}

/** @param {Session} session */
export function whyUnused({ night }) {
  const stored = device.load("pack-unused");
  return stored.startsWith(`${night} `) ? stored.slice(night.length + 1) : "";
}

/** @param {Session} session */
export const troubles = (session) =>
  [whyUnused(session), ...QUESTION_GAMES.map((id) => questions.trouble(session, keyOf(id)))].filter(
    (one, at, all) => one && all.indexOf(one) === at,
  );
