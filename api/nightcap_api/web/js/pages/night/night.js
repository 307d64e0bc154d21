// A night, from the invitation through the lobby to the game's own screen.

import { closeDialog, notify, redraw } from "../../app.js";
import { followClaim } from "../../dialogs/claims.js";
import { reactionShower } from "../../dialogs/reactions.js";
import { speedKeeper } from "../../dialogs/speed.js";
import { h } from "../../dom.js";
import { FinaleSlot } from "../../finale/slot.js";
import { Frame } from "../../frame/frame.js";
import { cover } from "../../frame/sharing.js";
import { getStored, setStored } from "../../lib/storage.js";
import { setTonight } from "../../lib/whereabouts.js";
import { errorPage, link, message } from "../../ui/parts.js";
import { noteRoles, resumeRoles } from "./absence.js";
import { banner } from "./banner.js";
import { Choosing } from "./choosing.js";
import { cues } from "./cues.js";
import { faultPage } from "./fault.js";
import { joinScreen } from "./join.js";
import { lobby, tvLobby } from "./lobby.js";
import { news } from "./news.js";
import { Follower } from "./onward.js";
import { Session } from "./session.js";

const TICK_MS = 500;

/**
 * @param {string} night
 * @param {string | undefined} part The end of the address: "tv", or a mode of the game's own.
 * @param {string} hash It can hold a seat's pass or the join code, and never reaches the server.
 * @returns {Page}
 */
export function nightPage(night, part, hash) {
  const screen = part === "tv" ? "tv" : "phone";
  document.documentElement.classList.toggle("on-tv", screen === "tv");
  const shower = screen === "tv" ? reactionShower() : undefined;
  const [, code] = hash.match(/^#code=([A-Z]{6})$/) ?? [];
  if (code) {
    history.replaceState(null, "", location.pathname);
    setTonight(night, screen, code);
  }
  const returned = () => resumeRoles(session);
  const listener = { prepare, changed, returned, rolledBack, reaction: shower && react };
  /** @type {Session} */
  const session = new Session(night, screen, listener);
  session.mode = part === "tv" ? undefined : part;
  const signals = cues(session);
  const keepSpeed = speedKeeper(session);
  let follower = new Follower(session);
  const choosing = new Choosing(session);
  const finale = new FinaleSlot(session);
  // Only a countdown needs it, and a phone's battery has to last the night.
  const tick = () => (session.view?.deadline || session.view?.goes_on_at) && redraw();
  const ticker = setInterval(tick, TICK_MS);
  let [watching, closed] = [false, false];
  const join = joinScreen(session, () => {
    watching = true;
    redraw();
  });
  const invited = () => screen !== "tv" && session.view?.code && !session.isMember && !watching;
  /** @type {Frame | undefined} */
  let table;
  /** @type {import("../../teaching/opening.js").Opening | undefined} */
  let opening;

  const pass = new URLSearchParams(hash.slice(1)).get("pass");
  if (pass) {
    history.replaceState(null, "", location.pathname);
    session.sit("move-ins", { pass });
  }

  /** @param {View} view */
  async function prepare(view) {
    if (!view.fork_of || session.whatIf) return;
    const { WhatIf } = await import("./what-if.js");
    await WhatIf.styles();
    if (!closed) session.whatIf ??= new WhatIf(view, session.game.title, screen);
  }

  /** @param {Reaction} reaction */
  function react(reaction) {
    shower?.add(reaction);
    table?.react(reaction);
  }

  /** @param {View} before @param {View} view */
  function changed(before, view) {
    const lostASeat = view.yours.length < before.yours.length;
    // A dialog must not hide the first round, closing time or the loss of a seat.
    if (view.phase !== before.phase || lostASeat) closeDialog();
    // The device is in the hands of whoever just moved out.
    if (lostASeat && view.yours.length === 1 && before.table) setStored("covered", night);
    const { text, arrivals } = news(before, view);
    if (text) notify(text, "status");
    if (arrivals) session.cue("arrival");
    if (view.goes_on_at && !before.goes_on_at) session.cue("turn");
    followClaim(session, before);
  }

  /** A game's screen remembers what it has told, and expects the night to go forward. */
  function rolledBack() {
    closeDialog();
    table?.close();
    table = undefined;
    follower.close();
    follower = new Follower(session);
    notify("The server has lost the last moves. The night goes on from here.");
  }

  function body() {
    const { view, gone } = session;
    if (gone?.code === "needs_upgrade")
      return errorPage("This night can't be opened", gone.message);
    if (gone) return errorPage("This night is not here", gone.message);
    if (!view) return message("Opening the door…");
    if (view.fault?.blank) return faultPage(session, view.fault.detail);
    if (getStored("covered") === night && view.phase === "playing" && view.yours.length === 1) {
      return cover(view, view.yours[0], () => setStored("covered", ""));
    }
    const ending = finale.render();
    if (ending) {
      table?.close();
      table = undefined;
      return ending;
    }
    const shelf = follower.hasShownPodium && choosing.render();
    if (shelf) return shelf;
    if (view.table && !invited()) {
      opening ??= session.game.screens.open?.(session);
      if (!table && opening?.isUp) return opening.render();
      table ??= new Frame(session);
      return table.render();
    }
    if (view.phase === "over") return closedLobby(view);
    if (screen === "tv") return tvLobby(session);
    return session.isMember ? lobby(session) : join();
  }

  function render() {
    const content = body();
    if (session.view && !session.gone) {
      const telling = table?.isTelling ?? opening?.isUp ?? false;
      signals.check(telling || finale.isTelling);
      follower.check(telling);
      session.whatIf?.check(session);
      choosing.tellTheTv();
      keepSpeed();
      noteRoles(session);
    }
    const reactions = session.view && shower?.render(session.view);
    return h("div.night", { class: screen }, banner(session, !invited()), content, reactions);
  }

  return {
    title: () => `${session.view?.prompts.length ? "Your move · " : ""}Nightcap`,
    render,
    close() {
      document.documentElement.classList.remove("on-tv");
      clearInterval(ticker);
      signals.close();
      closed = true;
      session.whatIf?.close();
      follower.close();
      finale.close();
      table?.close();
      session.close();
    },
  };
}

/** It fades in, since a lobby also closes for a moment when its host changes the game. @param {View} view */
const closedLobby = ({ rematch }) =>
  h(
    "div.belated",
    null,
    rematch
      ? message("On to another game", link(".button.primary", `/n/${rematch}`, "To the next game"))
      : errorPage("This room has closed", "It was ended before the game began."),
  );
