// The finale on one device. The view says which slide began when, and each screen plays on from there.

import { now } from "../api/requests.js";
import { redraw } from "../app.js";
import { menuButton } from "../dialogs/menu.js";
import { pickNextGame } from "../dialogs/next-game.js";
import { h } from "../dom.js";
import { Beats } from "../frame/beats.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { icon } from "../ui/icons.js";
import { button, link, topBar } from "../ui/parts.js";
import { mayEnd, setFinale } from "./ending.js";
import { hide, recapStyles, recaps } from "./loading.js";
import { leftAfter, needsTheJury, runningOrder } from "./running-order.js";
import { pictureButton } from "./saving.js";
import { interlude, OPENING, SLIDES } from "./slides.js";

const RETRY_MS = 3000;

/** @type {Record<string, Sound>} */
const SOUNDS = { opening: "won", award: "coins", drum: "dice", champion: "fanfare" };

export const finaleStyles = async () => {
  await recapStyles();
  await loadStylesheet("/web/css/finale.css");
};

export class Finale {
  #session;
  /** @type {Beats<Beat & import("./running-order.js").Slot>} */
  #beats;
  /** @type {Recap | undefined} */
  #recap;
  /** @type {View["finale"]} */
  #heard = null;
  /** The slide to play on from, and when it began. */
  #from = { key: "", at: 0 };
  #sounded = "";
  /** It has gone on to the awards, and waits for no review any more. */
  #gaveUp = false;
  #asking = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#beats = new Beats(redraw, (sound) => session.cue(sound));
  }

  get isTelling() {
    return this.#beats.now?.kind !== "champion";
  }

  close() {
    this.#asking += 1;
    this.#beats.keep(() => false);
  }

  render() {
    this.#hear();
    const [session, recap, up] = [this.#session, this.#recap, this.#beats.now];
    const waiting = interlude(this.#from.key ? "One moment" : OPENING);
    const { label, body } = recap && up ? SLIDES[up.kind](recap, up.at) : waiting;
    const key = up?.key ?? "opening";
    return [
      topBar(".over-finale", h("h1", null, label), menuButton(session)),
      h(
        "main.finale",
        { key: "finale", "aria-live": "polite" },
        h("div.slide", { key, class: `of-${up?.kind ?? "opening"}` }, body),
      ),
      session.screen !== "tv" && h("div.dock.finale-dock", null, this.#controls()),
    ];
  }

  #hear() {
    const [before, { finale }] = [this.#heard, this.#session.view];
    this.#heard = finale;
    if (!finale) return;
    const moved = finale.at !== before?.at;
    // A device that hears it happen needs no clock, and its own may be a little off.
    if (moved) this.#from = { key: finale.slide, at: before ? now() : finale.at };
    if (finale.edition !== before?.edition) {
      if (before) this.#from.at = now();
      [this.#recap, this.#gaveUp] = [undefined, false];
      this.#beats.keep(() => false);
      this.#load();
    } else if (moved) this.#play();
  }

  async #load() {
    const asking = ++this.#asking;
    try {
      for await (const recap of recaps(this.#session.night, this.#session.screen === "tv")) {
        if (asking !== this.#asking) return;
        const counted = this.#beats.now?.kind === "counting" && !recap.pending;
        if (counted) this.#from.at = now();
        this.#recap = recap;
        this.#play();
      }
    } catch {
      setTimeout(() => asking === this.#asking && this.#load(), RETRY_MS);
    }
  }

  #play() {
    if (!this.#recap) return;
    const scale = this.#session.view.time_scale;
    const order = runningOrder(this.#recap)
      .filter(({ kind }) => kind !== "counting" || !this.#gaveUp)
      .map((one) => ({ ...one, wait: one.wait * scale }));
    const [first, ...rest] = leftAfter(order, this.#from.key, now() - this.#from.at);
    // While the jury is out, an award or an answer that was up keeps its turn.
    const keeps = first.kind === "counting" && needsTheJury(this.#from.key);
    if (!keeps) this.#from = { key: first.key, at: now() - first.spent };
    const beats = [first, ...rest].map((slot) => ({
      ...slot,
      sound: slot.key === this.#sounded ? undefined : SOUNDS[slot.kind],
      begin: () => {
        this.#sounded = slot.key;
        if (slot !== first) this.#from = { key: slot.key, at: now() };
        this.#gaveUp ||= needsTheJury(slot.key);
      },
    }));
    this.#beats.keep(() => false);
    this.#beats.add(beats);
  }

  /** @returns {Content} */
  #controls() {
    const [session, recap, [up, next]] = [this.#session, this.#recap, this.#beats.queue];
    const toRecap = (look = "") => link(`.button${look}`, `/n/${session.night}/recap`, "The recap");
    const goTo = (/** @type {string} */ slide) => () => setFinale(session, true, slide);
    const hosts = mayEnd(session);
    const goOn = hosts && button("", () => oneMoreGame(session), "One more game");
    if (recap && up?.kind === "champion")
      return [
        toRecap(".primary"),
        pictureButton(session.night),
        hosts && button("", goTo(""), icon("again"), "Play it again"),
        goOn,
      ];
    const lists = { answer: recap?.answers, drawing: recap?.drawings };
    const shown = Object.entries(lists).find(([kind]) => kind === up?.kind)?.[1]?.[up.at];
    const hiding =
      recap &&
      shown &&
      recap.games[shown.game].hosting &&
      button(".quiet.across", () => hide(recap, shown), "Hide this on every screen");
    if (!hosts) return [hiding, toRecap(".across")];
    return [
      hiding,
      button("", goTo("drum"), "To the champion"),
      button(".primary", goTo(next?.key ?? "game"), "Next", icon("next")),
      toRecap(),
      goOn,
    ];
  }
}

/** @param {Session} session */
async function oneMoreGame(session) {
  const taken = await setFinale(session, false);
  if (taken && session.view.phase === "over") pickNextGame(session);
}
