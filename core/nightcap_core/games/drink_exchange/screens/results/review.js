// Luck or skill: win chances, each seat's luck and trading, and the coach.

import { button, faces, h, ui, words } from "/web/js/kit.js";
import { ticks } from "../play/standings.js";
import { orderText, rollText } from "../text.js";
import { endings } from "./endings.js";

const NOTABLE_COINS = 5;
const SETTLED = 0.03;

/** @param {number} chance */
const percent = (chance) => Math.round(100 * chance);

/** @param {number} coins */
function amount(coins) {
  const whole = Math.round(coins);
  return h(
    "strong",
    { class: whole && (whole > 0 ? "up" : "down") },
    whole ? words.signed(whole) : "0",
  );
}

/** @param {ReviewContext} context */
export function review(context) {
  const { view, game, seat } = context;
  /** @type {ExchangeReview} */
  const found = context.review;
  const total = found.totals[seat];
  const { fault } = found.rounds[total.costliest_round - 1].seats[seat].coach;
  const rounds = found.rounds.map((round) => {
    const costliest = fault && round.round === total.costliest_round && "costliest";
    const mark = costliest || (round.round === total.best_round && "best");
    return h(
      "li.stack.review-row",
      null,
      h(
        "div.row",
        null,
        h("h3", null, round.hour),
        h("span.grow.small.soft.clip", null, game.reference.events[round.event].title),
        mark && h(`span.tag.${mark}`, null, words.capital(mark)),
      ),
      coaching(round, seat),
      h(
        "div.pair.review-actions",
        null,
        ui.link(
          ".button",
          `/n/${view.night}/replay?round=${round.round}&seat=${seat}`,
          "See the table",
        ),
        found.forkable && button("", () => context.fork(round.round), "Play from here"),
      ),
    );
  });
  return {
    night: [
      endings(game.reference, view),
      chances(game.reference, found, view.seats),
      luckOrSkill(game.reference, found, seat),
    ],
    seat: [
      ui.card(
        ".stack",
        "The coach says",
        h("p", null, total.verdict),
        found.forkable &&
          fault &&
          button(
            ".primary",
            () => context.fork(total.costliest_round),
            ui.icon("fork"),
            "Play on from the costliest order",
          ),
        h(
          "p.small.soft",
          null,
          "The coach is the learned Homie. It judges an order by its chance to win against strong rivals, from what this seat saw. The coins are what each order came to against the real ones.",
        ),
      ),
      ui.card("", "Hour by hour", h("ol.rows.hours", null, rounds)),
    ],
  };
}

/** @param {Rulebook} rules @param {ExchangeReview} found @param {Player[]} seats */
function chances(rules, { rounds, turning_point: turn }, seats) {
  const lines = seats.map(({ name, tail, colour }, seat) => ({
    name,
    tail,
    style: faces.colour({ colour }),
    values: [
      rounds[0].seats[seat].win_chance_before,
      ...rounds.map((round) => round.seats[seat].win_chance),
    ].map(percent),
  }));
  const rise = `${percent(turn.before)}% to ${percent(turn.after)}%`;
  return ui.lineChart({
    title: "Win chances",
    lead: `It turned at ${rules.hours[turn.round - 1]}, when ${faces.name(seats[turn.seat])} went from ${rise}.`,
    lines,
    ticks: ticks(rules),
    top: 100,
    unit: "%",
    span: { from: turn.round - 1, to: turn.round, label: "Turning point" },
  });
}

/** @param {Rulebook} rules @param {ExchangeReview} found @param {number} chosen */
function luckOrSkill(rules, { totals, seats }, chosen) {
  const widest = Math.max(
    1,
    ...totals.flatMap(({ luck, trading }) => [luck, trading].map(Math.abs)),
  );
  const cell = (/** @type {number} */ coins) =>
    h(
      "td",
      null,
      amount(coins),
      h("span.meter.signed", {
        class: coins < 0 ? "down" : "up",
        style: `--part: ${coins / widest}`,
      }),
    );
  const rows = totals.map(({ worth, trading }, seat) =>
    h(
      "tr",
      { class: seat === chosen && "chosen" },
      h(
        "th",
        { scope: "row" },
        h("span.row", null, faces.avatar(seats[seat]), faces.nameTag("", seats[seat])),
      ),
      cell(trading),
      // From the rounded trading, so that the row adds up.
      cell(worth - rules.start_coins - Math.round(trading)),
      h("td", null, h("strong", null, worth)),
    ),
  );
  return ui.card(
    ".stack",
    "Luck or skill?",
    ui.table(".figures.of-coins", ["Trading", "Luck", "Worth"], rows),
    h(
      "p.small.soft",
      null,
      `Everyone began with ${rules.start_coins}. Trading is what the orders would bring on average, over every way that the dice could fall. Luck is the rest.`,
    ),
  );
}

/** It goes by the chance to win, and must explain coins that say otherwise. @param {RoundReview["seats"][number]} own @param {boolean} agrees */
function remark({ coach, trading, win_chance_before: chance }, agrees) {
  const gained = words.counted(percent(coach.chance_gain), "point");
  if (coach.fault) return `The coach's order adds ${gained} to the chance of winning.`;
  const coins = Math.round(coach.trading) - Math.round(trading);
  if (Math.abs(coins) < NOTABLE_COINS) {
    if (coach.as_good.length > 0) return "Several orders were about as good.";
    return !agrees && "Both orders were about as good.";
  }
  const why =
    Math.min(chance, 1 - chance) < SETTLED
      ? `the night was as good as ${chance < SETTLED ? "lost" : "won"} either way`
      : "on what this seat knew, it was not clearly likelier to win";
  const made = `The coach's order made ${Math.abs(coins)} coins ${coins > 0 ? "more" : "less"}`;
  return `${made}, ${coins > 0 ? "but" : "and"} ${why}.`;
}

/** One seat's order beside the coach's. @param {RoundReview} round @param {number} seat */
export function coaching(round, seat) {
  const { order, coach, autopilot, trading, worth, worth_before } = round.seats[seat];
  const agrees = orderText(order) === orderText(coach.order);
  const note = remark(round.seats[seat], agrees);
  /** @param {string} who @param {string} what @param {number} [coins] */
  const row = (who, what, coins) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, who),
      h("td", null, words.capital(what)),
      h("td", null, coins !== undefined && amount(coins)),
    );
  return h(
    "table.coaching",
    null,
    note && h("caption", { class: coach.fault && "fault" }, note),
    h(
      "tbody",
      null,
      row(autopilot ? "Autopilot" : "Order", orderText(order), trading),
      row("Coach", agrees ? "the same" : orderText(coach.order), coach.trading),
      coach.fault && coach.as_good.map((other) => row("Or", orderText(other))),
      row("Luck", round.rolls.map(rollText).join("; "), worth - worth_before - Math.round(trading)),
    ),
  );
}
