// A game opens with how to win it, unless its host has switched that off.

import { getStored, setStored } from "./storage.js";

export const hasOpenings = () => getStored("openings") !== "off";

/** @param {boolean} on */
export const setOpenings = (on) => setStored("openings", on ? "" : "off");

export const startCommand = () => ({ type: "start", ...(hasOpenings() && { opening: true }) });
