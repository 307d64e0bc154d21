// What a party's host needs at hand.

import { button, dialogs, h, ui, words } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { openAdjust } from "./adjust.js";

/** @param {Session} session */
export function confirmMoveOn(session) {
  const { waiting, table } = session.view;
  dialogs.confirm(
    "Close this question?",
    `${words.counted(waiting.length, "player")} will have no answer to it.`,
    "Move on",
    () => session.send({ type: "move_on", question: table.question }),
  );
}

/** @param {Session} session */
export const givePoints = (session) =>
  session.view.hosting &&
  session.view.options.style === "custom" &&
  button("", () => openAdjust(session), ui.icon("plus"), "Give points");

/** @param {Session} session @param {RunView} view */
export function partyDesk(session, view) {
  if (!view.hosting || !isParty(view) || view.paused) return null;
  if (!view.table.minigame?.scene) return givePoints(session);
  // A phone that is passed round is in anyone's hand, and its own players are among the missing.
  const shared = view.yours.length > 1;
  if (shared && view.prompts.length) return null;
  const { question } = view.table;
  const moveOn = () =>
    shared ? confirmMoveOn(session) : session.send({ type: "move_on", question });
  // Each question has a new button, so a tap that was meant for the last one does not count.
  return h(
    "button.quiet.slim",
    { key: question, type: "button", onclick: moveOn },
    `Move on without ${view.waiting.length} missing`,
    ui.icon("last"),
  );
}
