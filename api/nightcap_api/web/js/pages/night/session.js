// This browser's place in one night: the newest view, and a way to send commands.

import { connectTo } from "../../api/connection.js";
import { call, nightPath, Refused, send, takeSeat } from "../../api/requests.js";
import { attempt, redraw } from "../../app.js";
import { heldFirst } from "../../frame/sharing.js";
import { loadGame } from "../../games/registry.js";
import { saveHash } from "../../lib/seed-hashes.js";
import { play } from "../../lib/sound.js";
import { tonightsCode } from "../../lib/whereabouts.js";
import { askReachAgain } from "../../ui/invite.js";
import { withMarks } from "../../ui/players.js";

/** @typedef {{prepare?(view: View): Promise<unknown>, changed?(before: View, view: View): void, returned?(): void, rolledBack?(): void, reaction?(reaction: Reaction): void}} Listener */

/** The page quotes only keys from its view, so one that is unknown has closed. @param {unknown} error @returns {never} */
function explained(error) {
  const closed = error instanceof Refused && error.code === "no_such_prompt";
  throw closed ? new Refused(error.code, "Too late: the game has moved on.") : error;
}

export class Session {
  /** @type {View} */
  view = /** @type {any} */ (null);
  /** @type {Game} */
  game = /** @type {any} */ (null);
  online = true;
  /** What a shortcut put at the end of the night's address. @type {string | undefined} */
  mode;
  /** On a shared device, the seat whose player has lifted the cover. @type {number | undefined} */
  holder;
  /** Why the night can't be shown, if it can't. @type {import("../../api/requests.js").Refused | undefined} */
  gone;
  /** Once this night has a rematch: the evening's newest night, as it stood then. @type {View | undefined} */
  newest;
  /** On a TV, the Homies' remarks. @type {import("../../company/company.js").Company | undefined} */
  company;
  /** If the night is one. @type {import("./what-if.js").WhatIf | undefined} */
  whatIf;
  /** @type {Set<string>} */
  #sending = new Set();
  #closed = false;
  #listener;
  /** The connection's last view. @type {View | undefined} */
  #told;

  /** @param {string} night @param {"phone" | "tv"} screen @param {Listener} listener */
  constructor(night, screen, listener = {}) {
    this.night = night;
    this.screen = screen;
    this.path = nightPath(night);
    this.#listener = listener;
    // A shared screen asks as a spectator, so no secret even reaches it.
    this.connection = connectTo(night, screen === "tv", {
      code: () => tonightsCode(night, screen),
      prepare: async (view) => {
        this.game ??= await loadGame(view.rules);
        await listener.prepare?.(view);
        if (screen === "tv")
          this.company ??= await (await import("../../company/company.js")).Company.of(this);
      },
      view: (view, isFirst) => {
        if (!this.online) askReachAgain();
        this.online = true;
        this.#hear(view);
        if (isFirst) listener.returned?.();
      },
      lost: () => {
        this.online = false;
        redraw();
      },
      gone: (why) => {
        this.gone = why;
        redraw();
      },
      reaction: listener.reaction,
    });
  }

  /** The table's sounds come from the TV alone. @param {Sound} sound */
  cue(sound) {
    if (this.screen === "tv") play(sound);
  }

  /** The screen shows scores changing, which a Homie may remark on. @param {number[]} before @param {number[]} after */
  scored(before, after) {
    this.company?.scored(before, after);
  }

  /** The prompt to answer now. @returns {Prompt | undefined} */
  get prompt() {
    return this.view.prompts[0];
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
    const view = await attempt(() => this.connection.send(command, prompt).catch(explained));
    this.#sending.delete(what);
    if (view) this.#take(view);
    redraw();
    return view !== undefined;
  }

  /** It is tried once: a cheer that comes late is worse than none. @param {Omit<Reaction, "seat">} reaction */
  react(reaction) {
    return send(`${this.path}/reactions`, { method: "POST", body: JSON.stringify(reaction) });
  }

  /** What the game makes of a pack's file. @param {Blob} file @param {Record<string, string>} [query] @returns {Promise<ReadPack>} */
  readPack(file, query) {
    return call(`/v1/games/${this.game.id}/packs?${new URLSearchParams(query)}`, file);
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
  async #lookAhead(view) {
    let newest = view;
    const query = new URLSearchParams({ code: tonightsCode(this.night, this.screen) });
    const anonymous = this.screen === "tv";
    try {
      while (newest.rematch)
        newest = await call(`${nightPath(newest.rematch)}?${query}`, undefined, { anonymous });
    } catch {
      return;
    }
    this.newest = newest;
    redraw();
  }

  /**
   * A connection's views come in order, so what they take back is gone from the server.
   * @param {View} view
   */
  #hear(view) {
    const told = this.#told;
    this.#told = view;
    const wentBack = told && (view.seq < told.seq || (view.rolled_back && !told.rolled_back));
    if (wentBack || (told?.rematch && !view.rematch)) {
      this.view = withMarks(view);
      this.newest = undefined;
    }
    if (wentBack) this.#listener.rolledBack?.();
    this.#take(view);
  }

  /** @param {View} view */
  #take(view) {
    const before = this.view;
    redraw();
    if (this.#closed || (before && view.seq < before.seq)) return;
    // A command's answer can be overtaken by the view that announces the next game.
    const rematch = view.rematch ?? before?.rematch ?? null;
    // The code stays up for the podium's last seconds, though it is the next night's by now.
    const evening_code = rematch ? (before?.evening_code ?? null) : view.evening_code;
    const prompts = heldFirst(view.prompts, this.holder === undefined ? undefined : this.prompt);
    this.view = withMarks({ ...view, rematch, evening_code, prompts });
    if (view.rematch && !before?.rematch) this.#lookAhead(view);
    if (before) this.#listener.changed?.(before, this.view);
    else saveHash(view);
  }
}
