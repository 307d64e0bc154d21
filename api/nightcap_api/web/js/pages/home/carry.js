// Carrying a guest's history to another device, or past a browser that forgets it.

import { call } from "../../api/requests.js";
import { attempt, closeDialog, go, notify, openDialog } from "../../app.js";
import { askForKeepsake, keepsake, keepsakeStyles } from "../../dialogs/keepsake.js";
import { h } from "../../dom.js";
import { getStored, setStored } from "../../lib/storage.js";
import { button, confirm } from "../../ui/parts.js";

export async function showHistoryCode() {
  const [{ code, shared }] = await Promise.all([
    call("/v1/history/codes", { code: getStored("history") || null }),
    keepsakeStyles(),
  ]);
  setStored("history", code);
  const title = "Your Nightcap history";
  const about = "It brings your finished nights and your record to any phone or computer.";
  const kept = { title, about, code, path: `/#history=${code}`, file: "nightcap-history.txt" };
  openDialog("Keep your nights", () => [
    h(
      "p",
      null,
      "Scan this on another device, or keep it for when this browser forgets you. ",
      "A screenshot will do. It also brings the nights that you play later.",
    ),
    keepsake(kept),
    h(
      "p.small.soft",
      null,
      "Whoever has it sees your finished nights. It gives no seat and no secret.",
    ),
    shared && button(".quiet", askToRenew, "Make a new code"),
    h(
      "div.pair",
      null,
      button(".quiet", askForHistoryCode, "I have a code"),
      button(".quiet", () => askToLeave(shared), shared ? "Stop sharing" : "Cancel this code"),
    ),
  ]);
}

function askToRenew() {
  const renew = () =>
    attempt(async () => {
      setStored("history", (await call("/v1/history/codes", { renew: true })).code);
      await showHistoryCode();
    });
  const why =
    "The old code stops working, and you keep all your nights. A device that has played none of them needs the new code.";
  confirm("Make a new code?", why, "Yes, do that", renew);
}

/** @param {boolean} shared */
function askToLeave(shared) {
  const leave = () =>
    attempt(async () => {
      await call("/v1/history/leave", {});
      setStored("history", "");
      go("/", { replace: true });
    });
  const why = shared
    ? "This device goes back to the nights that were played on it, and the others lose those. They keep the code."
    : "It stops working. This device keeps its nights, and you can make a new code.";
  confirm(shared ? "Stop sharing?" : "Cancel this code?", why, "Yes, do that", leave);
}

export function askForHistoryCode() {
  const words = {
    title: "Bring your nights here",
    about:
      "A device that has them shows their code under “Keep your nights”. This one keeps its own too.",
    what: "history code",
    yes: "Add my nights",
  };
  askForKeepsake(words, ({ history }) => history, carry);
}

/** A link can come from anyone, and its maker would see this device's nights. @param {string} code */
export const offerHistory = (code) =>
  openDialog("Add these nights?", () => [
    h(
      "p",
      null,
      "This device keeps its own nights, and gets the finished ones of that code. ",
      "From then on they share one history, so use only a code of your own.",
    ),
    h(
      "div.pair",
      null,
      button("", closeDialog, "Cancel"),
      button(".primary", () => carry(code), "Add my nights"),
    ),
  ]);

/** @param {string} code */
const carry = (code) =>
  attempt(async () => {
    setStored("token", (await call("/v1/history/carry", { code })).token);
    setStored("history", code);
    go("/#nights", { replace: true });
    notify("Your nights are here.", "status");
  });
