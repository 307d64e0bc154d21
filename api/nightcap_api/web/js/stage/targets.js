// Which of a question's options can be touched in its picture.

import { last } from "../lib/lists.js";
import { plainText } from "./cast.js";

/**
 * `at` has an option for some of the picture's spots, or among faces for some seats.
 * `more` is what an option says beyond the name that the picture gives it, and `word` says a sign aloud.
 * @typedef {{picture: Picture, at: Map<number, {option: number, more: string, word?: string}>}} Targets
 */

/** @type {Record<string, string>} */
const ARROWS = { "↑": "up", "↓": "down", "←": "left", "→": "right" };

/** @param {Cast} cast @param {Scene} scene @param {number} side The number of the asked seat's side. @param {Ask} ask @returns {Targets | null} */
export function targets(cast, scene, side, ask) {
  if (!ask.options.length) return null;
  // At a table, the last reveal can be what the next question is about.
  const picture = scene.picture ?? (cast.crowd ? undefined : last(scene.reveals));
  // Tiles on the table can look like a player's own cards.
  if (!picture || picture.kind === "cards" || picture.kind === "ballot") return null;
  const found =
    picture.kind === "faces"
      ? scene.picture && faces(picture, ask)
      : (labelled(picture, ask) ?? board(picture, ask, side));
  for (const [at, { option }] of found?.at ?? [])
    if (ask.barred?.includes(option)) found?.at.delete(at);
  return found && found.at.size > 1 ? found : null;
}

/** @param {string} text */
const trimmed = (text) => text.replace(/^[\s,:]+/, "");

/** A seat's first option is its face, and any other stays a button. @param {Picture} picture @param {Ask} ask @returns {Targets} */
function faces(picture, { options }) {
  const at = new Map();
  options.forEach(([seat, ...rest], option) => {
    const isThere = picture.moves?.some((move) => move.seat === seat);
    if (isThere && !at.has(seat) && rest.every((part) => typeof part === "string"))
      at.set(seat, { option, more: trimmed(rest.join("")) });
  });
  return { picture, at };
}

/** What follows the label, if the text starts with it. @param {string} text @param {string} label */
function after(text, label) {
  // An option may word the number in brackets in its own way.
  const name = (ARROWS[label] ?? label).replace(/ \(\d+\)$/, "").toLowerCase();
  const from = [text, text.replace(/^the /i, "")].find((one) => one.toLowerCase().startsWith(name));
  const rest = from?.slice(name.length);
  return name && rest !== undefined && /^($|[\s,:])/.test(rest) ? trimmed(rest) : undefined;
}

/** Nothing, unless each option has one spot to itself. @param {Picture} picture @param {Ask} ask @returns {Targets | null} */
function labelled(picture, { options }) {
  const { spots = [] } = picture;
  const at = new Map();
  const spare = [];
  for (const [option, line] of options.entries()) {
    const text = plainText(line);
    const fits = spots
      .map(({ label }) => plainText(label))
      .map((label, spot) => ({ spot, label, more: after(text, label) }))
      .filter(({ more }) => more !== undefined)
      .sort((a, b) => b.label.length - a.label.length);
    const [best, next] = fits;
    if (!best) spare.push({ option, more: text });
    else if (at.has(best.spot) || next?.label === best.label) return null;
    else at.set(best.spot, { option, more: best.more, word: ARROWS[best.label] });
  }
  // What lies covered has no label to go by.
  const covered = spots.findIndex(({ label }) => label === "?");
  if (spare.length === 1 && spare[0].option === covered) at.set(covered, spare.pop());
  // Lines that mark only some of a track's positions are a scale, and no choices.
  return spare.length > (picture.kind === "track" ? 0 : 1) ? null : { picture, at };
}

/** Of a grid with a board for each side, the player's own. @param {Picture} picture @param {Ask} ask @param {number} side @returns {Targets | undefined} */
function board({ kind, spots = [], columns = 0 }, { options, columns: width }, side) {
  const boards = (columns + 1) / (width + 1);
  const rows = spots.length / columns;
  const fits = Number.isInteger(boards) && rows > 1 && rows * width === options.length;
  if (kind !== "grid" || !fits) return;
  const left = boards > 1 ? side * (width + 1) : 0;
  const own = spots.filter((_, at) => at % columns >= left && at % columns < left + width);
  const at = new Map(
    own.map(({ label }, option) => {
      const text = options[option].join("");
      return [option, { option, more: after(text, plainText(label)) ?? text.split(":")[0] }];
    }),
  );
  return own.length === options.length
    ? { picture: { kind, spots: own, columns: width }, at }
    : undefined;
}
