/** @template T @param {T[]} list @returns {T} It is undefined if the list is empty. */
export const last = (list) => list[list.length - 1];

/** The first of the items with the highest score. @template T @param {T[]} list @param {(item: T) => number} score @returns {T | undefined} */
export const best = (list, score) => [...list].sort((a, b) => score(b) - score(a))[0];
