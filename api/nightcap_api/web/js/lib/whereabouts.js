// The night that this screen is at. It outlasts a reload, and tells tonight's night from one that
// is only looked back on.

import { getStored, setStored } from "./storage.js";

/** A TV's tab and a player's can share a browser. @param {string} screen */
const slot = (screen) => (screen === "tv" ? "tonight-on-tv" : "tonight");

/** @param {string} night @param {string} screen @param {string | null} [code] Its evening's. */
export function setTonight(night, screen, code) {
  setStored(slot(screen), night);
  if (code) setStored(`${slot(screen)}-code`, code);
}

/**
 * With it, a screen without a seat follows a group's evening, as a replay's link alone cannot.
 * @param {string} night @param {string} screen
 */
export const tonightsCode = (night, screen) =>
  tonightsNight(screen) === night ? getStored(`${slot(screen)}-code`) : "";

/** @param {string} screen */
export const tonightsNight = (screen) => getStored(slot(screen));
