// A player in a picture, with how their move turned out.

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { signed } from "../ui/parts.js";
import { avatar, nameTag } from "../ui/players.js";

/** `style` says when it comes to light. @typedef {Move & {style: string, face: Content, name: Content, verdict: Content}} Mover */

/** @param {Cast} cast @param {Picture} picture @returns {Mover[]} */
export function moversOf(cast, { moves = [], settled = 0 }) {
  return moves.map((move, at) => {
    const { seat, gain } = move;
    const mark =
      move.mark ??
      (gain === undefined ? undefined : gain > 0 ? "good" : gain < 0 ? "bad" : "blank");
    return {
      ...move,
      style: `--turn: ${at < settled ? -99 : at - settled}`,
      face: h("span.head", { class: mark }, avatar(cast.seats[seat])),
      name: nameTag(cast.yours.includes(seat) ? ".own" : "", cast.seats[seat]),
      verdict:
        mark &&
        h(
          `span.scored.outcome-tag.${mark}`,
          null,
          mark !== "blank" && icon(mark === "good" ? "check" : "close"),
          gain ? signed(gain) : mark === "blank" && "0",
        ),
    };
  });
}

/** @param {Mover} mover @param {Content} [above] */
export const standing = ({ seat, style, face, name, note, verdict }, above) =>
  h(
    "div.mover",
    { key: seat, style },
    above,
    h("span.early.portrait", null, face, verdict),
    h("span.early.caption", null, name, note && h("span", null, note)),
  );
