// The way into the finale and out of it. The finale's own code loads only once there is one.

import { call } from "../api/requests.js";
import { attempt, closeDialog, redraw } from "../app.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";

/** Whoever may pick the next game. @param {Session} session */
export const mayEnd = ({ view, isMember }) =>
  !(view.rematch || view.fork_of || view.imported) &&
  (view.hosting || (isMember && view.host_away && view.phase === "over"));

/** For every screen. Resolves to nothing if it is refused. @param {Session} session @param {boolean} on */
export const setFinale = ({ path }, on, slide = "") =>
  attempt(() => call(`${path}/finale`, { on, slide }));

/** @param {Session} session */
export const endButton = (session) =>
  mayEnd(session) && button("", () => setFinale(session, true), icon("away"), "End the evening");

export class FinaleSlot {
  /** @type {import("./finale.js").Finale | undefined} */
  #finale;
  /** @type {typeof import("./finale.js") | undefined} */
  #code;
  #asked = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get isTelling() {
    return this.#finale?.isTelling ?? false;
  }

  /** Nothing, unless the evening is ending. @returns {Content} */
  render() {
    if (!this.session.view.finale) return void this.close();
    if (!this.#asked) this.#load();
    if (this.#code && !this.#finale) {
      closeDialog();
      this.#finale = new this.#code.Finale(this.session);
    }
    return this.#finale?.render();
  }

  close() {
    this.#finale?.close();
    this.#finale = undefined;
    this.#asked = this.#code !== undefined;
  }

  async #load() {
    this.#asked = true;
    this.#code = await attempt(async () => {
      const code = await import("./finale.js");
      await code.finaleStyles();
      return code;
    });
    redraw();
  }
}
