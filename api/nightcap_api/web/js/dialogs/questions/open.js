// The dialog for a host's own questions loads on first use.

import { notify } from "../../app.js";

/** @param {QuestionsHome} session @param {OwnQuestions} wanted */
export const open = (session, wanted) =>
  import("./dialog.js")
    .then(({ openQuestions }) => openQuestions(session, wanted))
    .catch(() => notify("The form could not be loaded. Try again."));
