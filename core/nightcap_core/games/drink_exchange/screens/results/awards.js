// The night's awards, from its history.

import { faces, last, words } from "/web/js/kit.js";
import { closings, entries, momentsOf } from "../rounds.js";
import { rollText, unitsText } from "../text.js";

/** @typedef {Omit<Award, "who"> & {seat: number, size: number}} Claim */

/** @param {Holdings[]} seats @param {number} seat */
export const placeOf = (seats, seat) =>
  1 + seats.filter(({ worth }) => worth > seats[seat].worth).length;

/** @param {Rulebook} rules @param {ExchangeView} view @returns {Award[]} */
export function awards(rules, { table, seats }) {
  const rounds = momentsOf(rules, table);
  const claims = [
    rounds.flatMap((beats) => trades(rules, beats)),
    rounds.flat().flatMap((beat) => losses(rules, beat)),
    climbs(rules, closings(rules, table)),
  ];
  return claims.flatMap((all) => {
    const top = [...all].sort((a, b) => b.size - a.size)[0];
    return top && top.size > 0 ? [{ ...top, who: faces.name(seats[top.seat]) }] : [];
  });
}

/** Each trade, by what it had earned or saved when its round ended. @param {Rulebook} rules @param {MarketMove[]} beats @returns {Claim[]} */
function trades(rules, beats) {
  const [{ index, round }] = beats;
  const at = round.stages.findIndex(({ fills }) => fills);
  const { fills = [], prices } = round.stages[at];
  return fills.flatMap((units, seat) =>
    entries(units).map(([drink, count]) => {
      const size = count * (yieldOf(rules, round.stages.slice(at + 1), drink) - prices[drink]);
      const [did, got] = count > 0 ? ["Bought", "made"] : ["Sold", "saved"];
      const feat = `${did} ${unitsText(Math.abs(count), drink)} at ${hourOf(rules, index)}, and ${got} ${size}`;
      return { title: "Best trade", sign: /** @type {const} */ ("coins"), seat, size, feat };
    }),
  );
}

/** What one unit comes to over these stages. @param {Rulebook} rules @param {Stage[]} stages @param {Drink} drink */
function yieldOf(rules, stages, drink) {
  let paid = 0;
  for (const { poured, sold_out, spilled, roll } of stages) {
    if (roll && poured?.includes(drink)) paid += roll.amount;
    if (sold_out?.includes(drink)) return paid + rules.sold_out_pays;
    if (spilled?.includes(drink)) return paid;
  }
  return paid + last(stages).prices[drink];
}

/** @param {Rulebook} rules @param {MarketMove} beat @returns {Claim[]} */
function losses(rules, { index, stage, before, after }) {
  const roll = stage?.roll;
  if (!roll) return [];
  return after.seats.map(({ worth }, seat) => {
    const size = before.seats[seat].worth - worth;
    const feat = `Lost ${size} to “${rollText(roll)}” at ${hourOf(rules, index)}`;
    return { title: "Unluckiest", sign: "rain", seat, size, feat };
  });
}

/** The most places gained, and then the most worth made up on the leader. @param {Rulebook} rules @param {Books[]} frames @returns {Claim[]} */
function climbs(rules, frames) {
  const end = last(frames).seats;
  return frames.slice(1).flatMap(({ seats }, index) =>
    seats.map(({ worth }, seat) => {
      const [from, to] = [placeOf(seats, seat), placeOf(end, seat)];
      const behind = 1 - worth / Math.max(...seats.map((one) => one.worth), 1);
      const feat = `From ${words.ordinal(from)} at ${hourOf(rules, index)} to ${words.ordinal(to)}`;
      const size = from > to ? from - to + behind : 0;
      return { title: "Comeback", sign: /** @type {const} */ ("rising"), seat, size, feat };
    }),
  );
}

/** @param {Rulebook} rules @param {number} index */
const hourOf = (rules, index) => rules.hours[index].toLowerCase();
