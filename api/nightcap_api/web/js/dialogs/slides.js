// "How it works": a few slides, each with a small moving scene.

import { closeDialog, openDialog, redraw } from "../app.js";
import { h } from "../dom.js";
import { button } from "../ui/parts.js";

export const FRAME_MS = 1700;

/** @param {Slide[]} all @param {string} [look] Classes for the scene, as for `h`. */
export function openSlides(all, look = "") {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let number = 0;
  let frame = 0;
  const timer = setInterval(() => {
    if (!document.querySelector(".howto")) clearInterval(timer);
    frame += 1;
    redraw();
  }, FRAME_MS);

  const turnTo = (/** @type {number} */ next) => () => {
    if (next < 0 || next === all.length) return closeDialog();
    [number, frame] = [next, 0];
    redraw();
  };

  openDialog("How it works", () => {
    const { title, text, scene } = all[number];
    return h(
      "div.howto.stack",
      null,
      h(`div.scene${look}`, { "aria-hidden": true }, scene(still ? 1 : frame)),
      h(
        "div.lesson",
        { "aria-live": "polite" },
        h("h3", null, `${number + 1} of ${all.length}: ${title}`),
        h("p", null, text),
      ),
      h(
        "div.pair",
        null,
        button("", turnTo(number - 1), number ? "Back" : "Not now"),
        h(
          "button.primary",
          { autofocus: true, onclick: turnTo(number + 1) },
          number < all.length - 1 ? "Next" : "Got it",
        ),
      ),
    );
  });
}
