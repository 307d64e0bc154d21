// The games that this client can draw.

import { Refused } from "../api.js";
import { exchange, realTable } from "./exchange/index.js";

export { PRACTICE } from "./exchange/practice.js";
export { printPage } from "./exchange/print.js";

export const HOUSE_GAME = "drink-exchange";
export const REAL_TABLE_GAME = "drink-exchange-table";

/** @type {Record<string, GameScreens>} */
const SCREENS = { [HOUSE_GAME]: exchange, [REAL_TABLE_GAME]: realTable };

/** @param {GameInfo} game */
export function screensOf(game) {
  if (!SCREENS[game.id]) throw new Refused("unknown_game", "This client can't draw that game.");
  return SCREENS[game.id];
}
