// Finished rounds, moment by moment. This only adds up what the server's history says.

/** @param {Rulebook} rules @param {(drink: Drink) => number} value */
export const perDrink = (rules, value) =>
  /** @type {PerDrink} */ (Object.fromEntries(rules.drinks.map((drink) => [drink, value(drink)])));

/** @param {Units} units */
export const entries = (units) =>
  /** @type {[Drink, number][]} */ (Object.entries(units).filter(([, count]) => count));

/** @param {Rulebook} rules @param {number} seats @returns {Books} */
export function opening(rules, seats) {
  const coins = rules.start_coins;
  return {
    prices: perDrink(rules, () => rules.start_price),
    seats: Array(seats).fill({ coins, worth: coins, stock: perDrink(rules, () => 0) }),
  };
}

/** @param {Rulebook} rules @param {ExchangeTable} table @returns {MarketMove[][]} By round. */
export function momentsOf(rules, table) {
  let frame = opening(rules, table.seats.length);
  return table.history.map((round, index) =>
    [undefined, ...round.stages].map((stage) => {
      const before = frame;
      if (stage) frame = after(rules, before, stage);
      return { index, round, stage, before, after: frame };
    }),
  );
}

/** The books at the opening, and after each round. @param {Rulebook} rules @param {ExchangeTable} table */
export const closings = (rules, table) => [
  opening(rules, table.seats.length),
  ...momentsOf(rules, table).map((beats) => beats[beats.length - 1].after),
];

/** @param {Rulebook} rules @param {Books} before @param {Stage} stage @returns {Books} */
function after(rules, before, stage) {
  const gone = [...(stage.sold_out ?? []), ...(stage.spilled ?? [])];
  const seats = before.seats.map(({ coins, stock }, seat) => ({
    coins: coins + (stage.payouts?.[seat] ?? 0),
    stock: perDrink(rules, (drink) =>
      gone.includes(drink) ? 0 : stock[drink] + (stage.fills?.[seat][drink] ?? 0),
    ),
    worth: stage.worth[seat],
  }));
  return { prices: stage.prices, seats };
}
