// What stands on a board of any shape: coasters, beer sites and pawns.

import { faces, h } from "/web/js/kit.js";
import { mug, SIGNS } from "../art.js";

/** @typedef {{x: number, y: number}} Point */

// Where the pawns stand that share a space, by how many they are.
const HUDDLES = [
  [[0, -7]],
  [
    [-9, -7],
    [9, -2],
  ],
  [
    [0, -12],
    [-10, 4],
    [10, 4],
  ],
  [
    [-9, -10],
    [9, -10],
    [-9, 8],
    [9, 8],
  ],
];

/** Their letters. @type {Record<string, string>} */
const SWAPS = {
  swap_a: "M-3.4 4.2L0-4.2l3.4 8.4M-2.2 1.8h4.4",
  swap_b: "M-2.6 4.2v-8.4H0a2 2 0 010 4h-2.6H.6a2.2 2.2 0 010 4.4z",
};

/** @param {Point} point */
export const at = ({ x, y }) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** @param {string} space */
export const coaster = (space) =>
  h(
    `g.coaster.on-${space}`,
    null,
    h("circle.rim", { r: 17, cy: 1.8 }),
    h("circle", { r: 17 }),
    SWAPS[space]
      ? h("path", { d: `M-8-8H8l-3-3M8 8H-8l3 3${SWAPS[space]}` })
      : h("path", { d: SIGNS[space], transform: "scale(.92) translate(-12 -12)" }),
  );

/** @param {string} space */
export const spaceArt = (space) =>
  h("svg.piece", { viewBox: "-19 -18 38 38", "aria-hidden": true }, coaster(space));

/** @param {number} number @param {boolean} full @param {Point} from Its space. @param {Point} to */
export const site = (number, full, from, to) =>
  h(
    "g.site",
    { class: full && "full" },
    h("path.stalk", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
    h(
      "g",
      { transform: at(to) },
      h("circle", { r: full ? 18 : 9 }),
      full && h("g.served", null, mug()),
      h("text", { y: full ? 9.5 : 3.8, x: full ? -1 : 0 }, number),
    ),
  );

/** Partners share a piece. @param {Player[]} players */
const heads = (players) =>
  players.map((player, at) =>
    h(
      "g",
      { transform: players.length > 1 && `translate(${at ? 6 : -6} ${at ? 3 : -3}) scale(.8)` },
      h("circle.base", { r: 13.2 }),
      faces.piece(player),
    ),
  );

/** @param {number[]} standing Each team's space. @param {Player[][]} teams @param {number | null} turn @param {(space: number) => Point} point */
export const pawns = (standing, teams, turn, point) =>
  standing.map((space, team) => {
    const here = standing.flatMap((other, one) => (other === space ? [one] : []));
    const [dx, dy] = HUDDLES[here.length - 1][here.indexOf(team)];
    const { x, y } = point(space);
    const size = here.length > 2 ? 0.85 : 1.1;
    const style = `transform: translate(${x + dx}px, ${y + dy}px) scale(${size})`;
    return h("g.pawn", { style }, team === turn && h("circle.halo", { r: 17 }), heads(teams[team]));
  });
