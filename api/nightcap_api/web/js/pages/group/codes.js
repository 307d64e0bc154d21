// A group's two codes: the one for all its members, and the host's recovery key.

import { closeDialog, openDialog } from "../../app.js";
import { keepsake } from "../../dialogs/keepsake.js";
import { h } from "../../dom.js";
import { isolated } from "../../lib/letters.js";
import { button } from "../../ui/parts.js";

/** @param {GroupCode} group @param {Content} [next] */
export function showCode({ code, name }, next) {
  const about =
    "It opens the group's page on any phone: the table, the evenings and tonight's room.";
  openDialog("The group's code", () => [
    h("p", null, `Send this to everyone in ${isolated(name)}. ${about}`),
    keepsake({ title: name, about, code, path: `/g/${code}`, file: "nightcap-group.txt" }),
    h("p.small.soft", null, "The letters work in the home page's code box, at any address."),
    next,
  ]);
}

/** @param {GroupCode} group @param {string} key @param {Content} [other] */
export function showKey({ code, name }, key, other) {
  const about =
    "It makes a phone the group's host, who can rename and erase members. Show it to nobody else.";
  const [title, path] = [`The recovery key of ${name}`, `/g/${code}#key=${key}`];
  openDialog("Your recovery key", () => [
    h(
      "p",
      null,
      "Mail this to yourself, or take a screenshot. ",
      "If this phone is lost or forgets you, it gets you the group back.",
    ),
    keepsake({ title, about, code: key, path, file: "nightcap-recovery-key.txt" }),
    h("p.warning", null, about),
    button(".primary.large", closeDialog, "I have kept it"),
    other,
  ]);
}
