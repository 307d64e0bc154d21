// The host's way to take a drawing off every screen.

import { closeDialog, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { button } from "../../ui/parts.js";
import { napkin } from "./easel.js";

/** Those that everyone sees now. @param {Scene} scene @param {number} [told] The step whose reveals are up. */
function onShow({ drawing, picture, reveals, drawings = [] }, told) {
  const pictures = told ? reveals.filter(({ step }) => step === told) : [{ ...picture, drawing }];
  const ids = pictures.flatMap((one) => [one, ...(one.spots ?? [])]).map((one) => one.drawing);
  return drawings.filter(({ id, strokes }) => strokes.length && ids.includes(id));
}

/**
 * With one drawing on show, one tap hides it.
 * @param {Session} session @param {Cast} cast @param {Scene} scene @param {number} [told] As above.
 */
export function hideDrawingButton(session, cast, scene, told) {
  const shown = session.view.hosting ? onShow(scene, told) : [];
  const hide = (/** @type {string} */ drawing) => session.send({ type: "hide_drawing", drawing });
  if (shown.length < 2)
    return shown[0] && button(".quiet.slim", () => hide(shown[0].id), "Hide the drawing");
  const choices = shown.map(({ id }, at) => {
    const choose = () => {
      closeDialog();
      hide(id);
    };
    return button(".bare", choose, napkin(cast, id, { label: `Hide drawing ${at + 1}` }));
  });
  const open = () => openDialog("Hide a drawing", () => h("div.options.drawings", null, choices));
  return button(".quiet.slim", open, "Hide a drawing");
}
