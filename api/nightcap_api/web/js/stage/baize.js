// The table that a scene is played on: who plays, and what lies there.

import { h } from "../dom.js";
import { last } from "../lib/lists.js";
import { icon } from "../ui/icons.js";
import { counted, unseen } from "../ui/parts.js";
import { named } from "../ui/players.js";
import { tilesOf } from "./cast.js";
import { chip, chips, FACE_DOWN, pilesOf } from "./chips.js";
import { scene as drawn } from "./scenes.js";

const MOST_MARKS = 12;
export const FEW_MARKS = 2;
const SHORT_PILE = 4;

/** @param {ReturnType<typeof pilesOf>[number]} pile */
function ownPile({ label, tiles }) {
  if (!label) return chip(tiles[0]);
  if (tiles[0] !== FACE_DOWN) return h("span.pile", null, [label, ...tiles].map(chip));
  const name = label.slice(0, -1);
  return h(
    "span.pile.backs",
    { role: "img", "aria-label": `${label} ${counted(tiles.length, "card")} face down` },
    h("bdi", null, name),
    tiles.map(() => h("span.back")),
    tiles.length > SHORT_PILE && tiles.length,
  );
}

/** Its last tile is its newest. @param {ReturnType<typeof pilesOf>[number]} pile */
function tablePile({ label, tiles }) {
  if (!label) return chip(tiles[0]);
  const older = tiles.slice(0, -1);
  if (!older.length || tiles[0] === FACE_DOWN)
    return h("span.pile", null, [label, ...tiles].map(chip));
  return h(
    "span.pile.stacked",
    { class: tiles.length > SHORT_PILE && "long" },
    chip(label),
    h("span.older", null, older.map(chip)),
    h("span.newest", null, unseen("newest: "), chip(last(tiles))),
  );
}

/** The tiles beside a name. Many take a line of their own. @param {Cast} cast @param {Words[]} tiles */
export const seatMarks = (cast, tiles) =>
  h(
    "span.marks",
    { class: tiles.length > FEW_MARKS && "many" },
    pilesOf(tilesOf(cast, tiles)).map(ownPile),
  );

/**
 * Who plays, with their marks and whether they have answered.
 * @param {Cast} cast @param {number[][]} sides Each side's seats. @param {Scene | null} scene Null before it begins.
 */
export function lineUp(cast, sides, scene) {
  const [tally, marks] = [new Map(scene?.tally), new Map(scene?.marks)];
  const player = (/** @type {number} */ seat) =>
    h(
      "span.player",
      { class: scene?.out?.includes(seat) && "is-out" },
      cast.token(seat),
      h("span.clip", null, named(cast.seats[seat])),
      scene?.out?.includes(seat) && h("em", null, "out"),
      tally.has(seat) && h("strong", { key: tally.get(seat) }, tally.get(seat)),
      scene && cast.waiting.includes(seat) && [icon("waiting"), unseen("to answer")],
      marks.has(seat) && seatMarks(cast, marks.get(seat) ?? []),
    );
  if (cast.crowd && (!scene || sides.length > MOST_MARKS)) {
    const left = cast.waiting.length;
    const progress = h("progress", {
      max: sides.length,
      value: `${sides.length - left}`,
      "aria-label": "Answers",
    });
    return scene && h("p.answers", null, `${left} of ${sides.length} still to answer`, progress);
  }
  const two = sides.length === 2;
  return h(
    "div.line-up",
    { class: two && "two" },
    sides.map((side, at) => [
      two && at > 0 && h("em", null, "vs"),
      h("div", null, side.map(player)),
    ]),
  );
}

/** A picture's spots stand for them, so then only a screen reader gets them. @param {Cast} cast @param {Scene} scene */
export const tableTiles = (cast, { picture, shown }) =>
  h(
    "div.on-table",
    { class: picture?.spots && picture.kind !== "ballot" && "unseen" },
    chips(shown, "On the table", cast, (texts) => pilesOf(texts).map(tablePile)),
  );

/** @param {Cast} cast @param {Scene} scene @param {Picture} picture Its own, or a reveal that is over. */
export function lying(cast, scene, picture) {
  const earlier = !scene.picture && picture.round?.[0] !== scene.round?.[0] && picture.round;
  return h(
    "div.lying",
    { class: !scene.picture && "stale" },
    earlier && h("p.label", null, `How round ${earlier[0]} went`),
    drawn(cast, picture),
  );
}
