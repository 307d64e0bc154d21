// Whom a scene is about, and how each of them looks.

import { isolated } from "../lib/letters.js";
import { avatar, named } from "../ui/players.js";

/** @param {View} view @param {Partial<Cast>} [looks] What a game shows in its own way. @returns {Cast} */
export const castOf = ({ seats, yours, waiting, table }, looks) => ({
  seats,
  yours,
  waiting,
  token: (seat) => avatar(seats[seat]),
  crowd: false,
  drawings: table?.scene?.drawings ?? [],
  ...looks,
});

/** What a player typed stands in quotes, and may run from right to left. */
const QUOTED = /“([^”]*)”/g;
const quote = (/** @type {string} */ _, /** @type {string} */ typed) => `“${isolated(typed)}”`;

/** @param {{seats: Player[]}} cast @param {Words} line */
export const spoken = ({ seats }, line) =>
  [line]
    .flat()
    .map((part) => (typeof part === "number" ? named(seats[part]) : part.replace(QUOTED, quote)))
    .join("");

/** @param {{seats: Player[]}} cast @param {Words[]} tiles */
export const tilesOf = (cast, tiles) =>
  tiles.map((tile) => (typeof tile === "string" ? tile : spoken(cast, tile)));

/** The text of a line that names nobody, and else none. @param {Words} [words] */
export function plainText(words = "") {
  const parts = [words].flat();
  return parts.every((part) => typeof part === "string") ? parts.join("") : "";
}
