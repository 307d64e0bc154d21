// A seat's luck and choice in plain words, which claim no more than their error allows.

import { counted } from "../../ui/parts.js";

/** @typedef {Review["splits"][number]} Split */

const VAGUE = 5;

/** Points of the chance to win. @param {number} chance */
const points = (chance) => Math.round(100 * chance);

/** Nineteen times in twenty, the luck is within so many points of its estimate. @param {{error: number}} split */
export const leeway = ({ error }) => points(2 * error);

/** @param {number} amount */
const effect = (amount) =>
  amount
    ? `${amount > 0 ? "added" : "took away"} ${counted(Math.abs(amount), "point")}`
    : "changed nothing";

/** Rounded so that start, luck and choice add up to the last chance. @param {Split} split */
export function inPoints({ start, luck, choice }) {
  const whole = { start: points(start), luck: points(luck) };
  return { ...whole, choice: points(start + luck + choice) - whole.start - whole.luck };
}

/**
 * The same whole points, with the minigames as one figure if there is play between them.
 * @param {Split} split
 * @returns {{minigames?: number, luck: number, choice: number, doubt: number}}
 */
export function inParts(split) {
  const { luck, choice } = inPoints(split);
  if (!split.apart) return { luck, choice, doubt: leeway(split) };
  const own = { minigames: points(split.apart.minigames), luck: points(split.apart.luck) };
  return { ...own, choice: luck + choice - own.minigames - own.luck, doubt: leeway(split.apart) };
}

/** The one part that is larger than the others, however far they are off. @param {Split} split */
function largestPart(split) {
  const { minigames, luck, choice, doubt } = inParts(split);
  if (minigames === undefined) return undefined;
  const [games, lucky, chosen] = [minigames, luck, choice].map(Math.abs);
  if (games > Math.max(lucky, chosen) + doubt) return "The minigames counted most";
  if (lucky - doubt > Math.max(games, chosen + doubt)) return "Luck between games counted most";
  if (chosen - doubt > Math.max(games, lucky + doubt)) return "Choices between games counted most";
  return undefined;
}

/** What decided it, in a few words. @param {Split} split */
export function upshot(split) {
  const { luck, choice } = inPoints(split);
  const [total, doubt] = [luck + choice, leeway(split)];
  if (!luck && !choice && !doubt) return "Nothing moved the chances";
  // Whatever luck is off by, choice is off by as much the other way.
  const [least, most] = [luck - doubt, luck + doubt].map(
    (one) => Math.abs(one) - Math.abs(total - one),
  );
  if (least > 0 && most > 0) return luck > 0 ? "Mostly good luck" : "Mostly bad luck";
  if (least < 0 && most < 0) return "Mostly down to choices";
  if (doubt <= Math.min(VAGUE, Math.abs(luck))) return "Luck and choices alike";
  return largestPart(split) ?? "Hard to say which";
}

/** @param {Split} split */
export function account(split) {
  const { luck, choice } = inPoints(split);
  const doubt = leeway(split);
  const told = `Luck ${effect(luck)}, and the choices of the whole table ${effect(choice)}.`;
  if (!doubt) return told;
  const unsure = Math.abs(luck) <= doubt ? ", so there may have been no luck in it at all" : "";
  return `${told} Either may be off by ${counted(doubt, "point")}${unsure}.`;
}

/** @param {Split} split */
export function accountInParts(split) {
  const { minigames, luck, choice, doubt } = inParts(split);
  if (minigames === undefined) return undefined;
  const unsure = doubt ? `, each give or take ${doubt}` : "";
  return `The minigames ${effect(minigames)}, by luck and skill together. Outside them, luck ${effect(luck)} and choices ${effect(choice)}${unsure}.`;
}
