// The loop of coasters on the bar's table, square for a phone and wide for a TV.

import { h } from "../../../dom.js";
import { counted } from "../../../ui/parts.js";
import { cap, mug, SIGNS } from "../art.js";
import { SPACES, teamName } from "../text.js";

const MARGIN = 27;
const SHAPES = {
  square: { width: 362, height: 362, radius: 50 },
  wide: { width: 460, height: 346, radius: 70 },
};
const SITE_INSET = 35;
const ROOM_FOR_AN_ARROW = 4;
// How much of the track a coaster of full size needs.
const STRIDE = 37.5;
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

/**
 * The point that lies a share of the way round, clockwise from the top left, and its heading.
 * @param {typeof SHAPES.square} shape @param {number} share
 */
function along({ width, height, radius }, share, inset = 0) {
  const bend = (Math.PI * radius) / 2;
  const straights = [width, height, width, height].map((side) => side - 2 * radius);
  let left = share * straights.reduce((sum, side) => sum + side + bend, 0);
  // The centre of a circle that rolls along the inside of the track.
  let [x, y, heading] = [radius, radius, 0];
  for (const straight of straights) {
    const run = Math.min(left, straight);
    x += run * Math.cos(heading);
    y += run * Math.sin(heading);
    const turn = Math.min(left - run, bend);
    heading += turn / radius;
    left -= run + turn;
  }
  const reach = radius - inset;
  return { x: x + reach * Math.sin(heading), y: y - reach * Math.cos(heading), heading };
}

/** @param {{x: number, y: number}} point */
const at = ({ x, y }) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

/** @param {string} space */
export const coaster = (space) =>
  h(
    `g.coaster.on-${space}`,
    null,
    h("circle.rim", { r: 17, cy: 1.8 }),
    h("circle", { r: 17 }),
    space.startsWith("swap")
      ? [
          h("path", { d: "M-8-8H8l-3-3M8 8H-8l3 3" }),
          h("text", { y: 4.4 }, space.slice(-1).toUpperCase()),
        ]
      : h("path", { d: SIGNS[space], transform: "scale(.92) translate(-12 -12)" }),
  );

/** @param {string} space */
export const spaceArt = (space) =>
  h("svg.piece", { viewBox: "-19 -18 38 38", "aria-hidden": true }, coaster(space));

/**
 * @param {keyof typeof SHAPES} name
 * @param {Pick<BoardState, "layout" | "beers" | "turn">} board
 * @param {number[]} standing Each team's space.
 */
export function track(name, { layout, beers, turn }, standing) {
  const shape = SHAPES[name];
  const { width, height, radius } = shape;
  const point = (/** @type {number} */ space, inset = 0) =>
    along(shape, space / layout.spaces.length, inset);
  const stride = (2 * (width + height) - (8 - 2 * Math.PI) * radius) / layout.spaces.length;
  const fit = `scale(${Math.min(stride / STRIDE, 1).toFixed(2)})`;
  const ring = (/** @type {string} */ part, /** @type {number} */ out) =>
    h(`rect.${part}`, {
      x: -out,
      y: -out,
      width: width + 2 * out,
      height: height + 2 * out,
      rx: radius + out,
    });
  const sites = layout.sites.map((space, index) => {
    const [from, to] = [point(space), point(space, SITE_INSET)];
    const full = beers.includes(index + 1);
    return h(
      "g.site",
      { class: full && "full" },
      h("path.stalk", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
      h(
        "g",
        { transform: at(to) },
        h("circle", { r: full ? 18 : 9 }),
        full && h("g.served", null, mug()),
        h("text", { y: full ? 9.5 : 3.8, x: full ? -1 : 0 }, index + 1),
      ),
    );
  });
  const arrows = layout.sites.map((space, index) => {
    const next = layout.sites[index + 1] ?? layout.sites[0] + layout.spaces.length;
    if (next - space < ROOM_FOR_AN_ARROW) return null;
    const spot = point(((space + next) / 2) % layout.spaces.length, 32);
    const transform = `${at(spot)} rotate(${(spot.heading * 180) / Math.PI})`;
    return h("path.way", { d: "M-9 0H8M3-4l5 4-5 4", transform });
  });
  const pawns = standing.map((space, team) => {
    const here = standing.flatMap((other, one) => (other === space ? [one] : []));
    const [dx, dy] = HUDDLES[here.length - 1][here.indexOf(team)];
    const { x, y } = point(space);
    const size = here.length > 2 ? 0.85 : 1.05;
    const style = `transform: translate(${x + dx}px, ${y + dy}px) scale(${size})`;
    return h("g.pawn", { style }, team === turn && h("circle.halo", { r: 16 }), cap(team));
  });
  const viewBox = `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;
  return h(
    `svg.track.${name}`,
    { viewBox, "aria-hidden": true },
    ring("wood", MARGIN - 2),
    ring("felt", -22),
    ring("rail", 0),
    arrows,
    sites,
    layout.spaces.map((space, index) =>
      h("g", { transform: `${at(point(index))} ${fit}` }, coaster(space)),
    ),
    pawns,
  );
}

/** @param {BoardState} board @param {Team} team */
export function stepsToBeer({ layout, beers }, { space = 0 }) {
  const { length } = layout.spaces;
  return Math.min(
    ...beers.map((site) => ((layout.sites[site - 1] - space - 1 + length) % length) + 1),
  );
}

/** @param {RunView} view @param {BoardState} board @param {Content} centre */
export function boardView(view, board, centre) {
  const { teams } = view.table;
  const standing = teams.map(({ space }) => space ?? 0);
  const places = teams.map((team, number) => {
    const space = SPACES[board.layout.spaces[standing[number]]];
    return `${teamName(view, number)}: on ${space}, ${counted(stepsToBeer(board, team), "step")} from a beer.`;
  });
  return h(
    "section.board",
    { key: "board", "aria-label": "The board" },
    track("square", board, standing),
    track("wide", board, standing),
    h("p.unseen", null, places.join(" ")),
    h("div.spotlight", { "aria-live": "polite" }, centre),
  );
}
