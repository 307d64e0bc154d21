// This browser's place in one night: the newest view, and a way to send commands.

import { connectTo } from "../../api/connection.js";
import { call, nightPath, takeSeat } from "../../api/requests.js";
import { attempt, closeDialog, go, redraw } from "../../app.js";
import { loadGame } from "../../games/registry.js";
import { saveHash } from "../../lib/seed-hashes.js";
import { withBots } from "../../ui/parts.js";

export class Session {
  /** @type {View} */
  view = /** @type {any} */ (null);
  /** @type {Game} */
  game = /** @type {any} */ (null);
  online = true;
  /** Why the night can't be shown, if it can't. @type {import("../../api/requests.js").Refused | undefined} */
  gone;
  changedAt = Date.now();
  /** @type {Set<string>} */
  #sending = new Set();
  #closed = false;

  /** @param {string} night @param {string} screen "phone", "tv", or one of a listing's modes. */
  constructor(night, screen) {
    this.night = night;
    this.screen = screen;
    this.path = nightPath(night);
    // A shared screen asks as a spectator, so no secret even reaches it.
    this.connection = connectTo(night, screen === "tv", {
      prepare: async (view) => {
        this.game ??= await loadGame(view.rules);
      },
      view: (view) => {
        this.online = true;
        this.#take(view);
        redraw();
      },
      lost: () => {
        this.online = false;
        redraw();
      },
      gone: (why) => {
        this.gone = why;
        redraw();
      },
    });
  }

  get isMember() {
    return this.view.hosting || this.view.yours.length > 0;
  }

  /** @param {Prompt} prompt */
  isSending(prompt) {
    return this.#sending.has(prompt.key);
  }

  /**
   * Resolves to whether the command was taken. A second tap on the same thing is ignored.
   * @param {Command} command
   * @param {string} [prompt]
   */
  async send(command, prompt) {
    const what = prompt ?? JSON.stringify(command);
    if (this.#sending.has(what)) return false;
    this.#sending.add(what);
    redraw();
    const view = await attempt(() => this.connection.send(command, prompt));
    this.#sending.delete(what);
    if (view) this.#take(view);
    redraw();
    return view !== undefined;
  }

  /** @param {"seats" | "move-ins"} route @param {object} body */
  async sit(route, body) {
    if (this.#sending.has(route)) return false;
    this.#sending.add(route);
    const seated = await attempt(() => takeSeat(`${this.path}/${route}`, body));
    if (seated && !this.#closed) this.connection.identify();
    const view = seated && (await attempt(() => call(this.path)));
    this.#sending.delete(route);
    // A pass in a link can be answered before the game is known. The connection then brings both.
    if (view && this.game) this.#take(view);
    return seated !== undefined;
  }

  close() {
    this.#closed = true;
    this.connection.close();
  }

  /** @param {View} view */
  #take(view) {
    const before = this.view;
    if (this.#closed || (before && view.seq < before.seq)) return;
    if (view.seq !== before?.seq) this.changedAt = Date.now();
    if (!before) saveHash(view);
    this.view = withBots(view);
    // A dialog must not hide the first round, closing time or the loss of a seat.
    if (before && (view.phase !== before.phase || view.yours.length < before.yours.length)) {
      closeDialog();
    }
    if (before && !before.rematch && view.rematch) {
      go(`/n/${view.rematch}${this.screen === "tv" ? "/tv" : ""}`);
    }
    redraw();
  }
}
