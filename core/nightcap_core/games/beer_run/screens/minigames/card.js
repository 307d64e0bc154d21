// A minigame's card.

import { button, dialogs, h, redraw, scenes, ui, words } from "/web/js/kit.js";
import { isParty, sign } from "../art.js";
import { does, occasion, SUPPLIES } from "../text.js";
import { isKnown } from "./reading.js";

const FORMS = { phone: "On phones", table: "At the table" };
const MOST_WORDS = 20;
// What a TV's card has for letters. A pack's rules can be far longer than ours.
const ROOM_REM2 = 1400;

/** The card whose rules someone has put on the TV. */
let onTheTv = "";

/** @param {string} card @param {Content[]} label */
function toggle(card, ...label) {
  function show() {
    onTheTv = card;
    redraw();
  }
  return button(".quiet.slim.in-full", show, label);
}

/** @param {MinigameCard} card */
const needs = ({ supplies }) =>
  supplies.length > 0 &&
  h(
    "p.needs",
    null,
    `You need ${words.listed(supplies.map((one) => SUPPLIES[one].toLowerCase().replace(/^\d+ /, "")))}.`,
  );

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
        form === "table" && needs(card),
      ),
    ),
  );
}

/** A pack's card has no sentence of its own, so it opens with its rule about winning or losing. @param {string[]} lines */
export function ownOpening(lines) {
  const all = lines.flatMap((line) => line.match(/.+?(?:[.!?](?= )|[。！？]|$)/g) ?? []);
  const parts = (all.find((one) => /\b(win(s|ner)?|lose[sr])\b/i.test(one)) ?? all[0] ?? "")
    .trim()
    .split(" ");
  return parts.slice(0, MOST_WORDS).join(" ") + (parts.length > MOST_WORDS ? "…" : "");
}

/** @param {Session} session @param {Minigame} minigame @param {("phone" | "table")[]} forms */
function opening(session, { card, players, step }, forms) {
  const { view } = session;
  const crowd = isParty(view);
  const lesson = scenes.lesson(view.rules, { card: card.id, sides: players, crowd });
  const onPhones = forms.includes("phone");
  const sentence = onPhones ? lesson?.sentence : lesson?.at_the_table;
  const example = onPhones && !isKnown(view, card) && lesson?.example;
  const tv = session.screen === "tv";
  const list = () => rules(card, forms, crowd);
  const all = tv
    ? toggle(card.id, ui.icon("help"), "The rules")
    : button(
        ".quiet.slim.in-full",
        () => dialogs.open(card.title, list),
        ui.icon("help"),
        "The rules",
      );
  // Those who play in the room have nothing else to do with their phones than to read it out.
  const inFull = step === "table" && !tv;
  return [
    h("p.how-to-win", null, lesson && (sentence || ownOpening(onPhones ? card.phone : card.table))),
    example && scenes.example(example, view),
    inFull ? list() : !onPhones && needs(card),
    !inFull && !(onPhones && tv) && all,
  ];
}

/** @param {RunView} view @param {Minigame} minigame @param {Session} [session] A replay has none, and shows the rules. */
export function cardView(view, minigame, session) {
  const { card, step, random, sitting_out = [] } = minigame;
  const forms = step === "phone" || step === "table" ? [step] : minigame.forms;
  const drinks = card.water && view.options.drinks !== "off" && step !== "phone";
  if (session?.screen === "tv" && onTheTv === card.id && !forms.includes("phone")) {
    const size = Math.min(Math.sqrt(ROOM_REM2 / card.table.join("").length), 2.1);
    const list = h("div", { style: `font-size: ${size}rem` }, rules(card, forms, isParty(view)));
    return h(
      "section.playcard.taught.for-the-room",
      null,
      list,
      toggle("", `Back to ${card.title}`),
    );
  }
  const taught = () =>
    session ? opening(session, minigame, forms) : rules(card, forms, isParty(view));
  return h(
    "section.playcard",
    { key: card.id, class: session && "taught" },
    h("p.kind", null, occasion(minigame), random && " · Random card"),
    h("h2", null, card.title),
    sitting_out.length > 0 && h("p.needs", null, `${does(view, sitting_out, "sit")} this one out.`),
    step === "correction"
      ? h("p", null, "The result was taken back. The host reports it again.")
      : taught(),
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
