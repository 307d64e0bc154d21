// The night that this screen is at. It outlasts a reload, and tells tonight's night from one that
// is only looked back on.

import { getStored, setStored } from "./storage.js";

/** A TV's tab and a player's can share a browser. @param {string} screen */
const slot = (screen) => (screen === "tv" ? "tonight-on-tv" : "tonight");

/** @param {string} night @param {string} screen */
export const setTonight = (night, screen) => setStored(slot(screen), night);

/** @param {string} screen */
export const tonightsNight = (screen) => getStored(slot(screen));
