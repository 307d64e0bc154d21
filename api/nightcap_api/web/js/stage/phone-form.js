// One form for every scene: a hand, a question, and options, a line of text or a pad.

import { h } from "../dom.js";
import { isolated } from "../lib/letters.js";
import { icon } from "../ui/icons.js";
import { button, field, form } from "../ui/parts.js";
import { named } from "../ui/players.js";
import { spoken } from "./cast.js";
import { chip, isPiece } from "./chips.js";
import { napkin } from "./drawings/easel.js";
import { Pad } from "./drawings/pad.js";
import { allowed, heldOptions, ownTiles, playable } from "./hand.js";
import { scene as drawn } from "./scenes.js";
import { targets } from "./targets.js";
import { keepWordsWhole } from "./whole-words.js";

const MAX_TEXT = 120;
const [SHORT, FEW, MANY] = [4, 6, 12];
// How many options fit side by side on a phone, by the most letters that one has.
const WIDTHS = [
  [SHORT, 7],
  [7, 4],
  [12, 3],
  [32, 2],
];

/** Whether a shared device must be covered before it asks this seat. @param {Scene} scene @param {number} seat */
export function isSecret(scene, seat) {
  const part = scene.yours.find((one) => one.seat === seat);
  return Boolean(part?.ask && (!part.ask.open || part.hand.length));
}

export class PhoneForm {
  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
    this.pad = new Pad(draft);
  }

  /**
   * With a `picture` to touch, the question goes there, and the dock keeps the other options.
   * @param {Cast} cast @param {Scene} scene @param {Prompt} prompt @param {Answer} answer
   * @param {number[][]} sides Each side's seats.
   * @returns {{controls: Content, picture?: Content}}
   */
  ask(cast, scene, prompt, answer, sides) {
    const { seat } = prompt;
    const part = scene.yours.find((one) => one.seat === seat);
    if (!part?.ask) return { controls: null };
    const { ask } = part;
    const held = heldOptions(part);
    const question = h(
      "h2.asked",
      { id: "asked", dir: "auto", "data-focus": ask.options.length > 0 || ask.sketch },
      cast.yours.length > 1 && `${named(cast.seats[seat])}: `,
      spoken(cast, ask.question),
    );
    const side = sides.findIndex((one) => one.includes(seat));
    const found =
      !scene.race && !ask.sketch && !ask.drawings?.length && targets(cast, scene, side, ask);
    if (!found) {
      const picker = scene.race ? race : options;
      const form = ask.options.length ? picker(cast, ask, answer, held) : this.#free(prompt);
      const tiles = ownTiles(cast, part, held.length ? playable(ask, answer) : undefined);
      return { controls: held.length ? [question, tiles, form] : [tiles, question, form] };
    }
    /** @type {import("./scenes.js").Touch} */
    const touch = (at) => {
      const target = found.at.get(at);
      return target && { ...target, onclick: answer({ type: "pick", option: target.option }) };
    };
    const touched = [...found.at.values()].map(({ option }) => option);
    return {
      controls: [!held.length && ownTiles(cast, part), options(cast, ask, answer, touched)],
      picture: h(
        "div.lying.options.touched",
        { key: prompt.key, role: "group", "aria-labelledby": "asked" },
        question,
        drawn(cast, found.picture, touch),
      ),
    };
  }

  /** @param {Cast} cast @param {Scene} scene @param {string} awaited Says who is waited for. */
  wait(cast, scene, awaited) {
    const part = cast.yours.length === 1 ? scene.yours[0] : undefined;
    return [
      part && ownTiles(cast, part),
      h(
        "div.waiting",
        { role: "status" },
        part && answered(cast, part),
        h("p.soft", null, awaited),
      ),
    ];
  }

  /** @param {Prompt} prompt */
  #free(prompt) {
    const { draft } = this;
    if (draft.timeIsUp) return h("div.waiting", null, h("p.soft", null, "Time is up."));
    if (prompt.kind === "sketch") return this.pad.render(prompt);
    return form(
      ".inline",
      () => draft.send(),
      field("Your answer", draft.text, (typed) => (draft.text = typed), {
        key: prompt.key,
        maxlength: MAX_TEXT,
        enterkeyhint: "send",
        "data-focus": true,
      }),
      h("button.primary", null, "Send"),
    );
  }
}

/** Whether a race leaves nothing but its last option, to pass. @param {Ask} ask */
export const canOnlyPass = (ask) => allowed(ask).length === 1;

/** @param {Cast} cast @param {Ask} ask @param {Answer} answer @param {number[]} held */
function race(cast, ask, answer, held) {
  const pass = ask.options.length - 1;
  const press = (/** @type {string} */ classes, /** @type {number} */ option) =>
    button(classes, answer({ type: "pick", option }), spoken(cast, ask.options[option]));
  if (canOnlyPass(ask))
    return [h("p.soft.centred", { role: "status" }, "Nothing to play"), press(".quiet", pass)];
  // Where options are secret, passing is a choice like the others.
  const isBuzzer = ask.open && pass === 1;
  return isBuzzer
    ? [press(".primary.buzzer", 0), press(".quiet", pass)]
    : options(cast, ask, answer, held);
}

/** @param {{seats: Player[]}} cast @param {OwnPart} part */
export function given(cast, { ask, answer }) {
  if (ask?.sketch) return null;
  return typeof answer === "number" && ask
    ? spoken(cast, ask.options[answer])
    : answer && isolated(`${answer}`);
}

/** The drawing that a seat has given or picked in this step. @param {Cast} cast @param {OwnPart} part */
export function givenDrawing(cast, { ask, answer }) {
  const id = typeof answer === "number" ? ask?.drawings?.[answer] : ask?.sketch && answer;
  return id && napkin(cast, id);
}

/** @param {Cast} cast @param {OwnPart} part */
function answered(cast, part) {
  const said = given(cast, part);
  return givenDrawing(cast, part) || (said && h("h2", null, icon("check"), `You said: ${said}`));
}

/** @param {Cast} cast @param {Ask} ask @param {Answer} answer @param {number[]} [touched] Those that are in the picture or the hand. */
function options(cast, ask, answer, touched = []) {
  const isGrid = !touched.length && ask.columns > 0;
  // In a grid, a barred option leaves its square empty.
  const listed = isGrid ? [...ask.options.keys()] : allowed(ask);
  const left = listed.filter((option) => !touched.includes(option));
  const texts = left.map((option) => spoken(cast, ask.options[option]));
  const longest = Math.max(...texts.map((text) => text.length));
  if (!left.length) return null;
  const isMany = left.length > MANY;
  return h(
    "div.options",
    {
      style: `--columns: ${isGrid ? ask.columns : ask.drawings?.length ? 2 : columns(texts.length, longest)}`,
      class:
        longest <= SHORT
          ? "brief"
          : isMany
            ? "many"
            : !isGrid && !ask.drawings?.length && left.length <= FEW && "few",
      key: texts.join(),
      created: keepWordsWhole,
    },
    left.map((option, at) => {
      const text = texts[at];
      const pick = answer({ type: "pick", option });
      if (ask.barred?.includes(option)) return h("span");
      const drawing = ask.drawings?.[option];
      if (drawing)
        return button(".bare", pick, napkin(cast, drawing, { label: `Drawing ${at + 1}` }));
      const seat = ask.options[option].find((part) => typeof part === "number");
      const face = typeof seat === "number" && !isMany && cast.token(seat);
      return isPiece(text)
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
