// Keeping the books at a real table: the card, the paper orders and the dice are typed in.
// Each is shown once more before it is sent.

import { button, faces, h, redraw, ui, words } from "/web/js/kit.js";
import { eventArt } from "../art.js";
import { orderForm } from "../play/order-form.js";
import { waiting } from "../play/turns.js";
import { effectText, orderText, rollText } from "../text.js";
import { DICE, Slip } from "./entries.js";

/** @typedef {import("../play/turns.js").Turn} Turn */

/** @param {Session} session @param {import("./entries.js").Entries} entries @returns {() => Turn} */
export function books(session, entries) {
  /** @type {Rulebook} */
  const rules = session.game.reference;
  let typed = entries.of(session.view.table.round);
  /** @type {Slip | undefined} */
  let slip;

  /** @param {() => unknown} change */
  const then = (change) => () => {
    change();
    entries.keep();
    redraw();
  };

  /** Books what is typed for the open step. Resolves to whether all of it was taken. */
  async function book() {
    /** @type {ExchangeView} */
    const { table, prompts } = session.view;
    const own = entries.of(table.round);
    const { card: event, slips, pips } = own;
    for (const { seat, kind, key } of table.step === "order" ? prompts : prompts.slice(0, 1)) {
      const parts = {
        card: { event },
        order: { units: slips[seat] ?? {} },
        dice: { first: pips.slice(0, DICE.length), second: pips.slice(DICE.length) },
      };
      if (!(await session.send({ type: kind, ...parts[/** @type {Entry} */ (kind)] }, key)))
        return false;
    }
    then(() => (own.again = own.again?.filter((what) => what !== table.step)))();
    return true;
  }

  function wasBooked() {
    const { table, prompts } = session.view;
    return prompts.length > 0 && entries.of(table.round).again?.includes(table.step);
  }

  async function bookTheRest() {
    while (wasBooked() && (await book()));
  }

  /** @param {Prompt} prompt @returns {Content} */
  function card({ choices = [] }) {
    const event = typed.card;
    if (event) {
      return h(
        "div.stack",
        { key: "confirm" },
        h("h2", null, rules.events[event].title),
        h("p.soft", null, effectText(rules, event)),
        h(
          "div.pair",
          null,
          button(
            "",
            then(() => (typed.card = "")),
            "Another card",
          ),
          h("button.primary", { "data-focus": true, onclick: book }, "That's the card"),
        ),
      );
    }
    const cards = choices.map((choice) => {
      const id = String(choice.event);
      return button(
        "",
        then(() => (typed.card = id)),
        eventArt(id),
        rules.events[id].title,
      );
    });
    return h(
      "div.stack",
      { key: "cards" },
      h("h2", { "data-focus": true }, "Turn up a card. Which is it?"),
      h("div.deck", null, cards),
    );
  }

  /** @param {ExchangeView} view @returns {Turn} */
  function orders(view) {
    const next = view.prompts.find(({ seat }) => !typed.entered.includes(seat));
    if (!next) return { dock: review(view), eyes: [], layout: "with-slips" };
    const { seat, key } = next;
    if (slip?.id !== key) slip = new Slip(entries, view.table, next);
    const draft = slip;
    const name = faces.name(view.seats[seat]);
    const form = orderForm(draft, {
      label: "Next",
      submit: then(() => typed.entered.push(seat)),
      blocked:
        draft.cost > draft.holdings.coins
          ? `${name} can't pay for that. Type in the sale that pays for it, or buy less.`
          : undefined,
    });
    const dock = h(
      "div",
      { key: "slip" },
      h("h2.clip", { "aria-live": "polite" }, `${name}'s slip`),
      form,
    );
    return { dock, seat, eyes: [], draft, order: draft.units };
  }

  /** @param {ExchangeView} view */
  function review(view) {
    const unitsOf = (/** @type {number} */ seat) => typed.slips[seat] ?? {};
    const rows = view.prompts.map(({ seat }) =>
      h(
        "li.spread",
        null,
        h("span.grow", null, `${faces.name(view.seats[seat])}: ${orderText(unitsOf(seat))}`),
        h(
          "button.quiet",
          {
            "aria-label": `Change ${view.seats[seat].name}'s order`,
            onclick: then(() => typed.entered.splice(typed.entered.indexOf(seat), 1)),
          },
          "Change",
        ),
      ),
    );
    return h(
      "div.stack",
      { key: "review" },
      h("h2", null, "Do these match the slips?"),
      h("ul.slips", null, rows),
      h("button.primary.large", { "data-focus": true, onclick: book }, "Book the orders"),
    );
  }

  function dice() {
    const { pips } = typed;
    // A die that is being changed is a 0.
    const next = [...pips, 0].indexOf(0);
    const rolls = [pips.slice(0, 3), pips.slice(3)].map((faces, number) => {
      const [drink, direction, amount] = faces.map((face) => rules.dice[face - 1]);
      const meaning =
        drink &&
        direction &&
        amount &&
        words.capital(
          rollText({ ...drink, direction: direction.direction, amount: amount.amount }),
        );
      const slots = DICE.map((die, at) => {
        const onclick = then(() => (pips[3 * number + at] = 0));
        const props = { onclick, "aria-label": `Change the ${die} die of roll ${number + 1}` };
        return faces[at] ? h("button.typed-die", props, ui.die(faces[at])) : h("span.slot");
      });
      return h(
        "div",
        null,
        h("div.row", null, slots),
        h("p.small.soft", null, meaning ?? `Roll ${number + 1}`),
      );
    });
    const keys = [1, 2, 3, 4, 5, 6].map((face) =>
      h(
        "button",
        { "aria-label": `${face}`, "data-repeats": true, onclick: then(() => (pips[next] = face)) },
        ui.die(face),
      ),
    );
    const done = next === 2 * DICE.length;
    return h(
      "div.stack",
      { key: "dice" },
      h(
        "div.spread",
        null,
        h(
          "h2",
          { "aria-live": "polite", "data-focus": !done },
          done ? "Do these match the dice?" : `Roll ${next < 3 ? 1 : 2}: the ${DICE[next % 3]} die`,
        ),
        button(
          ".quiet",
          then(() => pips.pop()),
          ui.icon("back"),
          "Undo",
        ),
      ),
      h("div.pair.rolls", null, rolls),
      done
        ? h(
            "button.primary.large",
            {
              "data-focus": true,
              onclick: book,
            },
            "Book the dice",
          )
        : h("div.dice-keys", null, keys),
    );
  }

  /** @param {Prompt} prompt */
  const lastLook = ({ key }) =>
    h(
      "div.stack",
      { key: "close" },
      h("h2", { "data-focus": true }, "Are the books right?"),
      h("p.soft", null, "Once they are closed, nothing can be taken back."),
      button(".primary.large", () => session.send({ type: "close_books" }, key), "Close the books"),
    );

  /** @returns {Turn} */
  function step() {
    /** @type {ExchangeView} */
    const view = session.view;
    typed = entries.of(view.table.round);
    const [prompt] = view.prompts;
    if (!prompt) return waiting(view);
    if (prompt.kind === "order") return orders(view);
    if (prompt.kind === "dice") return { dock: dice(), eyes: [] };
    if (prompt.kind === "close") return { dock: lastLook(prompt), eyes: [] };
    return { dock: card(prompt), eyes: [], layout: typed.card ? undefined : "with-deck" };
  }

  return () => {
    const turn = step();
    const rest = button("", bookTheRest, ui.icon("again"), "Book this and the rest as before");
    return wasBooked() ? { ...turn, dock: h("div.stack", null, turn.dock, rest) } : turn;
  };
}

/** @param {Game} game */
export const bookkeeping = (game) =>
  h(
    "section.card.stack",
    null,
    h("h2", null, "This device keeps the books"),
    h(
      "p.soft",
      null,
      "You need the event cards, three ordinary dice, and paper for the orders. Add the players in the order in which they sit.",
    ),
    ui.link(".button", `/print?rules=${game.rules}`, ui.icon("print"), "Print the cards and rules"),
  );
