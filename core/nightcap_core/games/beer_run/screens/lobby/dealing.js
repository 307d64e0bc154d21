// Which cards can come up at a table as it sits in the lobby. rules/piles.py is what decides.

import { TEAMS } from "../art.js";

/** Empty if it can. @param {MinigameCard} card @param {{homie: string | null}[]} seats @param {Record<string, any>} options @param {number} [peopleFrom] */
export function whyNotDealt(card, seats, options, peopleFrom = Infinity) {
  const people = seats.flatMap(({ homie }, seat) => (homie ? [] : [seat]));
  const manned = new Set(people.map((seat) => seat % TEAMS)).size;
  const party = "style" in options;
  const piles = card.piles.filter((pile) => options.piles?.includes(pile) ?? true);
  // Two teams of people can meet in a duel, whoever else is at the table.
  const homies = party
    ? people.length < seats.length
    : manned < (piles.includes("one-vs-one") ? 2 : TEAMS);
  if (!party && !piles.length) return "Not in the chosen piles";
  if (!party && card.complex && !options.complex) return "Complex cards are off";
  if (card.people_only && homies && people.length < peopleFrom)
    return peopleFrom < Infinity ? `Needs ${peopleFrom} people` : "Not with a Homie";
  if (card.phone.length) return "";
  if (options.remote) return "Not in remote play";
  if (homies) return "Not with a Homie";
  const missing = card.supplies.filter((one) => !(options.supplies?.includes(one) ?? true));
  return missing.length ? `Needs ${missing.join(" and ")}` : "";
}
