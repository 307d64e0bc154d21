// The questions that a group's host is asked: for a name, and whether something may go for good.

import { closeDialog, notify, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { button, field, form } from "../../ui/parts.js";

/**
 * The dialog stays if `act` resolves to nothing, as it does when the server refuses.
 * @param {{title: string, about: string, label: string, value: string, yes: string, more?: () => Content}} words
 * @param {(name: string) => Promise<unknown>} act
 */
export function askForName({ title, about, label, value, yes, more }, act) {
  let name = value;
  const focus = (/** @type {HTMLInputElement} */ input) => {
    input.focus();
    input.select();
  };
  const submit = async () => {
    if (!name.trim()) notify("Type a name first.");
    else if (await act(name)) closeDialog();
  };
  openDialog(title, () =>
    form(
      ".stack",
      submit,
      h("p", null, about),
      field(label, name, (typed) => (name = typed), { created: focus }),
      more?.(),
      h("div.pair", null, button("", closeDialog, "Cancel"), h("button.primary", null, yes)),
    ),
  );
}

/**
 * The second question has its buttons the other way round, so that no double tap answers both.
 * @param {{title: string, effects: string[], again: string, yes: string}} words @param {() => unknown} act
 */
export function askTwice({ title, effects, again, yes }, act) {
  const cancel = () => button("", closeDialog, "Cancel");
  const second = () =>
    openDialog("This can't be undone", () => [
      h("p", null, again),
      h("div.pair", null, button(".for-good", act, yes), cancel()),
    ]);
  const lines = effects.map((one) => h("li", null, one));
  openDialog(title, () => [
    h("ul.what-goes", null, lines),
    h("div.pair", null, cancel(), button(".primary", second, "Go on")),
  ]);
}

/** @param {string} title @param {string} about @param {() => unknown} act */
export const choice = (title, about, act) =>
  button(".choice", act, h("strong", null, title), h("span.small.soft", null, about));
