// Teams' faces, mugs, coins and the signs on spaces and items.

import { faces, h, scenes, ui } from "/web/js/kit.js";

export const TEAMS = 4;

const SWORDS = "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3";
const SWAP = "M4 8h15l-4-4M20 16H5l4 4";

/** Line art on a 24 by 24 grid, by space and by item. @type {Record<string, string>} */
export const SIGNS = {
  start: "M7 21V4M7 5h12l-3 4 3 4H7",
  blue: "M12 7v10M7 12h10",
  red: "M7 12h10",
  shop: "M5 8h14l1 12H4zM9 11V7a3 3 0 016 0v4",
  item: "M4 8h16v4H4zM6 12v8h12v-8M12 8v12M12 8C7 8 7 2 10 4zM12 8c5 0 5-6 2-4z",
  drunk:
    "M12 12a1.5 1.5 0 013 0 3.5 3.5 0 01-7 0 5.5 5.5 0 0111 0 7.5 7.5 0 01-15 0c0-3 1.5-6 4-7.5",
  swap_a: SWAP,
  swap_b: SWAP,
  coin: "M6 12h12l-2 9H8zM9 4a2 2 0 100 4 2 2 0 000-4M15.5 3a2 2 0 100 4 2 2 0 000-4",
  battle: SWORDS,
  showdown: SWORDS,
  double: "M3 10h11v11H3zM10 10V3h11v11h-7M6.5 13.5h.01M10.5 17.5h.01M16 7.5h.01",
  loaded_die: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3M8 12l3 3 5-6",
  stool_swap: "M6 4h12v4H6zM9 8L6 21M15 8l3 13M7.5 15h9",
  sticky_fingers: "M8 13V6M11.5 11V3.5M15 11V5M18.5 8v7a6 6 0 01-11 3.5L4 13",
  moving_day: "M2 6h12v11H2zM14 10h5l3 4v3h-8M7 17v2.5M17 17v2.5",
  taxi: "M3 18v-5l3-6h12l3 6v5zM3 13h18M10 7V4h4v3M6 18v2M18 18v2",
  tip_jar: "M7 3h10v3H7zM8 6C4 9 5 21 7 21h10c2 0 3-12-1-15M12 11a3 3 0 100 6 3 3 0 000-6",
  happy_hour: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l4 2",
  spilled_pint: "M3 7l11-3 2 8-12 1zM19 10v2M10 19c0-3 12-3 12 0s-12 3-12 0",
  way: "M3 12h17M13 5l7 7-7 7",
  wins: "M7 4h10v6a5 5 0 01-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  points: "M12 3l2.7 5.8 6.3.8-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.8z",
  distance: "M3 19c8 0 2-7 9-7s1-7 9-7M18 2l3 3-3 3",
  cup: "M6 4h12l-2 17H8zM6.5 9h11",
};

/** @param {string} name */
export const sign = (name) => ui.lineArt(SIGNS[name]);

/** A full mug around the origin, about 30 across. */
export const mug = () =>
  h(
    "g.stein",
    null,
    h("path.handle", { d: "M7-4h4a3 3 0 013 3v5a3 3 0 01-3 3H7" }),
    h("path.ale", { d: "M-10-8H8v19a3 3 0 01-3 3H-7a3 3 0 01-3-3z" }),
    h("path.ribs", { d: "M-5.5 0v9M-1 0v9M3.5 0v9" }),
    h("path.foam", {
      d: "M-10-4a4 4 0 01-1-7.5 5 5 0 018-2 5 5 0 018 1 4.3 4.3 0 012 8.3c-3 0-4-1-6 0v3a2 2 0 01-4 0v-3z",
    }),
  );

/** @param {Content} drawing */
const framed = (drawing, half = 14) =>
  h(
    "svg.piece",
    { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": true },
    drawing,
  );

/** @param {Score} score */
export const scoreArt = (score) =>
  score === "beers" ? framed(mug(), 16) : score === "coins" ? scenes.coin() : sign(score);

/** In a large party, each person is a team of one. @param {Pick<View, "options">} view */
export const isParty = (view) => "style" in view.options;

/** Four teams of one, for "How it works". @type {Player[][]} */
export const STAND_INS = ["Cat", "Owl", "Fox", "Frog"].map((name, colour) => [
  { name, homie: null, face: name.toLowerCase(), colour },
]);

/** It works in the lobby too, which has no table yet. @param {Pick<View, "options" | "seats">} view @param {number} team */
export const members = (view, team) =>
  isParty(view) ? [view.seats[team]] : view.seats.filter((_, seat) => seat % TEAMS === team);

/** A team is the faces of its players. @param {View} view @param {number} team */
export function token(view, team) {
  const heads = members(view, team).map(faces.avatar);
  return heads.length > 1 ? h("span.duo", null, heads) : heads[0];
}
