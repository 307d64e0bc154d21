// The pack's questions, which the shell's dialog takes one game at a time.

import { questions } from "/web/js/kit.js";
import { keyOf, QUESTION_GAMES } from "../unused-pack.js";
import { fileOf, use } from "./transfer.js";

/** Those that this night deals. @param {Session} session @returns {MinigameCard[]} */
export const questionGames = ({ game }) =>
  QUESTION_GAMES.flatMap((id) =>
    game.reference.cards.filter((/** @type {MinigameCard} */ card) => card.id === id),
  );

/** A pack's file may hold only the words for a gap, so the server says how each is asked. @param {Session} session @param {Pack["question"]} question */
async function asList(session, question) {
  const file = fileOf({ name: "", card: [], drunk: [], question });
  const { preview } = await session.readPack(file, { preview: "true" });
  return preview.questions.map(({ text }) => text).join("\n");
}

/**
 * @param {import("./draft.js").Draft} draft @param {MinigameCard} card
 * @param {Pick<OwnQuestions, "back" | "file">} [more]
 */
export async function editQuestions(draft, { id, title }, more) {
  const { session } = draft;
  const own = draft.typed.question.filter(({ game }) => game === id);
  const text = own.length && !questions.kept(keyOf(id)).text ? await asList(session, own) : "";
  /** @param {Pack | null} pack */
  function take(pack) {
    const others = draft.typed.question.filter(({ game }) => game !== id);
    const read = (pack?.question ?? []).filter(({ game }) => game === id);
    draft.change(draft.typed, { question: [...others, ...read] });
    return use(draft);
  }
  const inUse = Boolean(session.view.options.pack) && own.length > 0;
  const wanted = { key: keyOf(id), card: id, title: `Questions for ${title}`, text, inUse };
  await questions.open(session, { ...wanted, use: take, ...more });
}
