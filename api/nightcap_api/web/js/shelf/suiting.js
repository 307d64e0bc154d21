// Which games suit the people who are here, and the order that follows from that.

import { call } from "../api/requests.js";

const PICKS = 6;
const USUAL_TABLE = 4;
const NO_GROUP = "More games";

/**
 * `people` is unknown on the home page until someone says. `played` has the ids of tonight's games.
 * @typedef {{people?: number, orMore?: boolean, played?: string[], devices?: number}} Company
 */

/** @returns {Promise<{games: GameInfo[], broken: string[]}>} */
export const installedGames = () => call("/v1/games?brief=true");

/** @param {Player[]} seats */
export const peopleAt = (seats) => seats.filter(({ homie }) => !homie).length;

/** Homies can take the other seats. @param {Omit<GameInfo, "screens">} game */
export const fewestPeople = (game) => (game.people_only ? game.min_seats : 1);

/**
 * Why it can't be played now. Where people are missing, its lobby can still wait for them.
 * @param {GameInfo} game @param {Company} company @returns {{why: string, barred: boolean} | undefined}
 */
export function obstacle(game, { people, devices = 1 }) {
  if (people === undefined) return undefined;
  if (people > game.max_seats) return { why: `For ${game.max_seats} at most`, barred: true };
  if (game.listing.one_device && devices > 1) return { why: "For one device", barred: true };
  const missing = fewestPeople(game) - people;
  if (missing <= 0) return undefined;
  return { why: `Needs ${missing} more ${missing > 1 ? "people" : "person"}`, barred: false };
}

/** The lower, the better it suits. @param {GameInfo} game @param {Company} company */
function misfit({ id, listing: { best }, people_only, min_seats }, company) {
  const { people = USUAL_TABLE, played = [] } = company;
  const atItsBest = best && best[0] <= people && people <= best[1];
  const needsHomies = people > 1 && people < min_seats;
  // A game that only people can play makes the most of having them here.
  const fit = atItsBest ? -Number(people_only) : 2 + Number(needsHomies);
  return fit + 5 * played.filter((one) => one === id).length;
}

/** Each game once: the picks, the rest by their groups, and those that can't be played. @param {GameInfo[]} games @param {Company} company */
export function arranged(games, company) {
  const playable = games.filter((game) => !obstacle(game, company));
  const picks = playable
    .filter(({ listing }) => !listing.one_device)
    .sort((one, other) => misfit(one, company) - misfit(other, company))
    .slice(0, PICKS);
  const rest = playable.filter((game) => !picks.includes(game));
  const groupOf = (/** @type {GameInfo} */ game) => game.listing.group ?? NO_GROUP;
  const groups = [...new Set(games.map(groupOf))].map((title) => ({
    title,
    games: rest.filter((game) => groupOf(game) === title),
  }));
  return { picks, groups, unfit: games.filter((game) => !playable.includes(game)) };
}

/**
 * Any game that needs no Homie and is new tonight, as far as there are such.
 * @param {GameInfo[]} games @param {Company} company @param {string} [besides] The present one.
 * @returns {GameInfo | undefined}
 */
export function surprise(games, company, besides) {
  const { people = USUAL_TABLE, played = [] } = company;
  /** @type {((game: GameInfo) => boolean)[]} */
  const wishes = [
    ({ id }) => id !== besides,
    ({ id }) => !played.includes(id),
    ({ min_seats }) => people === 1 || people >= min_seats,
  ];
  const pool = wishes.reduce(
    (left, wish) => (left.some(wish) ? left.filter(wish) : left),
    games.filter((game) => !obstacle(game, company) && !game.listing.one_device),
  );
  return pool[Math.floor(Math.random() * pool.length)];
}
