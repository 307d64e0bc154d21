// The dialog in which a host pastes, types or loads their own questions, for any game.

import { closeDialog, isOpen, openDialog, whenClosed } from "../../app.js";
import { h } from "../../dom.js";
import { fieldsOf } from "../../games/plain/schema.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { button, counted, field, filePicker, listed } from "../../ui/parts.js";
import { preview, roleName } from "./preview.js";
import { Sheet } from "./sheet.js";

/** What a question needs, and its limits, from the game's schema. @param {QuestionsHome["game"]} game */
function shapeOf({ options_schema: root }) {
  const part = (/** @type {Schema | undefined} */ of, /** @type {string} */ name) =>
    fieldsOf(root, of).find((one) => one.name === name)?.schema ?? {};
  const list = part(part(undefined, "pack"), "question");
  const fields = fieldsOf(root, list.items ?? {});
  const [text, ...others] = fields.filter(({ name, required }) => required && name !== "game");
  const names = others.flatMap(({ name, schema }) =>
    Array(schema.type === "array" ? 2 : 1).fill(roleName(name)),
  );
  const limits = [text, ...others]
    .filter((one) => one?.schema.maxLength)
    .map(
      ({ name, schema }) => `${schema.maxLength} in each ${name === "text" ? "question" : name}`,
    );
  return {
    columns: listed([...new Set(["Question", ...names])].map((one) => one.toLowerCase())),
    example: names.length ? ["Your question?", ...names].join(" - ") : "One question a line",
    isList: !names.length,
    about: text?.schema.description ?? "",
    limits: `Up to ${list.maxItems} questions. Characters: ${listed(limits)}.`,
  };
}

/** @param {Sheet} sheet */
function state({ inUse, count, isUsable, read, typed, session }) {
  if (!typed.text.trim() || !read) return "";
  if (read.preview.doubt) return "Look at the columns above. Are they right?";
  if (!isUsable) return "No question can be used yet.";
  const faulty = read.preview.problems.length;
  const left = faulty ? `, without ${counted(faulty, "line")} to mend` : "";
  return inUse ? `${counted(count, "question")} ${session.view ? "in use" : "saved"}${left}.` : "";
}

/** @param {Sheet} sheet */
function nextStep({ read, isUsable, inUse, count }) {
  if (read?.preview.doubt) return "Yes, like this";
  return isUsable && !inUse ? `Use ${counted(count, "question")}` : "Done";
}

/** @param {QuestionsHome} session @param {OwnQuestions} wanted */
export async function openQuestions(session, wanted) {
  await loadStylesheet("/web/css/questions.css");
  const [sheet, shape] = [new Sheet(session, wanted), shapeOf(session.game)];
  const title = wanted.title ?? "Your own questions";

  async function done() {
    const doubt = () => sheet.read?.preview.doubt;
    if (doubt()) return sheet.answer({ columns: sheet.roles });
    const hadProblems = sheet.hasProblems;
    const used = await (sheet.typed.text.trim() ? sheet.use() : sheet.leave());
    // What the last keystrokes have caused stays to be seen.
    const isNews = doubt() || (sheet.hasProblems && !hadProblems) || (sheet.isUsable && !used);
    return !isNews && isOpen(title) && (wanted.back ?? closeDialog)();
  }

  function body() {
    const { typed, replaced, inUse } = sheet;
    const undo = () => {
      [sheet.replaced, sheet.saved] = [null, null];
      sheet.answer({ ...replaced });
    };
    const how = shape.isList
      ? "Type or paste a list, or cells from a spreadsheet."
      : `Paste cells from a spreadsheet, or type a line each: ${shape.columns}.`;
    const props = { rows: 5, placeholder: shape.example, spellcheck: "false" };
    return [
      h("p.small.soft", null, `${how} ${shape.about} Only you see them ahead.`),
      h(
        "div.own-text",
        null,
        field("Questions, in any language", typed.text, (text) => sheet.type(text), props),
        h(
          "div.spread",
          null,
          filePicker("Load a file", (file) => sheet.load(file)),
          replaced
            ? button(".quiet", undo, "Undo")
            : h("span.small.soft", null, "CSV, TSV, text or a pack"),
        ),
      ),
      h("p.small.down", { role: "alert", class: !sheet.error && "unseen" }, sheet.error),
      preview(sheet),
      h("p.small.soft", null, shape.limits),
      h(
        "div.pinned.own-foot",
        null,
        h("p.small", { role: "status", class: inUse ? "up" : "down" }, state(sheet)),
        button(".primary.large", done, nextStep(sheet)),
      ),
    ];
  }

  openDialog(title, body);
  whenClosed(sheet.leave);
  await (wanted.file ? sheet.load(wanted.file) : sheet.refresh());
}
