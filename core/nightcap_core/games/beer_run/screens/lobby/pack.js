// The lobby's way to the host's own questions and cards. Their form loads on first use.

import { button, dialogs, h, ui } from "/web/js/kit.js";
import { troubles } from "./unused-pack.js";

/** @param {Session} session */
const mayEdit = ({ view }) => view.hosting && view.phase === "lobby" && "pack" in view.options;

/** @param {Session} session */
export function packButton(session) {
  const isParty = "style" in session.view.options;
  const open = () =>
    import("./pack-form/form.js").then(
      ({ PackForm }) => new PackForm(session)[isParty ? "openQuestions" : "open"](),
      () => dialogs.notify("The form could not be loaded. Reload the page."),
    );
  const label = isParty ? "Your own questions" : "Your own questions and cards";
  return mayEdit(session) && button("", open, ui.icon("plus"), label);
}

/** @param {Session} session */
export const packReminder = (session) =>
  mayEdit(session) && troubles(session).map((one) => h("p.warning", null, one));
