// The menu of a running night, with the host's powers.

import { closeDialog, openDialog, redraw } from "../app.js";
import { h } from "../dom.js";
import { costsTheMusic, keepMusic, keepsMusic } from "../lib/awake.js";
import { isAllowed, isMuted, setMuted } from "../lib/sound.js";
import { hasOpenings, setOpenings } from "../lib/starting.js";
import { groupButton } from "../pages/group/room.js";
import { icon } from "../ui/icons.js";
import { addressPicker, copyLink, spacedCode } from "../ui/invite.js";
import { button, confirm, iconButton, toggle } from "../ui/parts.js";
import { doorButton, keptOut } from "./door.js";
import { reactionButton } from "./reactions.js";
import { seatList } from "./seats.js";
import { speedPicker } from "./speed.js";

/** @param {Session} session */
export function menuButton(session) {
  const code = session.view.evening_code;
  if (session.screen === "tv") {
    const shown =
      code && session.view.table && h("p.tv-code", { translate: "no" }, spacedCode(code));
    return [shown, tvSound()];
  }
  return [
    reactionButton(session),
    iconButton("menu", "Menu", () => openDialog("Menu", () => menu(session))),
  ];
}

function tvSound() {
  const heard = isAllowed() && !isMuted();
  const flip = () => {
    setMuted(heard);
    redraw();
  };
  if (!isAllowed() && !isMuted())
    return button(".tv-sound", flip, icon("sound"), h("span", null, "Turn sound on"));
  return iconButton(heard ? "sound" : "mute", heard ? "Mute" : "Turn sound on", flip);
}

/** @param {View} view */
export const seedFlag = ({ seed_chosen, fork_of }) =>
  seed_chosen &&
  h("span.flag", { title: "The host may know the dice." }, fork_of ? "What if" : "Chosen seed");

/** @param {Session} session */
export const endTheNight = (session) =>
  confirm(
    `End the ${noun(session.view)}?`,
    `It closes${session.view.fork_of ? "" : " for everyone,"} without a winner.`,
    "End it",
    () => session.send({ type: "end" }),
  );

/** @param {View} view */
const noun = ({ fork_of }) => (fork_of ? "what-if" : "night");

/** @param {Session} session */
function menu(session) {
  const { view, game } = session;
  const { screens } = game;
  const running = view.phase !== "over";
  const playing = view.phase === "playing";
  const hostsARoom = running && view.hosting && !view.fork_of;
  const send = (/** @type {string} */ type) => () => {
    closeDialog();
    session.send({ type });
  };
  return [
    playing && [screens.options(session), seatList(session), keptOut(session)],
    h(
      "div.pair",
      null,
      button("", () => screens.howItWorks(game), icon("help"), "How it works"),
      button("", () => copyLink(`/n/${view.night}`), icon("link"), "Copy link"),
      h("a.button", { href: `/n/${view.night}/tv`, target: "_blank" }, icon("tv"), "TV view"),
      playing &&
        view.hosting &&
        (view.paused
          ? button("", send("resume"), icon("play"), "Resume")
          : button("", send("pause"), icon("pause"), "Pause")),
      doorButton(session),
      groupButton(session),
      running &&
        view.hosting &&
        button("", () => endTheNight(session), icon("door"), `End the ${noun(view)}`),
      running &&
        view.yours.includes(view.absent_host ?? -1) &&
        button("", send("take_over"), icon("crown"), "Be the host again"),
    ),
    running && view.hosting && speedPicker(session),
    h(
      "div",
      null,
      toggle("Chime and buzz on this device", !isMuted(), (on) => setMuted(!on)),
      costsTheMusic &&
        toggle("Stay awake (stops this phone's music)", !keepsMusic(), (on) => keepMusic(!on)),
      hostsARoom && toggle("Open each game with how to win", hasOpenings(), setOpenings),
      hostsARoom &&
        toggle("Reactions on the TV", view.reactions, (on) =>
          session.send({ type: "set_reactions", on }),
        ),
    ),
    view.evening_code &&
      h(
        "p.small.soft",
        null,
        "The room's code is ",
        h("strong", { translate: "no" }, spacedCode(view.evening_code)),
      ),
    !view.fork_of && addressPicker(),
    h(
      "details.small.soft",
      null,
      h("summary", null, "For checking this night"),
      h("p.hash", null, `Rules: ${view.rules}. Seed's hash: ${view.seed_hash}`),
    ),
  ];
}
