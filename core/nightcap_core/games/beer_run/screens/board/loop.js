// The loop of coasters on the bar's table, square for a phone and wider for a laptop or a TV.

import { h } from "/web/js/kit.js";
import { STAND_INS } from "../art.js";
import { at, coaster, pawns, site } from "./pieces.js";

const MARGIN = 27;
const SHAPES = {
  square: { width: 362, height: 362, radius: 50 },
  wide: { width: 460, height: 346, radius: 70 },
  tv: { width: 720, height: 262, radius: 60 },
};
const SITE_INSET = 35;
const ROOM_FOR_AN_ARROW = 4;
// How much of the track a coaster of full size needs.
const STRIDE = 37.5;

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

/**
 * @param {keyof typeof SHAPES} name
 * @param {Pick<BoardState, "layout" | "beers" | "turn">} board
 * @param {number[]} standing Each team's space.
 * @param {Player[][]} teams
 */
export function track(name, { layout, beers, turn }, standing, teams = STAND_INS) {
  const shape = SHAPES[name];
  const { width, height, radius } = shape;
  const point = (/** @type {number} */ space, inset = 0) =>
    along(shape, space / layout.spaces.length, inset);
  const stride = (2 * (width + height) - (8 - 2 * Math.PI) * radius) / layout.spaces.length;
  const fit = `scale(${Math.min(stride / STRIDE, 1.1).toFixed(2)})`;
  const ring = (/** @type {string} */ part, /** @type {number} */ out) =>
    h(`rect.${part}`, {
      x: -out,
      y: -out,
      width: width + 2 * out,
      height: height + 2 * out,
      rx: radius + out,
    });
  const sites = layout.sites.map((space, index) =>
    site(index + 1, beers.includes(index + 1), point(space), point(space, SITE_INSET)),
  );
  const arrows = layout.sites.map((space, index) => {
    const next = layout.sites[index + 1] ?? layout.sites[0] + layout.spaces.length;
    if (next - space < ROOM_FOR_AN_ARROW) return null;
    const spot = point(((space + next) / 2) % layout.spaces.length, 32);
    const transform = `${at(spot)} rotate(${(spot.heading * 180) / Math.PI})`;
    return h("path.way", { d: "M-9 0H8M3-4l5 4-5 4", transform });
  });
  const viewBox = `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;
  return h(
    `svg.track.${name}`,
    { viewBox, "aria-hidden": true },
    ring("wood", MARGIN - 2),
    ring("cloth", -22),
    ring("rail", 0),
    arrows,
    sites,
    layout.spaces.map((space, index) =>
      h("g", { transform: `${at(point(index))} ${fit}` }, coaster(space)),
    ),
    pawns(standing, teams, turn, point),
  );
}
