// Getting an evening's recap, which grows while the server looks into its games.

import { call, nightPath, sleep } from "../api/requests.js";
import { attempt } from "../app.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { chancesStyles } from "../pages/replay/chances.js";
import { toldApart } from "../ui/players.js";

const AGAIN_MS = 700;

export const recapStyles = () =>
  Promise.all([
    chancesStyles(),
    loadStylesheet("/web/css/stage/drawings.css"),
    loadStylesheet("/web/css/recap.css"),
  ]);

/**
 * Each state of the recap, until it is complete.
 * @param {string} night @param {boolean} [anonymous] @returns {AsyncGenerator<Recap>}
 */
export async function* recaps(night, anonymous) {
  for (;;) {
    /** @type {Recap} */
    const recap = await call(`${nightPath(night)}/recap`, undefined, { anonymous });
    const games = recap.games.map((game) => ({ ...game, seats: toldApart(game.seats) }));
    yield { ...recap, games, standings: toldApart(recap.standings) };
    if (!recap.pending) return;
    await sleep(AGAIN_MS);
  }
}

/** Resolves to nothing if it is refused. @param {Recap} recap @param {Favourite} favourite */
export function hide({ games }, { game, exhibit: { text, drawing } }) {
  const command = text ? { type: "hide", text } : { type: "hide_drawing", drawing };
  return attempt(() => call(`${nightPath(games[game].night)}/commands`, { command }));
}
