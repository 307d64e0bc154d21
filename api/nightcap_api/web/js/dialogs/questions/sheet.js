// The text of a host's questions: kept as it is typed, read by the server, and put to use unasked.

import { notify, redraw } from "../../app.js";
import { counted } from "../../ui/parts.js";
import { keep, kept } from "./kept.js";

const MAX_KILOBYTES = 256;
const READ_AFTER_MS = 400;
// Each use is a record in the night's log, so typing is used only after a pause.
const USE_AFTER_MS = 3000;
const PASTED = 20;
const NOT_IN_USE = "Your latest questions are not in this game yet.";

export class Sheet {
  /** @type {ReadPack | null} */
  read = null;
  error = "";
  /** A file that is not Unicode, whose code page the host may have to name. @type {{file: File, encoding: string, pages: Record<string, string>} | null} */
  saved = null;
  /** What a file has replaced. @type {Pick<KeptQuestions, "text" | "columns" | "start"> | null} */
  replaced = null;
  /** The host has changed something since the night last got the questions. */
  #changed = false;
  /** Counts the changes, so that a late answer about an older text is dropped. */
  #edition = 0;
  #readEdition = -1;
  /** So that one edition is sent once. @type {Promise<boolean> | null} */
  #using = null;
  /** @type {number[]} */
  #timers = [];

  /** @param {QuestionsHome} session @param {OwnQuestions} wanted */
  constructor(session, wanted) {
    this.session = session;
    this.wanted = wanted;
    const { text, columns, start, night, trouble } = kept(wanted.key);
    this.typed = { text: text || (wanted.text ?? ""), columns, start };
    this.#changed = night === session.night && trouble === NOT_IN_USE;
    this.inUse = Boolean(wanted.inUse) && trouble !== NOT_IN_USE;
  }

  get count() {
    return this.read?.pack ? this.read.preview.questions.length : 0;
  }

  get roles() {
    return this.read?.preview.columns.map(({ role }) => role) ?? [];
  }

  get hasProblems() {
    return Boolean(this.error || this.read?.preview.problems.length);
  }

  get isUsable() {
    return this.count > 0 && !this.read?.preview.doubt;
  }

  /** @param {string} text */
  type(text) {
    const before = this.typed.text;
    const isPasted = Math.abs(text.length - before.length) > PASTED;
    // What was said of the columns holds while the top of the sheet is the same.
    const isOther = text.slice(0, PASTED) !== before.slice(0, PASTED) && isPasted;
    [this.saved, this.replaced] = [null, null];
    this.#change({ text, ...(isOther && { columns: [], start: 0 }) });
    if (isPasted) return this.use();
    this.#timers = [
      setTimeout(() => this.refresh(), READ_AFTER_MS),
      setTimeout(() => this.use(), USE_AFTER_MS),
    ];
    return undefined;
  }

  /** An answer to what the preview asks. @param {Partial<Sheet["typed"]>} changes */
  answer(changes) {
    this.#change(changes);
    return this.use();
  }

  /** @param {File} file */
  async load(file, encoding = "") {
    const read = await this.#request(file, { encoding });
    if (typeof read === "string") {
      this.error = `${file.name}: ${read}`;
      return redraw();
    }
    if (!encoding) this.replaced = this.typed.text.trim() ? this.typed : null;
    this.saved = read.code_pages ? { file, encoding, pages: read.code_pages } : null;
    const text = read.text.replace(/\r\n?/g, "\n");
    this.#change({ text, columns: [], start: 0 });
    [this.read, this.error, this.#readEdition] = [read, "", this.#edition];
    return this.use();
  }

  async refresh() {
    const edition = this.#edition;
    if (edition === this.#readEdition) return;
    const { text, columns, start } = this.typed;
    const hints = { columns: columns.join(), start: `${start}` };
    const read = text.trim() ? await this.#request(new Blob([text]), hints) : null;
    if (edition !== this.#edition) return;
    [this.read, this.error] = typeof read === "string" ? [null, read] : [read, ""];
    if (!this.error) this.#readEdition = edition;
    redraw();
  }

  /** For a dialog that closes: a look at last week's questions does not use them. */
  leave = async () => {
    if (this.#changed && !(await this.use()) && !this.isUsable)
      notify(this.session.view ? NOT_IN_USE : "Your latest questions are not saved yet.");
  };

  /** Resolves to whether the night has the questions as they stand. */
  async use() {
    const edition = this.#edition;
    this.#timers.forEach(clearTimeout);
    // Without a wait, so that the questions are sent before a start that follows.
    if (edition !== this.#readEdition) await this.refresh();
    if (edition !== this.#edition || (this.session.view?.phase ?? "lobby") !== "lobby")
      return false;
    if (this.typed.text.trim() && !this.isUsable) return false;
    const [{ count }, faulty] = [this, this.read?.preview.problems.length];
    this.#using ??= this.wanted.use(this.read?.pack ?? null);
    const taken = await this.#using;
    if (!taken) this.#using = null;
    if (taken && edition === this.#edition) {
      [this.inUse, this.#changed] = [true, false];
      const trouble = faulty
        ? `Your questions lack ${counted(faulty, "line")} with a problem.`
        : "";
      keep(this.wanted.key, { count, trouble, night: this.session.night });
    }
    redraw();
    return taken;
  }

  /** @param {Partial<Sheet["typed"]>} changes */
  #change(changes) {
    this.#timers.forEach(clearTimeout);
    this.typed = { ...this.typed, ...changes };
    [this.inUse, this.#changed, this.#using] = [false, true, null];
    this.#edition += 1;
    keep(this.wanted.key, { ...this.typed, trouble: NOT_IN_USE, night: this.session.night });
    redraw();
  }

  /** @param {Blob} file @param {Record<string, string>} hints @returns {Promise<ReadPack | string>} Or why not. */
  async #request(file, hints) {
    if (file.size > MAX_KILOBYTES * 1024) {
      return `It is over ${MAX_KILOBYTES} KB. If it is a workbook, copy its cells and paste them here.`;
    }
    const query = { preview: "true", card: this.wanted.card ?? "", ...hints };
    return this.session.readPack(file, query).then(
      (read) => onlyFor(this.wanted.card, read),
      (error) => error.message,
    );
  }
}

/** A pack's file can hold more than one minigame's questions. @param {string | undefined} card @param {ReadPack} read */
function onlyFor(card, read) {
  const { preview } = read;
  if (!card || preview.questions.some(({ line }) => line !== null) || !read.pack) return read;
  preview.questions = preview.questions.filter(({ more }) => more.game === card);
  preview.notes.push("Of a pack, only this game's questions are taken here.");
  return read;
}
