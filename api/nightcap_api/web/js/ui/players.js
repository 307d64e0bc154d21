// How a player is shown: their face, and their name in a list or in a sentence.

import { h } from "../dom.js";
import { isolated, letters } from "../lib/letters.js";
import { BOBBLE, faceOf, NIGHTCAP } from "./faces.js";

const NAME_IN_SENTENCE = 20;
// Names that share this many letters can look the same once they are cut short.
const SHARED_START = 5;
const TAIL = 3;
const HUES = 12;

/** Puts all that a view says of a player on that player, so every screen has it. @param {View} view @returns {View} */
export function withMarks(view) {
  const seats = view.seats.map((player, seat) => ({
    ...player,
    ...(view.vacated.includes(seat) && { name: `Homie for ${player.name}`, heldFor: player.name }),
    bot: view.bots.includes(seat),
    away: view.away.includes(seat),
    face: view.faces[seat],
    colour: view.colours[seat],
  }));
  return { ...view, seats: toldApart(seats) };
}

/** Gives each name that starts like another a `tail` that is never cut. @template {Player} P @param {P[]} players @returns {P[]} */
export function toldApart(players) {
  const names = players.map(({ name }) => letters(name));
  return players.map((player, seat) => {
    const own = names[seat];
    const alike = names.filter((other) => other !== own && other[0] === own[0]);
    const shared = alike.map((other) => [...own, ""].findIndex((one, at) => one !== other[at]));
    const from = Math.max(0, ...shared);
    return from < SHARED_START ? player : { ...player, tail: [from, from + TAIL] };
  });
}

/** A seat under its guest's name, also while a Homie holds it. @param {View} view @param {number} seat @returns {Player} */
export function seated({ seats }, seat) {
  const player = seats[seat];
  return player?.heldFor ? { ...player, name: player.heldFor, tail: undefined } : { ...player };
}

/** @param {Pick<Player, "name" | "tail">} player @param {number} most */
export function shortened({ name, tail }, most) {
  const all = letters(name);
  if (all.length <= most) return name;
  const end = tail && tail[1] >= most ? all.slice(...tail) : [];
  return `${all.slice(0, most - 1 - end.length).join("")}…${end.join("")}`;
}

/** For a sentence, which a long or right-to-left name must not upset. @param {Player} player */
export const named = (player) => isolated(shortened(player, NAME_IN_SENTENCE));

/** For a list, where it is cut to fit. @param {string} classes As for `h`. @param {Player} player */
export function nameTag(classes, { name, tail }) {
  if (!tail) return h(`bdi.clip${classes}`, { translate: "no" }, name);
  const parts = [[0, tail[0]], tail, [tail[1]]].map((span) => letters(name).slice(...span));
  const spans = parts.map((part) => h("span", null, part.join("")));
  return h(
    `bdi.told-apart${classes}`,
    { translate: "no", role: "group", "aria-label": name },
    spans,
  );
}

/** The class that sets `--hue` to a player's colour. @param {Pick<Player, "colour">} player */
export const colourOf = ({ colour = 0 }) => `hue-${colour % HUES}`;

/** @param {Player} player */
function features(player) {
  const parts = { ...faceOf(player), ...(player.homie && { nightcap: NIGHTCAP, bobble: BOBBLE }) };
  return Object.entries(parts).map(([part, d]) => h(`path.${part}`, { d }));
}

/** The face inside an SVG, 24 wide around the origin. @param {Player} player */
export const piece = (player) =>
  h(
    `g.avatar.${colourOf(player)}`,
    { transform: "translate(-12 -12)" },
    h("circle.ears", { cx: 12, cy: 12, r: 12 }),
    faceOf(player)
      ? features(player)
      : h("text.ink", { x: 12, y: 17, "font-size": 14, "text-anchor": "middle" }, initial(player)),
  );

/** @param {Player} player */
export function avatar(player) {
  return h(
    `span.avatar.${colourOf(player)}`,
    { "aria-hidden": true, translate: "no", class: player.away && "away" },
    faceOf(player) ? h("svg", { viewBox: "0 0 24 24" }, features(player)) : initial(player),
    player.bot && h("span.bot", null, "bot"),
  );
}

/** @param {Player} player */
export const initial = ({ name }) => letters(name)[0]?.toUpperCase() ?? "?";
