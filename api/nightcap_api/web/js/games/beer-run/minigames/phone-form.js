// One form for every phone minigame: a hand, a question, and options or a line of text.

import { redraw } from "../../../app.js";
import { h } from "../../../dom.js";
import { isolated } from "../../../lib/letters.js";
import { icon } from "../../../ui/icons.js";
import { button, field, form } from "../../../ui/parts.js";
import { named } from "../../../ui/players.js";
import { token } from "../art.js";
import { awaited, spoken, teamOf } from "../text.js";
import { chip, chips } from "./chips.js";

const MAX_TEXT = 120;
const SHORT = 4;
// How many options fit side by side on a phone, by the most letters that one has.
const WIDTHS = [
  [SHORT, 7],
  [7, 4],
  [12, 3],
  [32, 2],
];

export class PhoneForm {
  #draft = { key: "", text: "" };
  /** The seat that has a shared device to itself, for as long as it is asked. */
  #holder = -1;

  /** What a shared device shows in place of a secret. @param {RunView} view @param {Scene} scene @param {Prompt} prompt */
  cover(view, scene, { seat }) {
    const part = scene.yours.find((one) => one.seat === seat);
    if (this.#holder === seat) return null;
    this.#holder = -1;
    if (view.yours.length < 2 || !part?.ask || (part.ask.open && !part.hand.length)) return null;
    const name = named(view.seats[seat]);
    const lift = () => {
      this.#holder = seat;
      redraw();
    };
    const note = [
      h("h2.asked", null, token(view, teamOf(view, seat)), `Pass this to ${name}`),
      h("p.small.soft.centred", null, "Everyone else, look away."),
    ];
    return {
      note,
      lift: h("button.primary.strip", { onclick: lift, "data-focus": true }, `I am ${name}`),
    };
  }

  /** @param {RunView} view @param {Scene} scene @param {Prompt} prompt @param {import("../board/controller.js").Answer} answer */
  ask(view, scene, prompt, answer) {
    const { seat } = prompt;
    const part = scene.yours.find((one) => one.seat === seat);
    if (!part?.ask) return null;
    const { ask, hand } = part;
    const shared = view.yours.length > 1;
    const question = spoken(view, ask.question);
    return [
      !hand.every((tile) => ask.options.some(([option]) => option === tile)) &&
        chips(hand, "Yours"),
      h(
        "h2.asked",
        { "data-focus": ask.options.length > 0 },
        shared && `${named(view.seats[seat])}: `,
        question,
      ),
      ask.options.length ? options(view, ask, answer) : this.#text(prompt, answer),
    ];
  }

  /** @param {RunView} view @param {Scene} scene */
  wait(view, scene) {
    const part = view.yours.length === 1 ? scene.yours[0] : undefined;
    return [
      part && chips(part.hand, "Yours"),
      h(
        "div.waiting",
        { role: "status" },
        part && given(view, part) && h("h2", null, icon("check"), `You said: ${given(view, part)}`),
        h("p.soft", null, awaited(view)),
      ),
    ];
  }

  /** The device may be put down, so the next secret needs its cover again. */
  release() {
    this.#holder = -1;
  }

  /** @param {Prompt} prompt @param {import("../board/controller.js").Answer} answer */
  #text({ key }, answer) {
    if (this.#draft.key !== key) this.#draft = { key, text: "" };
    const draft = this.#draft;
    return form(
      ".inline",
      () => draft.text.trim() && answer({ type: "say", text: draft.text })(),
      field("Your answer", draft.text, (typed) => (draft.text = typed), {
        key,
        maxlength: MAX_TEXT,
        enterkeyhint: "send",
        "data-focus": true,
      }),
      h("button.primary", null, "Send"),
    );
  }
}

/** @param {RunView} view @param {OwnPart} part */
export function given(view, { ask, answer }) {
  return typeof answer === "number" && ask
    ? spoken(view, ask.options[answer])
    : answer && isolated(`${answer}`);
}

/** @param {RunView} view @param {NonNullable<OwnPart["ask"]>} ask @param {import("../board/controller.js").Answer} answer */
function options(view, ask, answer) {
  const texts = ask.options.map((line) => spoken(view, line));
  const longest = Math.max(...texts.map((text) => text.length));
  return h(
    "div.options",
    {
      style: `--columns: ${ask.columns || columns(texts.length, longest)}`,
      class: longest <= SHORT && "brief",
    },
    texts.map((text, option) => {
      const pick = answer({ type: "pick", option });
      const isCard = /[♣♦♥♠]$/.test(text) && text.length <= 3;
      const seat = ask.options[option].find((part) => typeof part === "number");
      const face = typeof seat === "number" && token(view, teamOf(view, seat));
      return isCard
        ? button(".bare", pick, chip(text))
        : button("", pick, face, h("bdi", null, text));
    }),
  );
}

/** Rows as even as can be. @param {number} count @param {number} longest */
function columns(count, longest) {
  const most = WIDTHS.find(([letters]) => longest <= letters)?.[1] ?? 1;
  return Math.ceil(count / Math.ceil(count / most));
}
