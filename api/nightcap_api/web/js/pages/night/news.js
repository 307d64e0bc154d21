// Comings and goings, told from what differs between two views.

import { listed } from "../../ui/parts.js";
import { named } from "../../ui/players.js";

const MOST_NAMES = 3;
// In a crowd, some phone always falls asleep or wakes up.
const CROWD = 12;

/** @param {Player[]} players @param {string} one What one of them does. @param {string} several */
function sentence(players, one, several) {
  const who = players.length > MOST_NAMES ? `${players.length} people` : listed(players.map(named));
  return players.length ? [`${who} ${players.length > 1 ? several : one}.`] : [];
}

/** @param {View} before @param {View} view */
export function news(before, view) {
  const people = (/** @type {View} */ { seats }) => seats.filter(({ homie }) => !homie);
  const others = (/** @type {View} */ { seats, yours }) =>
    seats.filter(({ homie }, seat) => !homie && !yours.includes(seat));
  const find = (/** @type {View} */ then, /** @type {Player} */ { name }) =>
    people(then).find((one) => one.name === name);
  const joined = others(view).filter((one) => !find(before, one));
  const left = others(before).filter((one) => !find(view, one));
  // Once a game is over, people put their phones away.
  const watched = people(view).length > CROWD || view.phase === "over" ? [] : others(view);
  const gone = watched.filter((one) => one.away && find(before, one)?.away === false);
  const back = watched.filter((one) => !one.away && find(before, one)?.away);
  const playsOn = view.phase === "playing" ? ", and a Homie plays on" : "";
  const told = [
    ...sentence(joined, "has joined", "have joined"),
    ...sentence(left, `has left${playsOn}`, `have left${playsOn}`),
    ...sentence(gone, "seems to be gone", "seem to be gone"),
    ...sentence(back, "is back", "are back"),
    ...newHost(before, view),
  ];
  return { text: told.join(" "), arrivals: joined.length };
}

/** @param {View} before @param {View} view */
function newHost(before, view) {
  const [old, host] = [before, view].map((one) => one.seats[one.host ?? -1]);
  if (!host || host.name === old?.name) return [];
  return [view.hosting ? "You are the host now." : `${named(host)} is the host now.`];
}
