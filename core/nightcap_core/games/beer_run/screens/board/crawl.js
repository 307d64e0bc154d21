// A board with forks, as a map of one-way streets between blocks of houses.

import { faces, h, last } from "/web/js/kit.js";
import { STAND_INS } from "../art.js";
import { at, coaster, pawns, site } from "./pieces.js";
import { exits, walks } from "./streets.js";

const CELL = 42;
const MARGIN = 25;
const BESIDE = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const PUDDLE = "M-13 3c-3-8 6-9 9-8s9-5 13 0 7 3 4 8-8 2-11 4-13 3-15-4z";

/** @param {number[]} cell */
const centre = ([x, y]) => ({ x: x * CELL, y: y * CELL });

/** In degrees, clockwise from the right. @param {Layout} layout @param {number} from @param {number} to */
export function heading({ cells = [] }, from, to) {
  const [[x, y], [toX, toY]] = [cells[from], cells[to]];
  return (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
}

/**
 * @param {Pick<BoardState, "layout" | "beers" | "turn"> & Partial<BoardState>} board
 * @param {number[]} standing Each team's space.
 * @param {Player[][]} teams
 */
export function streetMap(
  { layout, beers, turn, spills = [], steps_left = 0 },
  standing,
  teams = STAND_INS,
) {
  const { cells = [], spaces } = layout;
  const [right, bottom] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])));
  const point = (/** @type {number} */ space) => centre(cells[space]);
  const isHouse = (/** @type {number[]} */ [x, y]) =>
    x > 0 && x < right && y > 0 && y < bottom && !cells.some(([a, b]) => a === x && b === y);
  const here = standing[turn ?? 0];
  const choices =
    steps_left && exits(layout, here).length > 1 ? walks(layout, here, steps_left) : [];
  const streets = spaces.flatMap((_, from) => exits(layout, from).map((to) => [from, to]));
  const line = (/** @type {number[]} */ along) =>
    `M${along
      .map(point)
      .map(({ x, y }) => `${x} ${y}`)
      .join("L")}`;
  const arrows = streets.map(([from, to]) => {
    const transform = `${at(point(from))} rotate(${heading(layout, from, to)})`;
    const half = (CELL * Math.hypot(...cells[to].map((n, axis) => n - cells[from][axis]))) / 2;
    const forks = exits(layout, from).length > 1;
    return h("path.arrow", {
      class: forks && "forks",
      transform,
      d: `M${half - 3}-4.5l7 4.5-7 4.5z`,
    });
  });
  const sites = layout.sites.map((space, index) => {
    const [x, y] = cells[space];
    const house = BESIDE.map(([dx, dy]) => [x + dx, y + dy]).find(isHouse) ?? [x, y];
    return site(index + 1, beers.includes(index + 1), point(space), centre(house));
  });
  const [width, height] = [right * CELL + 2 * MARGIN, bottom * CELL + 2 * MARGIN];
  const table = { x: 2 - MARGIN, y: 2 - MARGIN, width: width - 4, height: height - 4, rx: 26 };
  const roads = streets.map(line).join("");
  return h(
    "svg.track.streets",
    { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, "aria-hidden": true },
    h("rect.town", table),
    h("path.kerb", { d: roads }),
    h("path.road", { d: roads }),
    h("path.route", { d: choices.map((walk) => line([here, ...walk])).join("") }),
    arrows,
    sites,
    spaces.map((space, index) =>
      h(
        "g",
        { transform: `${at(point(index))} scale(.86)` },
        choices.some((walk) => last(walk) === index) && h("circle.halo", { r: 21 }),
        coaster(space),
      ),
    ),
    h(
      "g",
      null,
      spills.map(([space, team]) =>
        h(`path.puddle.${faces.colour(teams[team][0])}`, {
          d: PUDDLE,
          transform: `${at(point(space))} translate(0 9)`,
        }),
      ),
    ),
    pawns(standing, teams, turn, point),
  );
}
