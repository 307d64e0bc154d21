// Taking back an entry at a real table. The log keeps it, followed by its rubbing out.

import { button, dialogs, faces, h, ui, words } from "/web/js/kit.js";
import { orderText, rollText } from "../text.js";

const NAMES = { card: "card", order: "orders", dice: "dice" };

/** @typedef {import("./entries.js").Entries} Entries */

/** @param {Session} session @param {Entries} entries */
export const takeBackButton = (session, entries) =>
  session.view.hosting &&
  session.view.phase === "playing" &&
  ui.iconButton("again", "Take an entry back", () =>
    dialogs.open("Take back", () => choices(session, entries)),
  );

/** Oldest first. @param {Rulebook} rules @param {ExchangeView} view @returns {[round: number, what: Entry, text: string][]} */
function booked(rules, { table, seats, waiting }) {
  /** @type {[number, Entry, string][]} */
  const all = [];
  table.history.forEach(({ event, orders, stages }, index) => {
    const slips = orders.map((units, seat) => `${faces.name(seats[seat])}: ${orderText(units)}`);
    const rolls = stages.flatMap(({ roll }) => (roll ? words.capital(rollText(roll)) : []));
    all.push(
      [index + 1, "card", rules.events[event].title],
      [index + 1, "order", slips.join(" · ")],
      [index + 1, "dice", rolls.join(" · ")],
    );
  });
  if (table.step === "over" || !table.event) return all;
  all.push([table.round, "card", rules.events[table.event].title]);
  const ordered = table.step === "dice" || waiting.length < seats.length;
  return ordered ? [...all, [table.round, "order", "The slips just booked"]] : all;
}

/** @param {Session} session @param {Entries} entries */
function choices(session, entries) {
  /** @type {Rulebook} */
  const rules = session.game.reference;
  const newest = booked(rules, session.view).reverse();
  if (!newest.length) return h("p.soft", null, "Nothing has been booked yet.");
  return newest.map(([round, what, text], later) => {
    const name = `${NAMES[what]} of ${rules.hours[round - 1]}`;
    const why = later
      ? "You can then put it right, and book all that came after it again with one tap."
      : "You can then put it right.";
    function rubOut() {
      /** @type {[number, Entry][]} */
      const since = newest.slice(0, later).map(([at, entry]) => [at, entry]);
      entries.recall(rules, session.view.table.history, since);
      session.send({ type: "rub_out", round, what });
    }
    return button(
      ".choice",
      () => dialogs.confirm(`Take back the ${name}?`, why, "Take it back", rubOut),
      h("strong", null, `The ${name}`),
      h("span.small.soft", null, text),
    );
  });
}
