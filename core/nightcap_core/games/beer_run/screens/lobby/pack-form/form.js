// The pack's form: the list of all that is in it, and the ways to its other screens.

import { button, dialogs, forms, h, redraw, ui, words } from "/web/js/kit.js";
import { effect } from "../../text.js";
import { group } from "../group.js";
import { CHANGED, markUnused, whyUnused } from "../unused-pack.js";
import { drunkFields, tableFields } from "./cards.js";
import { Draft, tidy } from "./draft.js";
import { checkedField, foot, trouble } from "./parts.js";
import { cardProblems, drunkProblem, packProblem, tableProblem, tooLong } from "./problems.js";
import { editQuestions, questionGames } from "./questions.js";
import { read, save, takesQuestions, use } from "./transfer.js";

/** @typedef {{of: unknown, title: string, note: Content, problem: string, open(): void}} Row */

const TITLE = "Your own pack";

export class PackForm {
  #problem = "";
  /** Takes back the latest deletion. @type {{what: string, act(): void} | null} */
  #undo = null;
  /** The card or the game that was open last, which the list comes back to. @type {unknown} */
  #visited;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.draft = new Draft(session);
  }

  open = () => {
    this.draft.dropBlanks();
    this.#dialog(TITLE, () => this.#render());
  };

  /** For a night that deals one game with questions. */
  openQuestions() {
    return dialogs.attempt(() => editQuestions(this.draft, questionGames(this.session)[0]));
  }

  /** @param {string} title @param {() => Content} body */
  #dialog(title, body) {
    dialogs.open(title, body);
    dialogs.whenClosed(this.#left);
  }

  /** However the form is closed, what was written in it is used. */
  #left = () => whyUnused(this.session) === CHANGED && use(this.draft);

  #render() {
    const { draft, session } = this;
    const { typed } = draft;
    const [table, drunk, questions] = this.#rows();
    const undo = this.#undo;
    return [
      this.#tonight(),
      checkedField(
        "The pack's name",
        typed.name,
        (name) => {
          this.#problem = "";
          draft.change(typed, { name });
        },
        tooLong("The name", typed.name, draft.limits("Pack").name),
        { placeholder: draft.limits("Pack").name.default },
      ),
      group(
        "Questions",
        !takesQuestions(session) && h("p.small.soft", null, "This night's rules leave them out."),
        list(questions, this.#visited),
      ),
      group(
        "Table cards",
        list(table, this.#visited, "Minigames of your own, played in the room."),
        this.#adder("card", "Add a table card", { title: "", rules: "", piles: ["free-for-all"] }),
      ),
      group(
        "Drunk cards",
        list(drunk, this.#visited, "What happens on the board's drunk spaces."),
        this.#adder("drunk", "Add a drunk card", { title: "", text: "" }),
      ),
      group(
        "This browser keeps your pack",
        h(
          "div.pair.pack-files",
          null,
          button("", () => this.#isSound() && save(draft), ui.icon("download"), "Save as a file"),
          forms.filePicker("Load a file", (file) => this.#load(file)),
        ),
        !draft.isEmpty && button(".quiet", () => this.#askToClear(), "Start a new pack"),
      ),
      foot(
        trouble(this.#problem),
        undo &&
          h(
            "div.spread",
            null,
            h("p.small.clip", null, `Deleted ${words.isolated(undo.what)}.`),
            button(".quiet", undo.act, "Undo"),
          ),
        button(".primary.large", () => this.#useAndClose(), "Use this pack"),
      ),
    ];
  }

  #tonight() {
    const { session, draft } = this;
    const { options, warnings } = session.view;
    if (!options.pack) return null;
    const state = draft.isEmpty
      ? "To edit its cards, load its file."
      : whyUnused(session) === CHANGED && "Your changes come in when you close this.";
    const takeOut = () => {
      markUnused(session, "");
      session.send({ type: "set_options", options: { pack: null } });
    };
    return h(
      "div.stack.settings",
      null,
      h(
        "div.spread",
        null,
        h(
          "p.grow",
          null,
          h("span.small.soft.clip", null, "In this night"),
          h("strong.clip", null, words.isolated(options.pack.name)),
          h("span.small.soft.clip", null, state),
        ),
        button(".quiet", takeOut, "Take it out"),
      ),
      warnings.map((warning) => h("p.warning", null, warning)),
    );
  }

  /** @returns {Row[][]} */
  #rows() {
    const { draft } = this;
    const table = draft.typed.card.map((card) => ({
      of: card,
      title: tidy(card.title),
      note: [...card.piles.map(words.capital), ...(card.supplies ?? []), card.complex && "complex"]
        .filter(Boolean)
        .join(" · "),
      problem: tableProblem(draft, card),
      open: () => this.#edit("card", card),
    }));
    const drunk = draft.typed.drunk.map((card) => ({
      of: card,
      title: tidy(card.title),
      note: [card.dare && "Dare", effect(card)].filter(Boolean).join(" · ") || "No effect",
      problem: drunkProblem(draft, card),
      open: () => this.#edit("drunk", card),
    }));
    const questions = questionGames(this.session).map((card) => {
      const count = draft.typed.question.filter(({ game }) => game === card.id).length;
      return {
        of: card.id,
        title: card.title,
        note: count ? words.counted(count, "question") : "Type, paste or load your own",
        problem: "",
        open: () => this.#editQuestions(card),
      };
    });
    return [table, drunk, questions];
  }

  /** @param {"card" | "drunk"} kind @param {string} label @param {object} blank */
  #adder(kind, label, blank) {
    const { typed } = this.draft;
    const most = this.draft.limits("Pack")[kind].maxItems;
    if (typed[kind].length >= most) return h("p.small.soft", null, `A pack holds ${most} at most.`);
    const add = () => {
      typed[kind].push(/** @type {any} */ (blank));
      this.#edit(kind, blank);
    };
    return button("", add, ui.icon("plus"), label);
  }

  /** @param {"card" | "drunk"} kind @param {any} card */
  #edit(kind, card) {
    const { draft } = this;
    const remove = () => {
      const before = draft.typed[kind];
      const act = () => {
        this.#undo = null;
        draft.change(draft.typed, { [kind]: before });
        draft.dropBlanks();
      };
      draft.change(draft.typed, { [kind]: before.filter((one) => one !== card) });
      this.#undo = { what: tidy(card.title) || "the card", act };
      this.open();
    };
    const [title, fields] =
      kind === "card" ? ["A table card", tableFields] : ["A drunk card", drunkFields];
    this.#show(card, title, () => fields(draft, card), button("", remove, "Delete"));
  }

  /** @param {unknown} of @param {string} title @param {() => Content} fields @param {Content} [other] A button beside "Done". */
  #show(of, title, fields, other) {
    [this.#problem, this.#undo, this.#visited] = ["", null, of];
    const done = button(".primary.large.grow", this.open, "Done");
    this.#dialog(title, () => [fields(), foot(h("div.row", null, other, done))]);
  }

  /** @param {string} title @param {string} why @param {[string, () => unknown][]} answers */
  #ask(title, why, answers) {
    [this.#problem, this.#undo, this.#visited] = ["", null, null];
    const answer = (/** @type {() => unknown} */ act) => () => {
      this.open();
      act();
    };
    this.#dialog(title, () => [
      h("p", null, why),
      answers.map(([label, act]) => button("", answer(act), label)),
      button(".quiet", this.open, "Cancel"),
    ]);
  }

  #askToClear() {
    const why = `${words.isolated(this.draft.pack.name)} will be gone, unless you have saved it as a file.`;
    this.#ask("Start a new pack?", why, [["Delete it, and start anew", () => this.draft.clear()]]);
  }

  /** @param {MinigameCard} card @param {File} [file] */
  #editQuestions(card, file) {
    [this.#problem, this.#undo, this.#visited] = ["", null, card.id];
    this.#left();
    return this.#attempt(() => editQuestions(this.draft, card, { back: this.open, file }));
  }

  #isSound() {
    const { card, drunk } = cardProblems(this.draft);
    this.#problem = [...card, ...drunk].find(Boolean) || packProblem(this.draft);
    redraw();
    return !this.#problem;
  }

  /** @template T @param {() => Promise<T>} action @param {string} [failure] What a refusal is prefixed with. */
  async #attempt(action, failure = "") {
    try {
      return await action();
    } catch (error) {
      this.#problem = `${failure}${/** @type {Error} */ (error).message}`;
      return undefined;
    } finally {
      redraw();
    }
  }

  #use = async () => this.#isSound() && this.#attempt(() => use(this.draft));

  async #useAndClose() {
    if ((await this.#use()) && dialogs.isOpen(TITLE)) dialogs.close();
  }

  /** @param {File} file */
  async #load(file) {
    const { draft, session } = this;
    const name = words.isolated(file.name);
    const loaded = await this.#attempt(() => read(session, file), `${name} can't be used. `);
    if (!loaded) return;
    const { doubt, problems } = loaded.preview;
    if (doubt) {
      const games = questionGames(session).map((card) => [
        card.title,
        () => this.#editQuestions(card, file),
      ]);
      return this.#ask(
        "Questions for which game?",
        `You will see how ${name} reads.`,
        /** @type {any} */ (games),
      );
    }
    if (problems.length || !loaded.pack) {
      const why = problems.slice(0, 3).map(({ line, why }) => `Line ${line}: ${why}.`);
      this.#problem = `${name} can't be used. ${why.join(" ") || "It has no question."}`;
      return redraw();
    }
    const add = async () => {
      this.#undo = null;
      draft.add(loaded.pack);
      if (await this.#use()) this.#problem = loaded.warning ?? "";
      redraw();
    };
    const replace = () => {
      draft.clear();
      return add();
    };
    if (draft.isEmpty) return replace();
    this.#ask("You have a pack already", `Add ${name} to ${words.isolated(draft.pack.name)}?`, [
      ["Add to it", add],
      ["Replace it instead", replace],
    ]);
  }
}

/** @param {Row[]} rows @param {unknown} visited @param {string} [about] Stands in for an empty list. */
function list(rows, visited, about) {
  const row = (/** @type {Row} */ { of, title, note, problem, open }) =>
    h(
      "button.pack-row",
      { onclick: open, created: of === visited && ((/** @type {HTMLElement} */ it) => it.focus()) },
      h(
        "span.grow",
        null,
        h("strong.clip", { dir: "auto" }, title || "No title"),
        problem ? h("span.small.down", null, problem) : h("span.small.soft.clip", null, note),
      ),
      ui.icon("next"),
    );
  const items = rows.map((one) => h("li", null, row(one)));
  return rows.length ? h("ul.rows", null, items) : h("p.small.soft", null, about);
}
