// How long a night takes. scripts/bench/games/playing_times.py works the figures out, and
// listing.json has the lengths of a night alone.

/** Minutes a round: for one person with Homies, and for a table of people. @type {Record<string, number[]>} */
const MINUTES = {
  "beer-run": [1.5, 2.6],
  "beer-run-mini": [0.9, 1.2],
  "beer-run-party": [1.1, 1],
};
/** @type {Record<string, number>} */
export const ROUNDS_A_WIN = { "beer-run-mini": 1.6, "beer-run-party": 2.3 };

/** Such as "45 min" or "1 h 15 min". @param {string} game @param {number} rounds @param {boolean} alone */
export function playingTime(game, rounds, alone) {
  const exact = rounds * (MINUTES[game] ?? MINUTES["beer-run"])[alone ? 0 : 1];
  const step = exact < 10 ? 1 : exact < 60 ? 5 : 15;
  const minutes = Math.round(exact / step) * step;
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours && `${hours}\u00a0h`, rest && `${rest}\u00a0min`].filter(Boolean).join("\u00a0");
}
