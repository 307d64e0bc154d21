// A crowd's result: one tap a person, in finishing order. Names never move, so no tap goes astray.

import { button, device, faces, forms, h, redraw, ui, words } from "/web/js/kit.js";
import { mainButton } from "../board/controller.js";
import { FinishingOrder } from "./finishing-order.js";

const SEARCH_FROM = 13;
const ALPHABET = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

export class Placings {
  #order;
  #search = "";

  /** It outlasts a reload. A correction starts from the places that were taken back. @param {string} id @param {number[][]} [overturned] */
  constructor(id, overturned = []) {
    this.id = id;
    const [kept, groups] = device.load("places").split(" ");
    this.#order = new FinishingOrder(kept === id ? JSON.parse(groups) : overturned);
  }

  /** @param {number} seat */
  #tap(seat) {
    this.#order.tap(seat);
    this.#search = "";
    device.save("places", `${this.id} ${JSON.stringify(this.#order.groups)}`);
    redraw();
  }

  /** The next name can go before any that has a place. @param {string} label */
  #nextPlace(label) {
    const order = this.#order;
    const places = [...new Set([...order.groups.keys(), order.end])];
    return forms.select(
      label,
      places.map((at) => [`${at}`, `Next: ${words.ordinal(order.placeAt(at))}`]),
      `${order.next}`,
      (at) => (order.before = Number(at)),
    );
  }

  /** @param {RunView} view @param {Minigame} minigame */
  names(view, { card, step }) {
    const seats = view.seats
      .map(({ name }, seat) => ({ name, seat }))
      .filter(({ name }) => plain(name).includes(plain(this.#search)))
      .sort((a, b) => ALPHABET.compare(a.name, b.name));
    const buttons = seats.map(({ seat }) => {
      const place = this.#order.placeOf(seat);
      return h(
        "button",
        { key: seat, type: "button", "aria-pressed": place > 0, onclick: () => this.#tap(seat) },
        faces.nameTag("", view.seats[seat]),
        place > 0 && h("b", null, place),
      );
    });
    return h(
      "section.stack.placings",
      { key: "placings" },
      h("h2", null, `${card.title}: tap in finishing order`),
      step === "correction" &&
        h(
          "p.small.soft",
          null,
          "To move someone, tap their name, choose the place, and tap it again.",
        ),
      view.seats.length >= SEARCH_FROM &&
        forms.field("Find a name", this.#search, (typed) => (this.#search = typed), {
          type: "search",
        }),
      h("div.roster", null, buttons),
      !buttons.length && h("p.soft", null, "Nobody has that name."),
    );
  }

  /** @param {RunView} view @param {Minigame} minigame @param {Answer} answer */
  controls(view, { sides }, answer) {
    const order = this.#order;
    const { latest, tying } = order;
    const placed = order.groups.flat().length;
    const here = view.table.teams.filter((team) => team.presence !== "away").length;
    const rest = sides.flat().filter((seat) => !order.placeOf(seat)).length;
    const report = (/** @type {string} */ others) =>
      answer({ type: "report", places: order.groups, rest: others });
    const tie = () => {
      order.tying = !tying;
      redraw();
    };
    return [
      h(
        "div.spread.next-place",
        null,
        h(
          "div.grow",
          null,
          rest
            ? this.#nextPlace(`${placed} of ${Math.max(here, placed)} placed`)
            : h("strong", { role: "status" }, "All placed"),
        ),
        h(
          "button",
          { type: "button", "aria-pressed": tying, onclick: tie },
          tying && ui.icon("check"),
          "Tie",
        ),
        h(
          "button",
          {
            type: "button",
            "aria-disabled": !placed,
            onclick: () => latest !== undefined && this.#tap(latest),
          },
          "Undo",
        ),
      ),
      !placed
        ? h("p.small.soft.hint", null, "With Tie on, each name shares the place of the one before.")
        : rest
          ? h(
              "div.pair",
              null,
              button("", report("absent"), "The rest are absent"),
              button(".primary", report("level"), "The rest are level"),
            )
          : mainButton(report("level"), "Save the placings"),
    ];
  }
}
