// Orders, cards and beats in plain words.

import { faces, words } from "/web/js/kit.js";
import { entries } from "./rounds.js";

/** @param {number} units @param {Drink} drink */
export const unitsText = (units, drink) =>
  `${units} ${units === 1 ? drink.replace(/s$/, "") : drink}`;

/** @param {Units} units */
export function orderText(units) {
  const side = (/** @type {string} */ verb, /** @type {number} */ sign) => {
    const parts = entries(units).filter(([, count]) => count * sign > 0);
    return parts.length
      ? [`${verb} ${parts.map(([drink, count]) => unitsText(count * sign, drink)).join(", ")}`]
      : [];
  };
  return [...side("sell", -1), ...side("buy", 1)].join("; ") || "sit out";
}

/** @param {Rulebook} rules @param {string} event @returns {{text: string, drink?: Drink}[]} */
export function effects(rules, event) {
  const { moves, halves } = rules.events[event];
  const all = entries(moves);
  if (halves) return [{ text: "All prices halve" }];
  if (all.length === rules.drinks.length)
    return [{ text: `All drinks ${words.signed(all[0][1])}` }];
  return all.map(([drink, move]) => ({
    text: `${words.capital(drink)} ${words.signed(move)}`,
    drink,
  }));
}

/** @param {Rulebook} rules @param {string} event */
export const effectText = (rules, event) =>
  effects(rules, event)
    .map(({ text }) => text)
    .join(", ");

/** @param {Roll} roll */
export const rollText = ({ drink, direction, amount }) =>
  `${drink === "all" ? "all drinks" : drink}${direction === "pour_out" ? ", pour-out" : ` ${direction}`} ${amount}`;

/**
 * @param {Rulebook} rules
 * @param {MarketMove} beat
 * @param {Player[]} players
 * @param {number} [you]
 * @returns {{heading: string, lines: string[]}}
 */
export function told(rules, beat, players, you) {
  const { stage, round } = beat;
  const who = (/** @type {number} */ seat) => (seat === you ? "You" : faces.name(players[seat]));
  const yoursFirst = players
    .map((_, seat) => seat)
    .sort((a, b) => Number(b === you) - Number(a === you));
  if (!stage) {
    const line = (/** @type {number} */ seat) =>
      `${who(seat)}: ${orderText(round.orders[seat])}${round.autopilot.includes(seat) ? " (autopilot)" : ""}`;
    return { heading: "The orders are in", lines: yoursFirst.map(line) };
  }
  if (stage.type === "demand_moved")
    return { heading: "Demand moves the prices", lines: demand(beat, stage) };
  if (stage.type === "trades_filled") {
    const lines = yoursFirst.flatMap((seat) => fills(beat, stage, seat, who(seat), seat === you));
    return {
      heading: "Trades fill at the new prices",
      lines: lines.length ? lines : ["Every order was filled."],
    };
  }
  const heading = stage.roll ? `Dice: ${rollText(stage.roll)}` : rules.events[round.event].title;
  const paid = yoursFirst.flatMap((seat) => {
    const coins = stage.payouts?.[seat];
    return coins ? [`${who(seat)} ${words.signed(coins)}`] : [];
  });
  const lines = [...moves(rules, beat, stage), ...limits(rules, beat, stage)];
  return { heading, lines: paid.length ? [...lines, `Coins paid: ${paid.join(", ")}`] : lines };
}

/** What the glasses do not show. @param {Rulebook} rules @param {MarketMove} beat @param {number} [you] @returns {string[]} */
export function ownLines(rules, beat, you) {
  const { stage } = beat;
  if (stage?.type === "trades_filled")
    return you === undefined ? [] : fills(beat, stage, you, "You", true);
  return [
    stage?.sold_out?.length ? `Every unit is sold for ${rules.sold_out_pays}.` : [],
    stage?.spilled?.length ? "Every unit is lost." : [],
  ].flat();
}

/** @param {MarketMove} beat @param {Stage} stage */
function demand({ before, after }, stage) {
  const lines = entries(stage.excess ?? {})
    .filter(([drink]) => after.prices[drink] !== before.prices[drink])
    .map(([drink, excess]) => {
      const why =
        excess > 0 ? `${excess} more bought than sold` : `${-excess} more sold than bought`;
      return `${words.capital(drink)} ${before.prices[drink]} → ${after.prices[drink]}: ${why}`;
    });
  return lines.length ? lines : ["No price moves."];
}

/** Your own trades, and others' that fell short. @param {MarketMove} beat @param {Stage} stage @param {number} seat @param {string} who @param {boolean} yours */
function fills({ round }, stage, seat, who, yours) {
  return entries(round.orders[seat]).flatMap(([drink, wanted]) => {
    const got = stage.fills?.[seat][drink] ?? 0;
    const price = stage.prices[drink];
    if (got !== wanted)
      return [`${who} could pay for only ${got} of ${unitsText(wanted, drink)} at ${price}`];
    return yours
      ? [`${who} ${got > 0 ? "bought" : "sold"} ${unitsText(Math.abs(got), drink)} at ${price}`]
      : [];
  });
}

/** @param {Rulebook} rules @param {MarketMove} beat @param {Stage} stage */
function moves(rules, { before, after }, stage) {
  const { roll, poured = [], sold_out = [], spilled = [] } = stage;
  if (roll?.direction === "pour_out") {
    return poured.length
      ? [
          `Each unit of ${words.listed(poured)} pays its holder ${words.counted(roll.amount, "coin")}.`,
        ]
      : [`Nothing is paid on a price under ${rules.pour_out_from}.`];
  }
  const moved = rules.drinks
    .filter(
      (drink) =>
        after.prices[drink] !== before.prices[drink] && ![...sold_out, ...spilled].includes(drink),
    )
    .map((drink) => `${words.capital(drink)} ${before.prices[drink]} → ${after.prices[drink]}`);
  const doubled =
    roll &&
    rules.drinks.filter(
      (drink) => rules.dice_reach[drink] > 1 && [drink, "all"].includes(roll.drink),
    );
  return [
    moved.join(", "),
    doubled?.length ? `Dice move ${words.listed(doubled)} twice as far.` : "",
  ].filter(Boolean);
}

/** @param {Rulebook} rules @param {MarketMove} beat @param {Stage} stage */
function limits(rules, { before }, { sold_out = [], spilled = [], prices }) {
  return [
    ...sold_out.map(
      (drink) =>
        `${words.capital(drink)} sold out! It went from ${before.prices[drink]} to ${rules.sold_out_at} or more, so every unit is sold for ${rules.sold_out_pays}, and it reopens at ${prices[drink]}.`,
    ),
    ...spilled.map(
      (drink) =>
        `${words.capital(drink)} spilled! It went from ${before.prices[drink]} to 0 or less, so every unit is lost, and it reopens at ${prices[drink]}.`,
    ),
  ];
}

/** What no person typed in at a real table, if anything. @param {ExchangeTable} table @param {number} [round] Without it, the whole night. */
export function madeUp({ made_up = [] }, round) {
  const marks = made_up.filter((mark) => !round || mark.round === round);
  const parts = Object.entries({ card: "card", dice: "dice" }).flatMap(([what, name]) => {
    const { length } = marks.filter((mark) => mark.what === what);
    return length
      ? [round ? `the ${name}` : `the ${name} of ${words.counted(length, "round")}`]
      : [];
  });
  return parts.length ? `The autopilot made up ${words.listed(parts)}.` : "";
}
