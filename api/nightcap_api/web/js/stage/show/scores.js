// How the sides stand.

/** The best first. @param {Pick<Act, "sides" | "scene" | "places">} act @returns {Standing[]} */
export function standingsOf({ sides, scene, places = [] }) {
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

/** Whether the tally holds scores, and not a script's marks. @param {Act} act */
export const isScored = ({ scoredIn, scene: { tally } }) =>
  scoredIn === undefined
    ? tally.length > 0 && tally.every(([, score]) => /^-?[\d.]+$/.test(score))
    : scoredIn !== null;

/** The sides that wear the crown. While most are level at the top, none does. @param {Act} act */
export function leadersOf(act) {
  const all = standingsOf(act);
  const first = all.filter(({ place }) => place === 1);
  if (act.places?.length) return first;
  if (!isScored(act))
    return all.filter(({ seats }) => seats.some((seat) => act.scene.ahead?.includes(seat)));
  return 2 * first.length <= all.length ? first : [];
}

/** The first few, among which the viewer's own side always is. @param {Standing[]} all @param {number[]} yours @param {number} most */
export function topAndOwn(all, yours, most) {
  const own = all.findIndex(({ seats }) => seats.includes(yours[0]));
  return own < most ? all.slice(0, most) : [...all.slice(0, most - 1), all[own]];
}

/** By seat, how its side's score has changed. @param {Pick<Scene, "tally">} before @param {Scene} after @returns {Map<number, number>} */
export function gainsOf(before, after) {
  const old = new Map(before.tally);
  const gains = after.tally.map(([seat, score]) => {
    const gain = Number(score) - Number(old.get(seat));
    return /** @type {[number, number]} */ ([seat, Number(gain.toFixed(2))]);
  });
  return new Map(gains.filter(([, gain]) => gain));
}

/** @param {string} score */
export const scoreText = (score) => score.replace(/^-/, "−");
