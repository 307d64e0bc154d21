// The finale's place in a night's page. Its code loads only once there is one.

import { attempt, closeDialog, redraw } from "../app.js";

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
