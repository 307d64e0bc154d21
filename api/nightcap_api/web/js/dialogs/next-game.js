// The host picks the evening's next game.

import { call } from "../api/requests.js";
import { attempt, closeDialog, go, openDialog } from "../app.js";
import { shelf } from "../shelf/shelf.js";
import { installedGames, peopleAt } from "../shelf/suiting.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";

export const NEXT_GAME = "Next game";

/** The games, and the ids of those that were played tonight. @param {Session} session */
export async function tonightsGames({ path }) {
  /** @type {[{games: GameInfo[]}, Evening]} */
  const [{ games }, { nights }] = await Promise.all([
    installedGames(),
    call(`${path}/evening?tonight=true`),
  ]);
  const played = nights.filter((one) => one.phase === "over" && !one.unplayed);
  return { games, played: played.map(({ game }) => game) };
}

/** @param {Session} session */
export async function pickNextGame(session) {
  const found = await attempt(() => tonightsGames(session));
  const title = session.view.phase === "lobby" ? "Change the game" : NEXT_GAME;
  if (found) openDialog(title, () => nextGames(session, found), "wide");
}

/** @param {Session} session @param {{games: GameInfo[], played: string[]}} tonight */
export function nextGames(session, { games, played }) {
  const { phase, game: present, night, seats, yours } = session.view;
  const inLobby = phase === "lobby";

  /** @param {GameInfo} game */
  async function choose({ id, listing }) {
    if (inLobby && id === present) return closeDialog();
    const options = id === present ? undefined : listing.options;
    const taken = await session.send({ type: "rematch", game: id, options });
    if (taken && location.pathname.includes(night))
      go(`/n/${session.view.rematch}`, { replace: true });
  }

  const same = !inLobby && games.find(({ id }) => id === present);
  const alone = seats.every(({ homie }, seat) => homie || yours.includes(seat));
  return shelf(games, {
    company: { people: peopleAt(seats), played, devices: alone ? 1 : 2 },
    choose,
    chosen: inLobby ? present : undefined,
    tools: same && button("", () => choose(same), icon("again"), "Rematch"),
  });
}
