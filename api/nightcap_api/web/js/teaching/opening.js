// What a game opens with: its slides, one after another, while the night holds its clocks.

import { now } from "../api/requests.js";
import { redraw } from "../app.js";
import { menuButton } from "../dialogs/menu.js";
import { FRAME_MS } from "../dialogs/slides.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { lateInvitation } from "../ui/invite.js";
import { button, topBar } from "../ui/parts.js";
import { filling } from "./filling.js";

// With less than this to go, it would only flash.
const GLANCE_MS = 1000;
const TICK_MS = 250;

export class Opening {
  #session;
  #ends;
  #began = now();
  #skipped = false;
  #timer = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#ends = session.view.opening?.ends ?? 0;
  }

  get isUp() {
    const { opening, yours, table } = this.#session.view;
    if (opening?.ends !== this.#ends || this.#ends < Math.max(now(), this.#began + GLANCE_MS))
      return false;
    // To skip must not give a head start in a race.
    return !(this.#skipped || opening.skipped.includes(yours[0])) || Boolean(table.scene?.race);
  }

  /** @param {boolean} for_all */
  #skip(for_all) {
    const session = this.#session;
    this.#skipped = true;
    if (session.isMember) session.send({ type: "skip_opening", for_all });
    redraw();
  }

  render() {
    const session = this.#session;
    const { view, game, screen } = session;
    const slides = game.screens.opening(session);
    const [total, shown] = [this.#ends - this.#began, Math.max(now() - this.#began, 0)];
    const each = total / slides.length;
    const at = Math.min(Math.floor(shown / each), slides.length - 1);
    const { text, scene, look = "", fills } = slides[at];
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const frame = still ? 1 : Math.floor((shown - at * each) / FRAME_MS);
    const drawn = !view.opening?.brief && scene?.(frame);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(redraw, TICK_MS);
    const others = view.seats.some(({ homie }, seat) => !homie && !view.yours.includes(seat));
    return [
      topBar(
        ".over-wide",
        h("h1.clip", null, game.title),
        screen === "tv" && lateInvitation(view),
        menuButton(session),
      ),
      h(
        "main.game-opening",
        { key: "opening" },
        h("h2.how-to-win", { "aria-live": "polite", class: !drawn && "alone" }, text),
        drawn &&
          (fills ? drawn : filling(at, h(`div.scene${look}`, { "aria-hidden": true }, drawn))),
        h("progress", { max: total, value: `${shown}`, "aria-label": "Until the game begins" }),
        screen !== "tv" &&
          h(
            "div.ways-on",
            null,
            button("", () => game.screens.howItWorks(game), icon("help"), "The rules"),
            button(".primary", () => this.#skip(false), "Got it"),
            view.hosting && others && button(".quiet", () => this.#skip(true), "Skip for everyone"),
          ),
      ),
    ];
  }
}
