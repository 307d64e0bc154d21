// The menu of a running night, with the host's powers.

import { closeDialog, openDialog } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { addressPicker, copyLink } from "../ui/invite.js";
import { button, confirm, iconButton } from "../ui/parts.js";
import { doorButton, keptOut } from "./door.js";
import { seatList } from "./seats.js";

/** @param {Session} session */
export const menuButton = (session) =>
  session.screen !== "tv" &&
  iconButton("menu", "Menu", () => openDialog("Menu", () => menu(session)));

/** @param {View} view */
export const seedFlag = ({ seed_chosen, fork_of }) =>
  seed_chosen &&
  h("span.flag", { title: "The host may know the dice." }, fork_of ? "What if" : "Chosen seed");

/** @param {Session} session */
function menu(session) {
  const { view, game } = session;
  const { screens } = game;
  const running = view.phase !== "over";
  const playing = view.phase === "playing";
  const send = (/** @type {string} */ type) => () => {
    closeDialog();
    session.send({ type });
  };
  const end = () =>
    confirm("End the night?", "It closes for everyone, without a winner.", "End it", send("end"));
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
      running && view.hosting && button("", end, icon("door"), "End the night"),
      running &&
        !view.hosting &&
        session.isMember &&
        button("", send("take_over"), icon("crown"), "Take over"),
    ),
    addressPicker(),
    h("p.small.soft.hash", null, `Rules: ${view.rules}. Seed's hash: ${view.seed_hash}`),
  ];
}
