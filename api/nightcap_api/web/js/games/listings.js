// What is known of the built-in games before their screens load.

import { beerRun } from "./beer-run/listing.js";
import { drinkExchange } from "./drink-exchange/listing.js";

export const BUILT_IN = [drinkExchange, beerRun];

/** @param {string} id */
export const listingOf = (id) =>
  BUILT_IN.find(({ variants }) => Object.keys(variants).includes(id));
