// Everyone's worth, and the night's charts.

import { faces, h, ui, words } from "/web/js/kit.js";
import { entries } from "../rounds.js";
import { orderText, unitsText } from "../text.js";

/** Their standings then need a second row. @param {unknown[]} seats */
export const isFull = (seats) => seats.length > 4;

/**
 * In seat order, so that nobody has to look for themselves again.
 * @param {ExchangeView} view
 * @param {object} shown
 * @param {Holdings[]} shown.seats
 * @param {Holdings[]} [shown.was]
 * @param {boolean} [shown.ordering] Whether to say who has ordered and who holds the tip.
 * @param {ExchangeTable["your_orders"]} [shown.orders] Orders that may be shown.
 */
export function standings(view, { seats, was, ordering, orders = [] }) {
  const best = Math.max(...seats.map(({ worth }) => worth));
  const level = seats.every(({ worth }) => worth === best);
  const rows = seats.map((holdings, seat) => {
    const gain = was ? holdings.worth - was[seat].worth : 0;
    const order = orders.find((one) => one.seat === seat);
    const yours = view.yours.length === 1 && view.yours[0] === seat;
    const stock = entries(holdings.stock).map(([drink, units]) =>
      h(`span.stock.${drink}`, null, unitsText(units, drink)),
    );
    return h(
      `li.standing.${faces.colour(view.seats[seat])}`,
      { class: yours && "yours" },
      faces.avatar(view.seats[seat]),
      h(
        "span.who",
        null,
        faces.nameTag("", view.seats[seat]),
        yours && ui.unseen(" (you)"),
        view.bots.includes(seat) && badge("bot", "is a bot"),
        view.seats[seat].away && badge("away", "seems to be gone"),
        !level && holdings.worth === best && badge("crown", "leads"),
        ordering && seat === view.table.tip_holder && badge("ear", "holds the tip"),
      ),
      h(
        "span.worth",
        null,
        gain !== 0 && h(`span.move.${gain > 0 ? "up" : "down"}`, null, words.signed(gain)),
        ui.unseen("worth "),
        h("strong", null, holdings.worth),
      ),
      h(
        "span.purse",
        { class: stock.length > 3 && "full" },
        h("span", null, words.counted(holdings.coins, "coin")),
        stock,
        order && h("span.open-order", null, words.capital(orderText(order.units))),
      ),
      h("span.ready", null, ordering && readiness(view, seat)),
    );
  });
  return h(
    "section.standings",
    { "aria-label": "Standings", class: isFull(seats) && "many" },
    h("ol", null, rows),
  );
}

/** @param {ExchangeView} view @param {number} seat */
function readiness(view, seat) {
  if (view.table.step && view.table.step !== "order") return null;
  return view.waiting.includes(seat)
    ? badge("waiting", "is thinking")
    : badge("check", "has ordered");
}

/** @param {IconName} name @param {string} meaning */
const badge = (name, meaning) =>
  h(
    `span.badge.is-${name}`,
    { title: words.capital(meaning) },
    ui.icon(name),
    ui.unseen(` ${meaning} `),
  );

/** Coins and stock, where the standings are too small to hold them. @param {ExchangeView} view @param {Rulebook} rules @param {Holdings[]} seats */
export function ledger(view, rules, seats) {
  const heads = rules.drinks.map((drink) =>
    h(`th.${drink}`, { scope: "col" }, words.capital(drink)),
  );
  const rows = seats.map(({ coins, stock }, seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, faces.nameTag("", view.seats[seat])),
      h("td", null, coins),
      rules.drinks.map((drink) => h("td", null, stock[drink] || "–")),
    ),
  );
  return ui.card(
    ".ledger",
    "Who holds what",
    h(
      "table",
      null,
      h("thead", null, h("tr", null, h("td"), h("th", { scope: "col" }, "Coins"), heads)),
      h("tbody", null, rows),
    ),
  );
}

/** @param {Rulebook} rules */
export const ticks = (rules) => [
  ...rules.hours.map((hour) => hour.match(/\d+/)?.[0] ?? "12"),
  "End",
];

/** @param {Rulebook} rules @param {Books[]} frames @param {number} [cursor] */
export const priceChart = (rules, frames, cursor) =>
  ui.lineChart({
    title: "Prices, hour by hour",
    lines: rules.drinks.map((drink) => ({
      name: drink,
      style: drink,
      values: frames.map(({ prices }) => prices[drink]),
    })),
    ticks: ticks(rules),
    top: rules.sold_out_at,
    cursor,
  });

/** @param {Rulebook} rules @param {Books[]} frames @param {Player[]} players @param {number} [cursor] */
export function worthChart(rules, frames, players, cursor) {
  const lines = players.map((player, seat) => ({
    name: player.name,
    tail: player.tail,
    style: faces.colour(player),
    values: frames.map(({ seats }) => seats[seat].worth),
  }));
  const top = chartTop(lines);
  return ui.lineChart({ title: "Worth, hour by hour", lines, ticks: ticks(rules), top, cursor });
}

/** @param {{values: number[]}[]} lines */
export const chartTop = (lines) =>
  Math.ceil(Math.max(...lines.flatMap(({ values }) => values)) / 100) * 100;
