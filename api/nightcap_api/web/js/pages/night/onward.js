// Going on to the evening's next game, each device when it has seen this one end.

import { go, redraw } from "../../app.js";
import { h } from "../../dom.js";
import { getStored, setStored } from "../../lib/storage.js";
import { button } from "../../ui/parts.js";
import { Session } from "./session.js";

const PODIUM_MS = 7000;

/** A TV's tab and a player's can share a browser. @param {string} screen */
const slot = (screen) => (screen === "tv" ? "tonight-on-tv" : "tonight");

/** It outlasts a reload, and tells tonight's night from one that is only looked back on. @param {string} night @param {string} screen */
export const setTonight = (night, screen) => setStored(slot(screen), night);

/** @param {Session} session */
export const isTonight = ({ night, screen }) => getStored(slot(screen)) === night;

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

/** @param {Session} session @returns {(telling: boolean) => void} To be called with each drawing. */
export function follower(session) {
  /** When it is time to leave. @type {number | undefined} */
  let due;
  let following = false;
  let sawItRun = false;
  return (telling) => {
    const { view, newest, screen } = session;
    if (view.phase !== "over" && !sawItRun) setTonight(view.night, screen);
    sawItRun ||= view.phase !== "over";
    // Nobody looks back on a TV, or at a lobby that was left for another game.
    following ||=
      isTonight(session) || (Boolean(isBehind(session)) && (screen === "tv" || !view.table));
    if (view.phase !== "over" || !following) return;
    if (due === undefined && !telling) {
      due = Date.now() + (view.table ? PODIUM_MS : 0);
      setTimeout(redraw, PODIUM_MS + 50);
    }
    const overslept = newest && newest.phase !== "lobby";
    if (overslept || (view.rematch && Date.now() >= (due ?? Infinity))) {
      queueMicrotask(() => goOnward(session));
    }
  };
}

/** @param {Session} session */
export const nextGameCall = (session) => [
  session.newest?.phase === "playing" ? "Another game is on." : "The next game is ready.",
  session.screen !== "tv" && button("", () => goOnward(session), "Go there"),
];

/** Whoever reads tonight's review or replay is still here, and hears of the next game. @param {string} night @param {Page} page @returns {Page} */
export function stillAtTheTable(night, page) {
  if (getStored(slot("phone")) !== night) return page;
  const session = new Session(night, "phone");
  const call = () => session.view?.rematch && h("p.banner", null, nextGameCall(session));
  return {
    title: page.title,
    render: () => [h("div.banners", { role: "status" }, call()), page.render()],
    close() {
      session.close();
      page.close?.();
    },
  };
}
