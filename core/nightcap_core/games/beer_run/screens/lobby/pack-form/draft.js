// The pack that the host is writing. Views carry only a pack's name, so this browser keeps it.

import { device, questions } from "/web/js/kit.js";
import { CHANGED, keyOf, markUnused, QUESTION_GAMES } from "../unused-pack.js";

// Text that is copied from a chat often brings these along, and the server refuses them.
const INVISIBLE = /[\u202a-\u202e\u2066-\u2069\p{Cs}]/gu;

/** @param {string} text */
export const tidy = (text) =>
  text
    .replace(INVISIBLE, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();

/** @param {string} text */
export const linesOf = (text) => text.split("\n").map(tidy).filter(Boolean);

/** @returns {TypedPack} */
const blank = () => ({ name: "", card: [], drunk: [], question: [] });

/** @returns {TypedPack} */
function stored() {
  try {
    // The first release kept each game's questions as one text.
    const { questions: texts = {}, ...typed } = JSON.parse(device.load("pack"));
    const question = Object.entries(texts).flatMap(([game, lines]) =>
      linesOf(lines).map((text) => ({ game, text })),
    );
    return { ...blank(), question, ...typed };
  } catch {
    return blank();
  }
}

export class Draft {
  typed = stored();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** The limits of a part's fields. @param {"Pack" | "PackCard" | "DrunkCard" | "Question"} part @returns {Schema} */
  limits(part) {
    return this.session.game.options_schema.$defs[part].properties;
  }

  /** @returns {Pack} */
  get pack() {
    const { name, card, drunk, question } = this.typed;
    return {
      name: tidy(name) || this.limits("Pack").name.default,
      card: card.map((one) => ({ ...one, title: tidy(one.title), rules: linesOf(one.rules) })),
      drunk: drunk.map((one) => ({ ...one, title: tidy(one.title), text: tidy(one.text) })),
      question,
    };
  }

  get isEmpty() {
    const { card, drunk, question } = this.pack;
    return !(card.length || drunk.length || question.length);
  }

  /** @template {object} T @param {T} part Of `typed`. @param {Partial<T>} changes */
  change(part, changes) {
    Object.assign(part, changes);
    device.save("pack", JSON.stringify(this.typed));
    markUnused(this.session, CHANGED);
  }

  clear() {
    for (const game of QUESTION_GAMES) questions.forget(keyOf(game));
    this.change(this.typed, blank());
  }

  /** Cards that were begun, and left without a word. */
  dropBlanks() {
    const { card, drunk } = this.typed;
    this.typed.card = card.filter((one) => tidy(one.title + one.rules));
    this.typed.drunk = drunk.filter((one) => tidy(one.title + one.text));
  }

  /** Leaves out what it has already. @param {Pack} pack */
  add({ name, card, drunk, question }) {
    const [{ typed }, own] = [this, this.pack];
    const added = without(question, own.question);
    // The dialog then begins with the pack's, and not with what was typed there.
    for (const { game } of added) questions.forget(keyOf(game));
    const cards = without(card, own.card).map((one) => ({ ...one, rules: one.rules.join("\n") }));
    this.change(typed, {
      name: typed.name || name,
      card: [...typed.card, ...cards],
      drunk: [...typed.drunk, ...without(drunk, own.drunk)],
      question: [...typed.question, ...added],
    });
  }
}

/** @template {object} T @param {T[]} cards @param {T[]} others */
function without(cards, others) {
  const spelled = (/** @type {T} */ card) =>
    JSON.stringify(
      Object.entries(card)
        .filter(([, value]) => value && value.length !== 0)
        .sort(),
    );
  const known = new Set(others.map(spelled));
  return cards.filter((card) => !known.has(spelled(card)));
}
