// What the finale, the recap and its picture say, so that all three say the same.

import { isolated } from "../lib/letters.js";
import { percent } from "../pages/replay/chances.js";
import { counted, listed } from "../ui/parts.js";
import { named } from "../ui/players.js";

const MOST_NAMES = 4;
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "full" });

/** @type {Record<string, IconName>} */
const SIGNS = {
  comeback: "rising",
  streak: "crown",
  sharpest: "cap",
  luckiest: "dice",
  unluckiest: "rain",
  liar: "ear",
  artist: "picture",
};

/** @param {EveningAward} award */
export const signOf = ({ kind }) => SIGNS[kind] ?? "smile";

/** @param {Player[]} players */
export function names(players) {
  if (players.length <= MOST_NAMES) return listed(players.map(named));
  return listed([...players.slice(0, 2).map(named), `${players.length - 2} more`]);
}

/** @param {Recap} recap */
export const dayOf = ({ began_at }) => DAY.format(began_at);

/** @param {Recap} recap */
export function extent({ games, standings: { length } }) {
  const people = length > 1 ? `, ${length} people` : "";
  return `${counted(games.length, "game")}${people}`;
}

/** Nobody is champion without a point. @param {Recap} recap */
export const championsOf = ({ standings }) =>
  standings.filter(({ place, points }) => place === 1 && points > 0);

/** @param {Recap} recap */
export function championLine(recap) {
  const champions = championsOf(recap);
  if (champions.length > 1) return `${names(champions)} share the title`;
  if (champions.length) return `${named(champions[0])} is the champion`;
  return recap.games.some(({ winners }) => winners.length)
    ? "The Homies have the evening"
    : "No champion tonight";
}

/** @param {Evening["standings"][number]} standing */
export const tally = ({ points, wins }) =>
  `${counted(points, "point")}${wins ? `, ${counted(wins, "win")}` : ""}`;

/** @param {RecapGame} game */
export const winnersOf = ({ seats, winners }) => winners.map((seat) => seats[seat]);

/** @param {RecapGame} game */
export function result(game) {
  const { winners, seats } = game;
  if (!winners.length) return "Ended early, with no winner";
  if (winners.length === seats.length && seats.length > 1) return "The whole table won";
  const homies = winnersOf(game).every(({ homie }) => homie);
  const kind = winners.length > 1 ? "The Homies " : "The Homie ";
  return `${homies ? kind : ""}${names(winnersOf(game))} won`;
}

/** @param {RecapGame} game */
export const turnOf = ({ story }) => story?.moments[story.turn ?? -1];

/** With its long names cut short, as in every other sentence. @param {Moment} moment @param {Player[]} seats */
export const captionOf = ({ caption }, seats) =>
  seats
    .filter((player) => !named(player).includes(player.name))
    .reduce((text, player) => text.split(player.name).join(named(player)), caption);

/** @param {Moment} moment @param {Player[]} seats */
export function swingLine({ round, seat, before, after, cause }, seats) {
  const moved = `${after > before ? "rose" : "fell"} from ${percent(before)} to ${percent(after)}`;
  const why = cause === "luck" ? "mostly by luck" : "mostly by the players' choices";
  return `${round ? `Round ${round}: ` : ""}${named(seats[seat])}'s chance to win ${moved}, ${why}.`;
}

/** Its question, or what a drawing shows. @param {Recap} recap @param {Favourite} favourite */
export const aboutOf = ({ games }, { game, exhibit }) =>
  exhibit.about
    .map((part) => (typeof part === "number" ? named(games[game].seats[part]) : part))
    .join("");

/** @param {Favourite} favourite */
export const quoteOf = ({ exhibit }) => `“${isolated(exhibit.text)}”`;

/** @param {Recap} recap @param {Favourite} favourite */
export function creditOf({ games }, { game, exhibit: { seats, fans, feat, text } }) {
  const [by, won] = [seats, fans].map((some) => names(some.map((one) => games[game].seats[one])));
  if (feat === "fooled") return `${by} fooled ${won}.`;
  const made = `${by} ${text ? "wrote" : "drew"} it`;
  return feat === "voted" ? `${made}, and ${won} voted for it.` : `${made}, and ${won} got it.`;
}
