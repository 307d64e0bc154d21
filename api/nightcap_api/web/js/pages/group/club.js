// A group as its page knows it, kept fresh while the page is open.

import { call, Refused } from "../../api/requests.js";
import { attempt, redraw } from "../../app.js";
import { forgetGroup, groupPath, knownGroup, rememberGroup } from "../../lib/groups.js";
import { listen } from "../../lib/listening.js";
import { setStored } from "../../lib/storage.js";
import { installedGames } from "../../shelf/suiting.js";
import { findMe } from "./names.js";

const REFRESH_MS = 15_000;
const YEAR_IS_PLAIN_MS = 300 * 86_400_000;
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const DAY_OF_YEAR = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** @param {number} time */
export const day = (time) =>
  (Date.now() - time < YEAR_IS_PLAIN_MS ? DAY : DAY_OF_YEAR).format(time);

export class Club {
  /** @type {GroupInfo} */
  group = /** @type {any} */ (null);
  /** @type {GameInfo[]} */
  games = [];
  /** Why it can't be shown. @type {Error | undefined} */
  gone;
  /** Counts the changes to its results and names, so that other parts know to ask again. */
  edition = 0;
  #said = "";
  #asked = 0;
  #busy = false;

  /** @param {string} code As it was typed. */
  constructor(code) {
    this.code = code;
    const refresh = () => document.hidden || this.load();
    const timer = setInterval(refresh, REFRESH_MS);
    const stop = listen([document, "visibilitychange", refresh]);
    this.close = () => {
      // An answer that is on its way would bring back a group that has just been forgotten.
      this.#asked++;
      clearInterval(timer);
      stop();
    };
    this.load();
  }

  get path() {
    return groupPath(this.code);
  }

  get address() {
    return `/g/${this.code}`;
  }

  get me() {
    return findMe(this.group.members, knownGroup(this.code)?.me);
  }

  /** Their name and face are then ready for the next room. @param {GroupMember | null} member */
  setMe(member) {
    rememberGroup(this.group, { me: member?.id ?? "" });
    if (member) setStored("name", member.name);
    if (member?.face) setStored("face", member.face);
    redraw();
  }

  /** A game that is no longer installed goes by its id. @param {string} id */
  titleOf(id) {
    return this.games.find((game) => game.id === id)?.title ?? id;
  }

  async load() {
    const asked = ++this.#asked;
    try {
      const [group, { games }] = await Promise.all([
        call(this.path),
        this.games.length ? this : installedGames(),
      ]);
      if (asked !== this.#asked) return;
      const said = JSON.stringify([group.members, group.seasons, group.evenings]);
      if (said !== this.#said) [this.#said, this.edition] = [said, this.edition + 1];
      [this.group, this.games, this.code, this.gone] = [group, games, group.code, undefined];
      rememberGroup(group);
    } catch (error) {
      if (asked !== this.#asked) return;
      const isUnknown = error instanceof Refused && error.code === "no_such_group";
      if (isUnknown) {
        forgetGroup(this.code);
        this.close();
      }
      if (isUnknown || !this.group) this.gone = /** @type {Error} */ (error);
    }
    redraw();
  }

  /** Resolves to the answer, or to nothing if it was refused or is a second tap. @param {string} route @param {object} body */
  async post(route, body = {}) {
    if (this.#busy) return undefined;
    this.#busy = true;
    const answer = await attempt(() => call(`${this.path}${route}`, body));
    this.#busy = false;
    return answer;
  }

  /** As `post`, and then shows what has changed. @param {string} route @param {object} [body] */
  async change(route, body) {
    const answer = await this.post(route, body);
    if (answer) await this.load();
    return answer;
  }
}
