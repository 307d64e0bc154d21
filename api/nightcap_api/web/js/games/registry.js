// Finds a game's screens: its own, the built-in ones or the plain page. They load on first use.

import { gameInfo, Refused } from "../api/requests.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { listingOf } from "./listings.js";

/** @template T @param {Promise<T>} module @param {string[]} styles */
async function withStyles(module, styles) {
  const sheets = styles.map((name) => loadStylesheet(`/web/css/${name}.css`));
  try {
    return (await Promise.all([module, ...sheets]))[0];
  } catch {
    // A browser remembers a module that failed to load, so trying again would not help.
    throw new Refused("not_loaded", "The game could not be loaded. Reload the page.");
  }
}

/** @param {GameInfo} game */
async function screensOf(game) {
  const listing = !game.screens && listingOf(game.id);
  if (listing) return (await withStyles(listing.screens(), listing.styles)).default[game.id];
  return (await withStyles(import("./plain/index.js"), ["plain"])).pluginScreens(game);
}

/** @param {string} rules Such as "beer-run/1". @returns {Promise<Game>} */
export async function loadGame(rules) {
  const game = await gameInfo(rules);
  return { ...game, screens: await screensOf(game) };
}
