// Picking a face. The browser remembers it for the next night.

import { closeDialog, openDialog, redraw } from "../app.js";
import { h } from "../dom.js";
import { getStored, setStored } from "../lib/storage.js";
import { FACES } from "../ui/faces.js";
import { capital } from "../ui/parts.js";
import { avatar } from "../ui/players.js";

/** This browser's own, or else one that nobody at the table has. @param {Player[]} [others] */
export function suggestedFace(others = [], own = getStored("face")) {
  const all = Object.keys(FACES);
  const free = all.filter((id) => !others.some(({ face }) => face === id));
  const choices = free.length ? free : all;
  return all.includes(own) ? own : choices[Math.floor(Math.random() * choices.length)];
}

/** @param {string | null | undefined} picked @param {number} colour @param {(face: string) => unknown} pick */
export function facePicker(picked, colour, pick) {
  const buttons = Object.keys(FACES).map((face) => {
    const onclick = () => {
      pick(face);
      redraw();
    };
    const props = { type: "button", "aria-label": capital(face), "aria-pressed": face === picked };
    return h("button", { ...props, onclick }, avatar({ name: face, homie: null, face, colour }));
  });
  return h("div.faces", { role: "group", "aria-label": "Your face" }, buttons);
}

/** @param {Session} session @param {number} seat */
export function changeFace(session, seat) {
  const pick = (/** @type {string} */ face) => {
    if (session.view.yours.length === 1) setStored("face", face);
    closeDialog();
    session.send({ type: "set_face", seat, face });
  };
  openDialog("Pick a face", () =>
    facePicker(session.view.faces[seat], session.view.colours[seat], pick),
  );
}
