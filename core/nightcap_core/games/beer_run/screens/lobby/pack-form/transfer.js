// A pack's ways in and out: from a file, to a file, and into the night.

import { markUnused } from "../unused-pack.js";
import { cardProblems, packProblem } from "./problems.js";
import { toml } from "./toml.js";

/** @typedef {import("./draft.js").Draft} Draft */

const MAX_KILOBYTES = 256;

let url = "";

/** @param {Session} session @param {Blob} file */
export async function read(session, file) {
  if (file.size > MAX_KILOBYTES * 1024) throw new Error(`A pack has ${MAX_KILOBYTES} KB at most.`);
  return session.readPack(file, { preview: "true" });
}

/** Under another type, a phone adds ".txt" to its name. @param {Pack} pack */
export const fileOf = (pack) => new Blob([toml(pack)], { type: "application/toml" });

/** @param {Draft} draft */
export function save({ pack }) {
  URL.revokeObjectURL(url);
  url = URL.createObjectURL(fileOf(pack));
  const name = pack.name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "pack";
  Object.assign(document.createElement("a"), { href: url, download: `${name}.toml` }).click();
}

/** @param {Session} session */
export const takesQuestions = ({ view }) => !view.rules.endsWith("/1");

/** Leaves out unfinished cards, and resolves to whether the night took the rest. @param {Draft} draft */
export async function use(draft) {
  draft.dropBlanks();
  const { session, pack } = draft;
  if (!draft.isEmpty && packProblem(draft)) {
    markUnused(session, `This night lacks your latest changes. ${packProblem(draft)}`);
    return false;
  }
  const problems = cardProblems(draft);
  pack.card = pack.card.filter((_, at) => !problems.card[at]);
  pack.drunk = pack.drunk.filter((_, at) => !problems.drunk[at]);
  if (!takesQuestions(session)) pack.question = [];
  const isEmpty = !(pack.card.length || pack.drunk.length || pack.question.length);
  const taken = await session.send({
    type: "set_options",
    options: { pack: isEmpty ? null : pack },
  });
  const first = [...problems.card, ...problems.drunk].find(Boolean);
  if (taken)
    markUnused(session, first ? `Your pack lacks a card that is not finished. ${first}` : "");
  return taken;
}
