// Where a player draws, with a finger or a mouse.

import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { button } from "../../ui/parts.js";
import { inked } from "./easel.js";
import { COLOURS, GRID, MAX_POINTS, Pen, pathOf, pointsIn } from "./strokes.js";

const LOW_INK = 0.2;

export class Pad {
  #colour = 0;
  /** @type {{pen: Pen, pointer: number} | undefined} */
  #held;

  /** @param {import("../draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** @param {Prompt} prompt */
  render({ key }) {
    const { draft } = this;
    const { strokes } = draft;
    const listeners = {
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#down(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onlostpointercapture: (/** @type {PointerEvent} */ event) => this.#up(event),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    };
    const label = "A pad to draw on with a finger or a mouse. You can also pass.";
    const undo = { type: "button", "data-repeats": true, disabled: !strokes.length };
    return h(
      "div.sketching",
      { key },
      h(
        "div.napkin.drawing-pad",
        { role: "img", "aria-label": label, ...listeners },
        inked(strokes),
        !strokes.length && h("span.blank", null, "Draw it here"),
      ),
      h(
        "div.pad-tools",
        null,
        h("div.inks", { role: "group", "aria-label": "Colour" }, this.#inks()),
        h("button", { ...undo, onclick: () => this.#keep(draft.strokes.slice(0, -1)) }, "Undo"),
        button(
          strokes.length ? ".primary" : "",
          () => draft.send(),
          strokes.length ? "Done" : "Pass",
        ),
        h("p.small.ink-left", { role: "status" }, inkNote(strokes)),
      ),
    );
  }

  #inks() {
    return COLOURS.map((name, colour) => {
      const onclick = () => {
        this.#colour = colour;
        redraw();
      };
      const state = { "aria-label": name, "aria-pressed": colour === this.#colour };
      return h(`button.ink-${colour}`, { type: "button", onclick, ...state });
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { strokes } = this.draft;
    const left = MAX_POINTS - pointsIn(strokes);
    // A second finger, such as the thumb that holds the phone, does not break the line.
    if (event.button || left < 1 || (this.#held && !event.isPrimary)) return;
    padOf(event).setPointerCapture(event.pointerId);
    const pen = new Pen(this.#colour, pointOf(event), left);
    this.#keep([...strokes, pen.stroke]);
    this.#held = { pen, pointer: event.pointerId };
  }

  /** Only its own path is touched, since a whole redraw would make an old phone's line lag. @param {PointerEvent} event */
  #move(event) {
    const { pen, pointer } = this.#held ?? {};
    if (!pen || pointer !== event.pointerId) return;
    if (!pen.moveTo(pointOf(event))) return this.#up(event);
    const path = padOf(event).querySelectorAll("path")[this.draft.strokes.indexOf(pen.stroke)];
    path?.setAttribute("d", pathOf(pen.stroke));
  }

  /** @param {PointerEvent} event */
  #up({ pointerId }) {
    if (pointerId === this.#held?.pointer) this.#keep(this.draft.strokes);
  }

  /** @param {Strokes} strokes */
  #keep(strokes) {
    this.#held = undefined;
    this.draft.keep(strokes);
    redraw();
  }
}

/** @param {Strokes} strokes */
function inkNote(strokes) {
  const left = 1 - pointsIn(strokes) / MAX_POINTS;
  if (left <= 0) return "Out of ink. Undo a stroke, or tap Done.";
  return left < LOW_INK && "The ink is running low.";
}

/** @param {PointerEvent} event */
const padOf = ({ currentTarget }) => /** @type {HTMLElement} */ (currentTarget);

/** @param {PointerEvent} event */
function pointOf(event) {
  const { left, top, width, height } = padOf(event).getBoundingClientRect();
  return [(GRID * (event.clientX - left)) / width, (GRID * (event.clientY - top)) / height];
}
