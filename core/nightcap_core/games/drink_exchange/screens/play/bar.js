// The bar itself: the hour, the chalkboard, the tip and the five glasses.

import { faces, h, ui, words } from "/web/js/kit.js";
import { eventArt, glass } from "../art.js";
import { effects, effectText } from "../text.js";

const SHORT_QUEUE = 3;

/** @param {Rulebook} rules @param {number} round From 1. */
export function clock(rules, round) {
  const pips = rules.hours.map((_, index) =>
    h("span", { class: index < round - 1 ? "past" : index < round && "now" }),
  );
  return h(
    "div.clock",
    null,
    h("h1", null, rules.hours[round - 1], ui.unseen(`, round ${round} of ${rules.hours.length}`)),
    h("div.pips", { "aria-hidden": true }, pips),
  );
}

/** @param {Rulebook} rules @param {string | null} event @param {boolean} [lit] While it takes effect. */
export function chalkboard(rules, event, lit) {
  const chips =
    event &&
    effects(rules, event).map(({ text, drink }) => h("span.effect", { class: drink }, text));
  return h(
    "section.chalkboard",
    { key: event ?? "", class: lit && "lit", "aria-label": "On the board" },
    event ? eventArt(event) : ui.icon("help"),
    h(
      "div",
      null,
      h("h2", null, event ? rules.events[event].title : "No card yet"),
      h("p", null, chips),
    ),
  );
}

/** @param {Rulebook} rules @param {ExchangeView} view @param {number[]} eyes Whose secrets show. */
export function whisper(rules, { table, seats }, eyes) {
  const holder = table.tip_holder;
  if (holder === null) return h("p.whisper", null, ui.icon("ear"), "Last round: there is no tip.");
  if (table.tip && eyes.includes(holder)) {
    const lead = eyes.length > 1 ? `${faces.name(seats[holder])}'s tip: ` : "Your tip: ";
    const next = h("strong", null, rules.events[table.tip].title);
    return h(
      "p.whisper.yours",
      null,
      ui.icon("ear"),
      h("span", null, lead, next, ` is next (${effectText(rules, table.tip)})`),
    );
  }
  const does = table.step ? "may peek at the next card" : "knows what comes next";
  return h(
    "p.whisper",
    null,
    ui.icon("ear"),
    h("span.clip", null, `${faces.name(seats[holder])} ${does}`),
  );
}

/**
 * @param {Rulebook} rules
 * @param {object} shown
 * @param {PerDrink} shown.prices
 * @param {PerDrink} [shown.was] The prices to compare with.
 * @param {PerDrink} [shown.stock]
 * @param {Units} [shown.order]
 * @param {Stage} [shown.stage]
 * @param {{drink: Drink, choose(drink: Drink): void}} [shown.picker]
 * @param {string} [shown.place]
 * @param {Crowd} [shown.crowd] Who stands at each glass, of the `players`.
 * @param {Player[]} [shown.players]
 * @param {Drink} [shown.rushed]
 */
export function glasses(rules, shown) {
  const { prices, was, stock, order, stage, picker, place = "bar", crowd, players = [] } = shown;
  const longest = Math.max(...rules.drinks.map((drink) => crowd?.[drink].length ?? 0));
  const isIdle = (/** @type {Drink} */ drink, /** @type {number} */ move) =>
    crowd && !crowd[drink].length && !move && !stamp(stage, drink);
  const columns = rules.drinks.map((drink) => {
    const mark = stamp(stage, drink);
    const reopened = mark && !stage?.poured?.includes(drink);
    const move = was && !reopened ? prices[drink] - was[drink] : 0;
    const units = order?.[drink];
    const chosen = (picker?.drink ?? shown.rushed) === drink;
    const parts = [
      picker &&
        h("input", {
          type: "radio",
          name: "drink",
          checked: chosen,
          "data-focus": chosen,
          onchange: () => picker.choose(drink),
        }),
      h(
        "span.vessel",
        null,
        glass(drink, prices[drink] / rules.sold_out_at, place),
        mark && h("span.stamp", { key: mark }, mark),
        units ? h("span.ticket", null, `${units > 0 ? "Buy" : "Sell"} ${Math.abs(units)}`) : null,
      ),
      h("span.name", null, words.capital(drink)),
      h(
        "span.price",
        null,
        ui.unseen("costs "),
        h("strong", null, prices[drink]),
        move !== 0 &&
          h(
            `span.move.${move > 0 ? "up" : "down"}`,
            { key: `${prices[drink]}` },
            words.signed(move),
          ),
      ),
      stock && h("span.held", { class: stock[drink] > 0 && "some" }, `Have ${stock[drink]}`),
      crowd && queue(crowd[drink], players),
    ];
    return h(
      `${picker ? "label.radio-box" : "div"}.drink.${drink}`,
      { class: (chosen && "chosen") || (stage && isIdle(drink, move) && "idle") },
      parts,
    );
  });
  return h(
    "div.glasses",
    {
      class: longest > SHORT_QUEUE && "thronged",
      role: picker ? "radiogroup" : "group",
      "aria-label": picker ? "The drink to trade" : "Prices",
    },
    columns,
  );
}

/** @param {Drinker[]} drinkers @param {Player[]} players */
const queue = (drinkers, players) =>
  h(
    "ul.queue",
    null,
    drinkers.map(({ seat, text, gain }, at) =>
      h(
        "li",
        { key: `${seat} ${text}`, style: `--turn: ${at}` },
        faces.avatar(players[seat]),
        ui.unseen(`${faces.name(players[seat])} `),
        h("span", { class: gain && (gain > 0 ? "up" : "down") }, text),
      ),
    ),
  );

/** @param {Stage | undefined} stage @param {Drink} drink */
function stamp(stage, drink) {
  if (stage?.sold_out?.includes(drink)) return "Sold out";
  if (stage?.spilled?.includes(drink)) return "Spilled";
  return stage?.poured?.includes(drink) ? "Pour-out" : "";
}
