// A vote on the players' own entries, told one entry at a time: who fell for it, and whose it was.

import { h } from "../../dom.js";
import { lineArt } from "../../ui/icons.js";
import { nameTag } from "../../ui/players.js";
import { spoken } from "../cast.js";

const ARROW = "M2 12h19M14 5l7 7-7 7";

/**
 * The spots that get a beat each, in order. None, for any other picture.
 * @param {Picture} picture @returns {number[]}
 */
export function entriesOf({ kind, spots = [], moves = [] }) {
  if (kind !== "ballot" || !spots.some(({ by }) => by) || spots.some(({ crowd }) => crowd))
    return [];
  const right = [...spots.keys()].filter((at) => spots[at].mark === "good");
  const picked = moves.flatMap(({ at }) => (at === undefined || right.includes(at) ? [] : at));
  return [...new Set(picked), ...right];
}

/** @param {Cast} cast @param {Picture} picture @param {number} at */
export function entry(cast, { spots = [], moves = [] }, at) {
  const { label = "", mark, by = [] } = spots[at];
  const isRight = mark === "good";
  /** @param {Mark | undefined} wanted */
  const voters = (wanted) =>
    moves.filter((one) => one.at === at && one.mark === wanted).map(({ seat }) => seat);

  /** @param {string} kind @param {string} title @param {number[]} seats @param {number} turn */
  const group = (kind, title, seats, turn) =>
    h(
      `div.group.early.${kind}`,
      { style: `--turn: ${turn}` },
      h("h3", null, title),
      seats.length > 0 &&
        h(
          "div.people",
          null,
          seats.map((seat) =>
            h("span.person", { key: seat }, cast.token(seat), nameTag("", cast.seats[seat])),
          ),
        ),
    );
  const [right, fooled, plain] = [voters("good"), voters("bad"), voters(undefined)];
  const hasArrow = !isRight && fooled.length + plain.length > 0;
  const author = by.length > 0 && group("writer", "Written by", by, 2);
  return h(
    "div.drawn.as-entry",
    null,
    h(
      "p.answer",
      null,
      isRight && h("span.stamp.early", { style: "--turn: 1" }, "The truth"),
      h("strong", { dir: "auto" }, spoken(cast, label)),
    ),
    h(
      "div.groups",
      null,
      fooled.length > 0 && group("fooled", "Fooled", fooled, 1),
      plain.length > 0 && group("backers", "Picked by", plain, 1),
      hasArrow && h("span.arrow.early", { style: "--turn: 1.7" }, lineArt(ARROW)),
      author || (hasArrow && group("writer", "One of ours", [], 2)),
      right.length > 0 && group("right", isRight ? "Found by" : "Spotted by", right, 1.5),
      isRight && !right.length && group("fooled", "Nobody found it", [], 1.5),
    ),
  );
}
