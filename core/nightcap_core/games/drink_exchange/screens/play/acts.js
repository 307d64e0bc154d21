// A finished round as a show: the rush on the drinks, what it did to the prices, the card and the dice.

import { words } from "/web/js/kit.js";
import { entries, perDrink } from "../rounds.js";
import { rollText } from "../text.js";

// From so many units on, buying is a rush.
const RUSH = 5;
const MS = { rush: 2600, prices: 2000, luck: 2400, limit: 3800 };

/** @param {Rulebook} rules @param {MarketMove[]} moments One round's. @returns {RevealAct[]} */
export function actsOf(rules, [orders, demand, trades, ...luck]) {
  const { round, before } = orders;
  const excess = entries(demand.stage?.excess ?? {}).sort(
    (a, b) => Math.abs(b[1]) - Math.abs(a[1]),
  );
  /** @param {Units[]} bySeat */
  const queues = (bySeat) =>
    standing(rules, before, (seat, drink) => {
      const units = bySeat[seat][drink] ?? 0;
      return units !== 0 && { text: `${units > 0 ? "buys" : "sells"} ${Math.abs(units)}` };
    });
  const prices = changes(rules, before, demand.after);
  const crowd = queues(trades.stage?.fills ?? []);
  const [most] = excess.filter(([, units]) => Math.abs(units) >= RUSH);
  const rush = { ...orders, moments: [orders], heading: rushText(round, most), ms: MS.rush };
  const filled = { ...trades, before, moments: [demand, trades], crowd, rushed: most?.[0] };
  return [
    ...(prices
      ? [
          { ...rush, crowd: queues(round.orders), rushed: most?.[0] },
          { ...filled, heading: prices, ms: MS.prices },
        ]
      : [{ ...rush, ...filled, moments: [orders, demand, trades] }]),
    ...luck.map((moment) => luckAct(rules, moment)),
  ];
}

/** @param {Round} round @param {[Drink, number] | undefined} most */
function rushText({ orders }, most) {
  if (!orders.some((units) => entries(units).length)) return "Nobody trades";
  if (!most) return "The orders are in";
  return most[1] > 0 ? `A rush on ${most[0]}!` : `A dash to sell ${most[0]}!`;
}

/** Such as "Beer up 3, wine down 1". @param {Rulebook} rules @param {Books} before @param {Books} after */
function changes(rules, before, after) {
  const moves = entries(perDrink(rules, (drink) => after.prices[drink] - before.prices[drink]));
  const texts = moves
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .slice(0, 2)
    .map(([drink, move]) => `${drink} ${move > 0 ? "up" : "down"} ${Math.abs(move)}`);
  return texts.length ? `That sends ${texts.join(" and ")}` : "";
}

/** The card or a roll, with what it did to each holder. @param {Rulebook} rules @param {MarketMove} moment @returns {RevealAct} */
function luckAct(rules, moment) {
  const { before, after, round } = moment;
  const { roll, sold_out = [], spilled = [], poured = [] } = moment.stage ?? {};
  /** @param {Drink} drink */
  function perUnit(drink) {
    if (poured.includes(drink)) return roll?.amount ?? 0;
    if (sold_out.includes(drink)) return rules.sold_out_pays - before.prices[drink];
    return (spilled.includes(drink) ? 0 : after.prices[drink]) - before.prices[drink];
  }
  const crowd = standing(rules, before, (seat, drink) => {
    const gain = before.seats[seat].stock[drink] * perUnit(drink);
    return gain !== 0 && { text: words.signed(gain), gain };
  });
  const limits = [
    sold_out.length > 0 && `${words.capital(words.listed(sold_out))} sold out!`,
    spilled.length > 0 && `${words.capital(words.listed(spilled))} spilled!`,
  ].filter(Boolean);
  const cause = roll ? `Dice: ${rollText(roll)}` : rules.events[round.event].title;
  const ms = limits.length ? MS.limit : MS.luck;
  return { ...moment, moments: [moment], heading: limits.join(" ") || cause, crowd, ms };
}

/** Who holds what, between the reveals. @param {Rulebook} rules @param {Books} books */
export const holders = (rules, books) =>
  standing(rules, books, (seat, drink) => {
    const units = books.seats[seat].stock[drink];
    return units > 0 && { text: `has ${units}` };
  });

/** @param {Rulebook} rules @param {Books} books @param {(seat: number, drink: Drink) => false | Omit<Drinker, "seat">} why @returns {Crowd} */
function standing({ drinks }, { seats }, why) {
  const at = (/** @type {Drink} */ drink) =>
    seats.flatMap((_, seat) => {
      const found = why(seat, drink);
      return found ? { seat, ...found } : [];
    });
  return /** @type {Crowd} */ (Object.fromEntries(drinks.map((drink) => [drink, at(drink)])));
}
