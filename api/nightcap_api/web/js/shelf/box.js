// What a game's box shows: its picture, its players and its minutes.

import { h } from "../dom.js";
import { letters } from "../lib/letters.js";
import { icon } from "../ui/icons.js";
import { unseen } from "../ui/parts.js";
import { fewestPeople } from "./suiting.js";

/** @typedef {Omit<GameInfo, "screens">} Listed */

/** @param {Listed} game */
export const pictureOf = (game) =>
  game.picture ? h("img.box-art", { src: game.picture, alt: "" }) : coaster(game);

/** For a game without a picture: its initials on a beer mat, in a colour of its own. @param {Listed} game */
function coaster({ id, title }) {
  const hue = [...id].reduce((sum, one) => (sum * 31 + one.charCodeAt(0)) % 359, 7);
  const initials = title.split(/\s+/, 2).map((word) => letters(word)[0]?.toUpperCase());
  const [dark, light] = [`hsl(${hue}, 42%, 27%)`, `hsl(${hue}, 42%, 37%)`];
  const ring = { cx: 60, cy: 40, fill: "#f7ead3" };
  return h(
    "svg.box-art.coaster",
    { viewBox: "0 0 120 80", "aria-hidden": true, translate: "no" },
    h("path", { d: "M0 0h120v80H0z", fill: dark }),
    h("circle", { cx: 60, cy: 40, r: 46, fill: light }),
    h("circle", { ...ring, r: 30, stroke: "#241407", "stroke-width": 2 }),
    h("circle", {
      ...ring,
      r: 25,
      stroke: light,
      "stroke-width": 2.5,
      "stroke-dasharray": "4 2.54",
    }),
    h("text", { x: 60, y: 48, fill: dark }, initials),
  );
}

/** Such as "1–8 players, 5 min". @param {Listed} game */
export function factsOf(game) {
  const [fewest, most] = [fewestPeople(game), game.max_seats];
  const { minutes } = game.listing;
  return h(
    "span.facts",
    null,
    h(
      "span",
      null,
      icon("people"),
      fewest === most ? most : `${fewest}–${most}`,
      unseen(most > 1 ? " players " : " player "),
    ),
    minutes && h("span", null, `${minutes} min`),
  );
}
