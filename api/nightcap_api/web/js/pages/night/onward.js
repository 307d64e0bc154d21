// Going on to the evening's next game, each device when it has seen this one end.

import { call, gameInfo, nightPath } from "../../api/requests.js";
import { go, redraw } from "../../app.js";
import { h } from "../../dom.js";
import { setTonight, tonightsNight } from "../../lib/whereabouts.js";
import { button, link } from "../../ui/parts.js";
import { withMarks } from "../../ui/players.js";
import { Session } from "./session.js";

const PODIUM_MS = 7000;

/** @param {Session} session */
export const isTonight = ({ night, screen }) => tonightsNight(screen) === night;

/** @param {Session} session */
export function goOnward({ view, screen, newest }) {
  const night = `${newest?.night ?? view.rematch}`;
  setTonight(night, screen);
  go(`/n/${night}${screen === "tv" ? "/tv" : ""}`, { replace: true });
}

/** Whether the evening goes on, and this device has not followed it. @param {Session} session */
export const isBehind = (session) =>
  session.view.rematch &&
  (isTonight(session) || (session.newest && session.newest.phase !== "over"));

/** Takes this device on to the next game once it has shown the podium, or at once when that game starts. */
export class Follower {
  /** When it is time to leave. @type {number | undefined} */
  #due;
  #following = false;
  #sawItRun = false;
  /** The one that it has had stored. @type {string | null} */
  #code = null;
  /** The next night, for as long as this device stays behind. @type {Session | undefined} */
  #ahead;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get hasShownPodium() {
    return Date.now() >= (this.#due ?? Infinity);
  }

  /** To be called with each drawing. @param {boolean} telling */
  check(telling) {
    const { session } = this;
    const { view, newest, screen } = session;
    if (view.fork_of) return;
    if (view.phase !== "over" && !this.#sawItRun) setTonight(view.night, screen);
    if (view.evening_code !== this.#code && isTonight(session)) {
      this.#code = view.evening_code;
      setTonight(view.night, screen, this.#code);
    }
    this.#sawItRun ||= view.phase !== "over";
    // Nobody looks back on a TV, or at a lobby that was left for another game.
    this.#following ||=
      isTonight(session) || (Boolean(isBehind(session)) && (screen === "tv" || !view.table));
    if (view.phase !== "over" || !this.#following) return;
    if (this.#due === undefined && !telling) {
      this.#due = Date.now() + (view.table ? PODIUM_MS : 0);
      setTimeout(redraw, PODIUM_MS + 50);
    }
    if (!view.rematch) return;
    // Until the newest night is known, the next one may be long over.
    const begun =
      newest && [newest, this.#ahead?.view].some((next) => next && next.phase !== "lobby");
    if (begun || this.hasShownPodium) queueMicrotask(() => goOnward(session));
    else this.#ahead ??= new Session(view.rematch, screen);
  }

  close() {
    this.#ahead?.close();
  }
}

/** @param {Session} session */
export const nextGameCall = (session) => [
  session.newest?.phase === "playing" ? "Another game is on." : "The next game is ready.",
  session.screen !== "tv" && button("", () => goOnward(session), "Go there"),
];

/** @param {Content} band A what-if's. @param {Content} news */
export const banners = (band, news) =>
  h("div.banners", null, band, h("div", { role: "status" }, news && h("p.banner", null, news)));

/**
 * Whoever reads tonight's review or replay is still here, and hears of the next game. A what-if's
 * pages keep its band.
 * @param {string} night @param {Page} page @returns {Page}
 */
export function stillAtTheTable(night, page) {
  const session = tonightsNight("phone") === night ? new Session(night, "phone") : undefined;
  /** @type {{whatIf: import("./what-if.js").WhatIf, view: View} | undefined} */
  let fork;
  let closed = false;

  async function recognise() {
    /** @type {View} */
    const view = await call(nightPath(night));
    if (!view.fork_of) return;
    const [{ WhatIf }, { title }] = await Promise.all([
      import("./what-if.js"),
      gameInfo(view.rules),
    ]);
    await WhatIf.styles();
    if (!closed) fork = { whatIf: new WhatIf(view, title, "phone"), view: withMarks(view) };
    redraw();
  }
  // The page itself says what is wrong with a night that cannot be had.
  recognise().catch(() => {});

  function above() {
    if (!fork) return banners(null, session?.view?.rematch && nextGameCall(session));
    const { whatIf, view } = fork;
    whatIf.check();
    const own = link(".button", `/n/${night}`, view.phase === "over" ? "Its ending" : "Go to it");
    return banners(whatIf.band(view, own), whatIf.news());
  }

  return {
    title: page.title,
    render: () => [above(), page.render()],
    close() {
      closed = true;
      session?.close();
      fork?.whatIf.close();
      page.close?.();
    },
  };
}
