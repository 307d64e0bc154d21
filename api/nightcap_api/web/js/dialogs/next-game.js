// The host picks the evening's next game.

import { call } from "../api/requests.js";
import { attempt, closeDialog, go, openDialog } from "../app.js";
import { h } from "../dom.js";
import { counted } from "../ui/parts.js";

/** @param {Session} session */
export async function pickNextGame(session) {
  /** @type {GameInfo[] | undefined} */
  const games = await attempt(async () => (await call("/v1/games?brief=true")).games);
  if (!games) return;
  const { view } = session;
  const people = view.seats.filter(({ homie }) => !homie).length;
  const inLobby = view.phase === "lobby";

  /** @param {GameInfo} game */
  function choice({ id, title, pitch, max_seats }) {
    const fits = people <= max_seats;
    async function onclick() {
      if (!fits) return;
      closeDialog();
      const taken = await session.goOnTo(id);
      if (taken && location.pathname.includes(view.night))
        go(`/n/${session.view.rematch}`, { replace: true });
    }
    return h(
      "button.choice",
      { onclick, "aria-disabled": !fits },
      h("strong", null, id === view.game && "Rematch: ", title),
      h("span.small.soft", null, fits ? pitch : `For ${counted(max_seats, "player")} at most.`),
    );
  }

  const same = games.filter(({ id }) => id === view.game && !inLobby);
  const others = games.filter(({ id }) => id !== view.game && session.canPlay(id));
  openDialog(inLobby ? "Change the game" : "Next game", () => [
    h("p.small.soft", null, "Everyone comes along, and the code stays the same."),
    [...same, ...others].map(choice),
  ]);
}
