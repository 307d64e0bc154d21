// Keeping an eye on the real evening from a page that is no part of it.

import { go, redraw } from "../../app.js";
import { setTonight } from "../../lib/whereabouts.js";
import { Session } from "./session.js";

export class Lookout {
  /** The newest night that it has found. */
  #session;
  #needsASeat;
  #closed = false;
  /** Whether it has been looking since before the game that it finds was started. */
  isNew = false;

  /** @param {string} night @param {boolean} needsASeat Or else watching that evening is enough. */
  constructor(night, needsASeat) {
    this.#session = new Session(night, "phone");
    this.#needsASeat = needsASeat;
  }

  /** The evening's game that is open or running, if any. To be asked with each drawing. */
  find() {
    const session = this.#session;
    const { view, newest, gone } = session;
    if (!view || gone || view.imported || this.#closed) return undefined;
    const next = view.fork_of?.night ?? newest?.night;
    if (next && next !== session.night) {
      session.close();
      this.#session = new Session(next, "phone");
      redraw();
      return undefined;
    }
    this.isNew ||=
      view.phase === "lobby" || (view.phase === "over" && !view.rematch && !view.fork_of);
    const concerned = session.isMember || !this.#needsASeat;
    return view.phase !== "over" && concerned ? session : undefined;
  }

  close() {
    this.#closed = true;
    this.#session.close();
  }
}

/** @param {Session} session */
export function goThere({ night }) {
  setTonight(night, "phone");
  go(`/n/${night}`);
}
