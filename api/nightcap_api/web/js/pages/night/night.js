// A night, from the invitation through the lobby to the game's own screen.

import { redraw } from "../../app.js";
import { askForPass } from "../../dialogs/passes.js";
import { h } from "../../dom.js";
import { button, errorPage, message, named } from "../../ui/parts.js";
import { joinScreen } from "./join.js";
import { lobby, tvLobby } from "./lobby.js";
import { Session } from "./session.js";

const HOST_MISSED_MS = 125_000;
const IDLE_REDRAW_MS = 5000;

/**
 * @param {string} night
 * @param {Session["screen"]} screen
 * @param {string} hash It can hold a seat's pass, and never reaches the server.
 * @returns {Page}
 */
export function nightPage(night, screen, hash) {
  const session = new Session(night, screen);
  let tickedAt = 0;
  // Only a countdown needs every tick, and a phone's battery has to last the night.
  const ticker = setInterval(() => {
    if (!session.view?.deadline && Date.now() - tickedAt < IDLE_REDRAW_MS) return;
    tickedAt = Date.now();
    redraw();
  }, 500);
  let watching = false;
  const join = joinScreen(session, () => {
    watching = true;
    redraw();
  });
  const invited = () => screen !== "tv" && session.view?.code && !session.isMember && !watching;
  /** @type {ReturnType<GameScreens["play"]> | undefined} */
  let table;

  const pass = new URLSearchParams(hash.slice(1)).get("pass");
  if (pass) {
    history.replaceState(null, "", location.pathname);
    session.sit("move-ins", { pass });
  }

  function body() {
    const { view, gone } = session;
    if (gone?.code === "needs_upgrade")
      return errorPage("This night can't be opened", gone.message);
    if (gone) return errorPage("This night is not here", gone.message);
    if (!view) return message("Opening the door…");
    if (view.table && !invited()) {
      table ??= session.game.screens.play(session);
      return table.render();
    }
    if (view.phase === "over") return errorPage("This room has closed", "The host ended it.");
    if (screen === "tv") return tvLobby(session);
    return session.isMember ? lobby(session) : join();
  }

  return {
    title: () => `${session.view?.prompts.length ? "Your move · " : ""}Nightcap`,
    render: () => h("div.night", { class: screen }, banner(session, !invited()), body()),
    close() {
      clearInterval(ticker);
      table?.close?.();
      session.close();
    },
  };
}

/** @param {Session} session @param {boolean} inside */
function banner(session, inside) {
  const content = (inside || !session.online) && bannerContent(session);
  return h("div.banners", { role: "status" }, content && h("p.banner", null, content));
}

/** @param {Session} session @returns {Content} */
function bannerContent(session) {
  const { view } = session;
  if (session.gone) return null;
  if (!session.online) {
    return `Connection lost. ${view?.yours.length ? "Your seat is kept. " : ""}Reconnecting…`;
  }
  if (view?.imported) return "Imported from a log file, and read-only.";
  if (!view || view.phase === "over") return null;
  if (needsNewHost(session)) {
    const host = view.host === null ? "The host" : named(view.seats[view.host]);
    return [
      `${host} has been quiet.`,
      button("", () => session.send({ type: "take_over" }), "Take over as host"),
    ];
  }
  if (view.paused) {
    const resume = button("", () => session.send({ type: "resume" }), "Resume");
    return view.hosting ? ["The night is paused.", resume] : "The host has paused the night.";
  }
  if (view.phase === "playing" && session.screen !== "tv" && !session.isMember) {
    const door = view.locked ? " The door is locked." : "";
    return [`You are watching.${door}`, button("", () => askForPass(session), "Lost your seat?")];
  }
  return null;
}

/** @param {Session} session */
function needsNewHost({ view, changedAt }) {
  const stuck = view.paused || view.prompts.length === 0;
  return view.yours.length > 0 && !view.hosting && stuck && Date.now() - changedAt > HOST_MISSED_MS;
}
