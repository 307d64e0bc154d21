// A minigame's card.

import { h, ui, words } from "/web/js/kit.js";
import { isParty, sign } from "../art.js";
import { occasion, SUPPLIES } from "../text.js";

const FORMS = { phone: "On phones", table: "At the table" };
// A pack's rules can be far longer than ours.
const WORDY = 600;

/** @param {MinigameCard} card @param {("phone" | "table")[]} forms @param {boolean} crowd */
export function rules(card, forms, crowd) {
  const lines = (/** @type {"phone" | "table"} */ form) => {
    if (crowd && form === "table" && card.crowd_table.length) return card.crowd_table;
    return crowd && (form === "phone" || !card.phone.length) ? card.crowd : card[form];
  };
  return h(
    "div.forms",
    { class: forms.length > 1 && "both" },
    forms.map((form) =>
      h(
        "div",
        null,
        h("h3", null, form === "phone" ? ui.icon("phone") : sign("cup"), FORMS[form]),
        h(
          "ol",
          null,
          lines(form).map((line) => h("li", null, line)),
        ),
        form === "table" &&
          card.supplies.length > 0 &&
          h(
            "p.needs",
            null,
            `You need ${words.listed(card.supplies.map((one) => SUPPLIES[one].toLowerCase().replace(/^\d+ /, "")))}.`,
          ),
      ),
    ),
  );
}

/** @param {RunView} view @param {Minigame} minigame */
export function cardView(view, minigame) {
  const { card, step, forms, random } = minigame;
  const drinks = card.water && view.options.drinks !== "off" && step !== "phone";
  return h(
    "section.playcard",
    { key: card.id, class: card.table.join("").length > WORDY && "wordy" },
    h("p.kind", null, occasion(minigame), random && " · Random card"),
    h("h2", null, card.title),
    step === "correction"
      ? h("p", null, "The result was taken back. The host reports it again.")
      : rules(card, step === "phone" || step === "table" ? [step] : forms, isParty(view)),
    drinks &&
      h(
        "p.needs",
        null,
        view.options.drinks === "soft"
          ? "Soft drinks may replace the water."
          : "Drinks may replace the water.",
      ),
  );
}
