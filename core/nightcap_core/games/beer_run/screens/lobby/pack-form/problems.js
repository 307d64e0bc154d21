// What keeps a draft from being a pack, in a host's words. Each is empty if all is well.

import { words } from "/web/js/kit.js";
import { linesOf, tidy } from "./draft.js";
import { toml } from "./toml.js";

/** @typedef {import("./draft.js").Draft} Draft */

const MAX_CHARACTERS = 100_000;

/** @param {string} what @param {string} text @param {Schema} limit */
export function tooLong(what, text, { maxLength }) {
  const over = [...tidy(text)].length - maxLength;
  return over > 0
    ? `${what} is ${words.counted(over, "character")} over the limit of ${maxLength}.`
    : "";
}

/** @param {string} text @param {Schema} limit For each line. */
function longLine(text, limit) {
  const problem = (/** @type {string} */ line, /** @type {number} */ at) =>
    tooLong(`Line ${at + 1}, “${[...tidy(line)].slice(0, 20).join("")}…”,`, line, limit);
  return text.split("\n").map(problem).find(Boolean) ?? "";
}

/** @param {string} holder @param {number} count @param {string} noun @param {Schema} limit */
const tooMany = (holder, count, noun, { maxItems }) =>
  count > maxItems ? `${holder} holds ${maxItems} ${noun} at most, and this one has ${count}.` : "";

/** @param {Draft} draft @param {string} rules */
export function rulesProblem(draft, rules) {
  const limit = draft.limits("PackCard").rules;
  return tooMany("A card", linesOf(rules).length, "rules", limit) || longLine(rules, limit.items);
}

/** @param {Draft} draft @param {PackCard<string>} card */
export function tableProblem(draft, { title, rules, piles }) {
  if (!tidy(title)) return "It needs a title.";
  if (!tidy(rules)) return "It needs rules.";
  if (!piles.length) return "It needs at least one pile.";
  return tooLong("The title", title, draft.limits("PackCard").title) || rulesProblem(draft, rules);
}

/** @param {Draft} draft @param {DrunkCard} card */
export function drunkProblem(draft, { title, text }) {
  const limits = draft.limits("DrunkCard");
  if (!tidy(title)) return "It needs a title.";
  if (!tidy(text)) return "It needs a text.";
  return tooLong("The title", title, limits.title) || tooLong("The text", text, limits.text);
}

/** For each card, with its title. @param {Draft} draft */
export function cardProblems(draft) {
  const named = (/** @type {string} */ title, /** @type {string} */ problem) =>
    problem && `${words.isolated(tidy(title) || "A card")}: ${problem}`;
  return {
    card: draft.typed.card.map((one) => named(one.title, tableProblem(draft, one))),
    drunk: draft.typed.drunk.map((one) => named(one.title, drunkProblem(draft, one))),
  };
}

/** Of the whole, apart from those of its cards. @param {Draft} draft */
export function packProblem(draft) {
  const [{ name, card, drunk, question }, limits] = [draft.typed, draft.limits("Pack")];
  if (draft.isEmpty) return "Add a card or a question first.";
  return (
    tooLong("The pack's name", name, limits.name) ||
    tooMany("A pack", card.length, "table cards", limits.card) ||
    tooMany("A pack", drunk.length, "drunk cards", limits.drunk) ||
    tooMany("A pack", question.length, "questions", limits.question) ||
    question
      .map(({ text }) => tooLong("A question", text, draft.limits("Question").text))
      .find(Boolean) ||
    tooLong("The pack", toml(draft.pack), { maxLength: MAX_CHARACTERS })
  );
}
