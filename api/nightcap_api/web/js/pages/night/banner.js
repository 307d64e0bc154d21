// The one line over a night that says what needs attention.

import { redraw } from "../../app.js";
import { askForPass } from "../../dialogs/passes.js";
import { h } from "../../dom.js";
import { getStored, setStored } from "../../lib/storage.js";
import { button, iconButton, link } from "../../ui/parts.js";
import { named } from "../../ui/players.js";
import { faultBanner } from "./fault.js";
import { isBehind, isTonight, nextGameCall } from "./onward.js";

/** @param {Session} session @param {boolean} inside */
export function banner(session, inside) {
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
  if (!view) return null;
  if (view.rematch) return isBehind(session) && view.table && nextGameCall(session);
  return (
    aboutTheHost(session) ??
    faultBanner(session) ??
    (view.phase === "playing" && aboutThePlay(session))
  );
}

/** @param {Session} session @returns {Content} */
function aboutTheHost(session) {
  const { view, screen } = session;
  const host = view.host === null ? "The host" : named(view.seats[view.host]);
  const take = (/** @type {string} */ label) =>
    button("", () => session.send({ type: "take_over" }), label);
  const over = view.phase === "over";
  if (view.hosting && getStored("replaced")) setStored("replaced", "");
  if (view.host_away && !view.hosting && (session.isMember || screen === "tv")) {
    if (over) return isTonight(session) ? `${host} is gone. Anyone can pick the next game.` : null;
    if (screen === "tv") return `${host} is gone. Anyone can take over as host.`;
    return [`${host} is gone.`, take("Take over as host")];
  }
  const replaced = `${view.evening_code} ${host}`;
  if (over || !view.yours.includes(view.absent_host ?? -1) || getStored("replaced") === replaced) {
    return null;
  }
  const leaveIt = () => {
    setStored("replaced", replaced);
    redraw();
  };
  return [
    `${host} became the host while you were gone.`,
    take("Take it back"),
    iconButton("close", "Leave it so", leaveIt),
  ];
}

/** @param {Session} session @returns {Content} */
function aboutThePlay(session) {
  const { view } = session;
  if (view.paused) {
    const resume = button("", () => session.send({ type: "resume" }), "Resume");
    return view.hosting ? ["The night is paused.", resume] : "The host has paused the night.";
  }
  const veiled = view.yours.find((seat) => view.veiled.includes(seat));
  if (veiled !== undefined) {
    const whose = view.yours.length > 1 ? `${named(view.seats[veiled])}'s` : "Your";
    return `${whose} seat holds a secret from before it changed hands. The autopilot plays it until that is out.`;
  }
  if (session.screen === "tv" || session.isMember) return null;
  return [
    `You are watching.${view.locked ? " The door is locked." : ""}`,
    button("", () => askForPass(session), "Lost your seat?"),
    link(".button", `/n/${view.night}/tv`, "As the TV"),
  ];
}
