// The questions as players will get them, what is wrong by line, and what the reader has to ask.

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, counted, humanized, select, toggle, unseen } from "../../ui/parts.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

const MOST_REMARKS = 20;
const LINES = "lines";
/** @type {Record<string, string>} */
const ROLES = {
  "-": "Not used",
  text: "Question",
  answer: "Right answer",
  wrong: "Wrong answer",
  option: "Option",
  also: "Also right",
  decoys: "Decoy",
};

/** @param {string} role */
export const roleName = (role) => ROLES[role] ?? humanized(role);

/** @param {ShownQuestion} question */
export function questionCard({ text, answer, wrong, more }) {
  const details = Object.entries(more).filter(([name]) => name !== "game");
  const right = h("li.right", null, icon("check"), unseen("Right: "), h("bdi", null, answer));
  const others = wrong.map((one) => h("li", null, h("bdi", null, one)));
  return h(
    "li",
    { dir: /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(text) ? "rtl" : "ltr" },
    h("p", { dir: "auto" }, text),
    answer && h("ul.own-answers", null, right, others),
    details.map(([name, value]) =>
      h("p.small.soft", null, `${roleName(name)}: `, h("bdi", null, value)),
    ),
  );
}

/** @param {Sheet} sheet @param {number} line */
function goTo({ typed }, line) {
  const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(".own-text textarea"));
  const lines = typed.text.split("\n");
  const from = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  // A browser scrolls to the caret on focus, and not to a selection.
  box.setSelectionRange(from, from);
  box.blur();
  box.focus();
  box.setSelectionRange(from, from + (lines[line - 1] ?? "").length);
}

/** @param {string} name @param {Remark[]} all @param {(one: Remark) => Content} action */
function remarks(name, all, action) {
  const row = (/** @type {Remark} */ one) =>
    h(
      "li.spread",
      null,
      h(
        "p.grow.small",
        null,
        h("span.clip.soft", null, `Line ${one.line}: `, h("bdi", null, one.text)),
        `${one.why}.`,
      ),
      action(one),
    );
  const more = all.length - MOST_REMARKS;
  return (
    all.length > 0 &&
    h(
      `ul.own-remarks${name}`,
      null,
      all.slice(0, MOST_REMARKS).map(row),
      more > 0 && h("li.small.soft", null, `And ${more} more.`),
    )
  );
}

/** @param {Sheet} sheet @param {PackPreview} preview */
function columnsOf(sheet, { columns, roles, doubt }) {
  const chosen = sheet.roles;
  const asLines = sheet.typed.columns[0] === LINES;
  const choices = roles.map((role) => [role, roleName(role)]);
  const picks = columns.map(({ heading, sample, role }, at) =>
    select([heading, sample].filter(Boolean).join(": "), choices, role, (one) =>
      sheet.answer({ columns: chosen.map((old, place) => (place === at ? one : old)) }),
    ),
  );
  const content = [
    h("div.own-columns", null, picks),
    toggle("No table: read it line by line", asLines, (on) =>
      sheet.answer({ columns: on ? [LINES] : [] }),
    ),
  ];
  return (
    (asLines || picks.length > 0) &&
    h(
      "details.own-layout",
      { open: Boolean(doubt) || sheet.typed.columns.length > 0, class: doubt && "asks" },
      h("summary", null, doubt ?? "Change what the columns hold"),
      content,
    )
  );
}

/** @param {Sheet} sheet */
function codePage(sheet) {
  if (!sheet.saved) return null;
  const { file, encoding, pages } = sheet.saved;
  const choices = [["", "As inferred"], ...Object.entries(pages)];
  return select("The file's code page", choices, encoding, (one) => sheet.load(file, one));
}

/** @param {Sheet} sheet */
export function preview(sheet) {
  if (!sheet.read) return codePage(sheet);
  const { questions, problems, skipped, notes } = sheet.read.preview;
  const first = Math.min(...[...questions, ...problems].map(({ line }) => line ?? 0));
  const mend = (/** @type {Remark} */ { line }) =>
    button(".quiet", () => goTo(sheet, line), "Mend", unseen(` line ${line}`));
  const askIt = (/** @type {Remark} */ { line }) =>
    line < first &&
    button(".quiet", () => sheet.answer({ start: line }), "Ask it", unseen(`: line ${line}`));
  return [
    notes.map((note) => h("p.warning", null, note)),
    codePage(sheet),
    columnsOf(sheet, sheet.read.preview),
    problems.length > 0 && h("h3.label.down", null, `${counted(problems.length, "line")} to mend`),
    remarks(".faulty", problems, mend),
    questions.length > 0 && [
      h("h3.label", null, `${counted(questions.length, "question")}, as players get them`),
      sheet.wanted.extra?.(questions.length),
      h("ol.own-questions", null, questions.map(questionCard)),
    ],
    skipped.length > 0 && h("h3.label", null, "Left out"),
    remarks("", skipped, askIt),
  ];
}
