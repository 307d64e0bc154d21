// Who plays with whom.

/** @type {Record<string, number>} */
const TEAM_COUNTS = { "two-teams": 2, "three-teams": 3, "four-teams": 4 };

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

/** The first line-up that takes so many. @param {Record<string, number[]>} sizes @param {number} players */
export const lineUpOf = (sizes, players) =>
  Object.keys(sizes).find((teams) => sizes[teams].includes(players)) ?? Object.keys(sizes)[0];

/** The sides that the server would make of a lobby. @param {string} teams @param {number} players */
export function sidesOf(teams, players) {
  if (teams === "one-against-all") return [[0], range(1, players)];
  const count = teams === "alone" ? players : (TEAM_COUNTS[teams] ?? Math.floor(players / 2));
  const edge = (/** @type {number} */ side) => Math.floor((players * side) / count);
  return range(0, count)
    .map((side) => range(edge(side), edge(side + 1)))
    .filter((seats) => seats.length);
}

/** By seat, as they would be at the start. @param {View} view @param {ScriptGame} game */
export function lobbySides({ seats, options }, { reference, homies_fill_in, min_seats }) {
  const all = range(0, Math.max(seats.length, homies_fill_in ? min_seats : 0));
  const sittingOut = all.filter((seat) => reference.people_only && seats[seat]?.homie);
  const playing = all.filter((seat) => !sittingOut.includes(seat));
  const teams = options.teams ?? lineUpOf(reference.teams, playing.length);
  const sides = sidesOf(teams, playing.length).map((side) => side.map((at) => playing[at]));
  return { sides, sittingOut };
}
