// The one line over a night that says what needs attention.

import { aboutAClaim, getSeatBack } from "../../dialogs/claims.js";
import { button, link } from "../../ui/parts.js";
import { named } from "../../ui/players.js";
import { aboutBeingReplaced, aboutTheAutopilot, call } from "./absence.js";
import { faultBanner } from "./fault.js";
import { banners, isBehind, isTonight, nextGameCall } from "./onward.js";

/** @param {Session} session @param {boolean} inside */
export function banner(session, inside) {
  const content = (inside || !session.online) && bannerContent(session);
  const band = session.screen !== "tv" && !session.gone && session.whatIf?.bandInPlay(session);
  return banners(band, content);
}

/** @param {Session} session @returns {Content} */
function bannerContent(session) {
  const { view } = session;
  if (session.gone) return null;
  if (!session.online) {
    return `Connection lost. ${view?.yours.length ? "Your seat is kept. " : ""}Reconnecting…`;
  }
  if (view?.imported) return "Imported from a log file, and read-only.";
  if (!view) return null;
  if (session.whatIf) return aboutAWhatIf(session, session.whatIf);
  if (view.rematch) return isBehind(session) && view.table && nextGameCall(session);
  const playing = view.phase === "playing";
  const content =
    aboutAClaim(session) ??
    aboutTheHost(session) ??
    faultBanner(session) ??
    aboutBeingReplaced(session) ??
    (playing ? aboutThePlay(session) : null);
  if (!playing || session.isMember || session.screen === "tv") return content;
  // Whatever else there is to say, someone who has lost their seat needs the way back.
  return [
    content ?? `You are watching.${view.locked ? " The door is locked." : ""}`,
    button("", () => getSeatBack(session), "Lost your seat?"),
    !content && link(".button", `/n/${view.night}/tv`, "As the TV"),
  ];
}

/** @param {Session} session @param {import("./what-if.js").WhatIf} whatIf @returns {Content} */
function aboutAWhatIf(session, whatIf) {
  const inPlay = session.view.phase === "playing" && session.isMember && !whatIf.resuming;
  return whatIf.news() ?? faultBanner(session) ?? (inPlay ? aboutThePlay(session) : null);
}

/** @param {Session} session @returns {Content} */
function aboutTheHost(session) {
  const { view, screen } = session;
  if (!view.host_away || view.hosting || !(session.isMember || screen === "tv")) return null;
  const gone = `${view.host === null ? "The host" : named(view.seats[view.host])} is gone.`;
  if (view.phase === "over")
    return isTonight(session) ? `${gone} Anyone can pick the next game.` : null;
  if (screen === "tv") return call(session) ?? `${gone} Anyone can take over as host.`;
  const take = button("", () => session.send({ type: "take_over" }), "Take over as host");
  return [call(session) ?? gone, take];
}

/** @param {Session} session @returns {Content} */
function aboutThePlay(session) {
  const { view } = session;
  if (view.paused) {
    const resume = button("", () => session.send({ type: "resume" }), "Resume");
    return view.hosting ? ["The night is paused.", resume] : "The host has paused the night.";
  }
  const veiled = view.yours.find((seat) => view.veiled.includes(seat));
  if (veiled === undefined) return call(session) ?? aboutTheAutopilot(session);
  const whose = view.yours.length > 1 ? `${named(view.seats[veiled])}'s` : "Your";
  return `${whose} seat holds a secret from before it changed hands. The autopilot plays it until that is out.`;
}
