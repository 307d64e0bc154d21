// A seat's luck and choice in plain words, which claim no more than their error allows.

import { counted } from "../../ui/parts.js";

/** @typedef {Review["splits"][number]} Split */

const VAGUE = 5;

/** Points of the chance to win. @param {number} chance */
const points = (chance) => Math.round(100 * chance);

/** Nineteen times in twenty, the luck is within so many points of its estimate. @param {Split} split */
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
  return doubt > Math.min(VAGUE, Math.abs(luck)) ? "Hard to say which" : "Luck and choices alike";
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
