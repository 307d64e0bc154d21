// The frame around every game in play: the top bar with the timer, the code, reactions and the
// menu, the cover of a shared device, and closing time. The game fills its slots.

import { now } from "../api/requests.js";
import { redraw } from "../app.js";
import { menuButton, seedFlag } from "../dialogs/menu.js";
import { h } from "../dom.js";
import { countdown } from "../ui/countdown.js";
import { icon } from "../ui/icons.js";
import { lateInvitation } from "../ui/invite.js";
import { topBar } from "../ui/parts.js";
import { Beats } from "./beats.js";
import { closingScreen } from "./closing.js";
import { cover, narrowedViews, smallCover } from "./sharing.js";

/** Content alone is the stage. @param {Slots | Content} given @returns {Slots} */
function slotsOf(given) {
  const isSlots = given && typeof given === "object" && !Array.isArray(given) && !("tag" in given);
  return isSlots ? given : { stage: /** @type {Content} */ (given) };
}

export class Frame {
  #session;
  #beats;
  #screen;
  #viewFor;
  #fellBack = false;
  // A view gives only the deadline, so the ring starts full when that is first seen.
  #timer = { deadline: 0, seconds: 0 };
  /** @type {unknown} */
  #scrolledFor = this;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#viewFor = narrowedViews(session);
    this.#beats = new Beats(
      redraw,
      (sound) => session.cue(sound),
      () => session.view.time_scale,
    );
    this.#screen = session.game.screens.play(session, this.#beats);
  }

  /** Whether the screen still shows what happened. No next game cuts in meanwhile. */
  get isTelling() {
    return Boolean(this.#beats.now || this.#screen.isTelling?.());
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    this.#screen.react?.(reaction);
  }

  close() {
    this.#beats.keep(() => false);
    this.#screen.close?.();
  }

  /** @returns {Content} */
  render() {
    try {
      return this.#draw();
    } catch (error) {
      if (this.#fellBack) throw error;
      const { screens } = this.#session.game;
      this.#fellBack = true;
      this.#beats.keep(() => false);
      screens.fallBack?.(error);
      this.#screen = screens.play(this.#session, this.#beats);
      return this.#draw();
    }
  }

  /** @returns {Content} */
  #draw() {
    const session = this.#session;
    const { view } = session;
    const { secret, ...slots } = this.#told(this.#slots());
    const closing = slots.ending || (view.phase === "over" && !this.isTelling);
    this.#scrollFor(closing ? "closing" : slots.key);
    if (secret?.seat !== session.holder) session.holder = undefined;
    if (closing)
      return [closingScreen(session, slots.ending ?? { spare: slots.stage }), slots.overlay];
    if (!secret) return this.#table(slots);
    if (view.yours.length < 2 || session.holder === secret.seat)
      return this.#table({ ...slots, ...slotsOf(secret.show()) });
    const lift = () => (session.holder = secret.seat);
    return slots.stage
      ? this.#table({ ...slots, controls: [slots.controls, smallCover(view, secret, lift)] })
      : [this.#header(slots), cover(view, secret.seat, lift)];
  }

  /** Unless a screen keeps a shared device's secrets apart itself, it sees one seat's at most. @returns {Slots} */
  #slots() {
    const session = this.#session;
    const { view, prompt } = session;
    const screen = this.#screen;
    if (screen.keepsSecrets || view.yours.length < 2 || view.phase === "over")
      return slotsOf(screen.render(view));
    const held = prompt?.seat === session.holder && !this.isTelling;
    const narrowed = this.#viewFor(held ? session.holder : undefined);
    const slots = slotsOf(narrowed && screen.render(narrowed));
    if (!prompt || this.isTelling) return slots;
    const { title, tools, timer, key } = slots;
    return { title, tools, timer, key, secret: { seat: prompt.seat, show: () => slots } };
  }

  /** What the beat that is up says and shows takes the place of the present. @param {Slots} slots @returns {Slots} */
  #told(slots) {
    const beats = this.#beats;
    const { say, show } = beats.now ?? {};
    if (!say && !show) return slots;
    const skip = { key: "skip", type: "button", onclick: () => beats.skip(), "data-focus": true };
    const tv = this.#session.screen === "tv";
    const controls = (say || !tv) && [
      say && h("div.waiting.said", { role: "status" }, h("h2", null, say)),
      !tv && h("button.strip", skip, "Skip ahead", icon("last")),
    ];
    const shown = show && slotsOf(show(beats.ms));
    return { ...slots, secret: undefined, ending: undefined, controls, ...shown };
  }

  /** A phone that was scrolled down must not miss a new stage. @param {unknown} key */
  #scrollFor(key) {
    if (key !== this.#scrolledFor) scrollTo(0, 0);
    this.#scrolledFor = key;
  }

  /** @param {Slots} slots */
  #header({ title, tools, timer, layout }) {
    const session = this.#session;
    const { view, game } = session;
    const { deadline } = view;
    if (deadline && deadline !== this.#timer.deadline)
      this.#timer = { deadline, seconds: Math.max(Math.round((deadline - now()) / 1000), 1) };
    return topBar(
      layout?.split(" ").includes("roomy") ? ".over-wide" : ".over-table",
      session.company?.render() ??
        (typeof title === "object" ? title : h("h1.clip", null, title ?? game.title)),
      // Whoever took a shortcut to a night with a chosen seed needs no warning.
      !(session.mode && view.hosting) && seedFlag(view),
      countdown(view, timer === undefined ? this.#timer.seconds : timer),
      tools,
      session.screen === "tv" && lateInvitation(view),
      menuButton(session),
    );
  }

  /** @param {Slots} slots */
  #table(slots) {
    const { stage, controls, standings, side, layout, overlay } = slots;
    const shape = !standings && !side && (controls ? "no-side" : "stage-only");
    return [
      this.#header(slots),
      h(
        "main.table",
        { key: "table", class: [layout, shape].filter(Boolean).join(" ") },
        standings && h("div.scores", null, standings),
        h("div.stage", null, stage),
        controls && h("section.dock", { "aria-label": "Your move" }, controls),
        side && h("div.side", null, side),
      ),
      overlay,
    ];
  }
}
