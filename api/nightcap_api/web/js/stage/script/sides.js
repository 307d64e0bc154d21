// Who plays with whom, and how the sides stand.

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

/** The best first. @param {ScriptTable} table @returns {Standing[]} */
export function standingsOf({ sides, scene, places }) {
  const tally = new Map(scene.tally);
  const all = sides.map((seats, side) => {
    const score = tally.get(seats[0]) ?? "";
    const out = seats.every((seat) => scene.out.includes(seat));
    return { side, seats, score, out, worth: out ? -Infinity : Number(score) || 0 };
  });
  return all
    .map(({ worth, ...one }) => {
      const place = places[one.seats[0]] ?? 1 + all.filter((other) => other.worth > worth).length;
      return { ...one, place };
    })
    .sort((a, b) => a.place - b.place || a.side - b.side);
}

/** The first few, among which the viewer's own side always is. @param {Standing[]} all @param {number[]} yours @param {number} most */
export function topAndOwn(all, yours, most) {
  const own = all.findIndex(({ seats }) => seats.includes(yours[0]));
  return own < most ? all.slice(0, most) : [...all.slice(0, most - 1), all[own]];
}

/** By seat, how its side's score has changed. @param {Scene} before @param {Scene} after @returns {Map<number, number>} */
export function gainsOf(before, after) {
  const old = new Map(before.tally);
  const gains = after.tally.map(([seat, score]) => {
    const gain = Number(score) - Number(old.get(seat));
    return /** @type {[number, number]} */ ([seat, Number(gain.toFixed(2))]);
  });
  return new Map(gains.filter(([, gain]) => gain));
}
