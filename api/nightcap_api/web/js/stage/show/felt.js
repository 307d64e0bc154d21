// What every part of the show is set in.

import { h } from "../../dom.js";
import { keepFitting } from "../script/fitting.js";

const [LONG_HEADLINE, LONG_TITLE] = [60, 17];

export const LAYOUT = "show roomy";

/** @param {boolean} fitted For a screen that nobody scrolls. @param {Content[]} content */
export const baize = (fitted, ...content) =>
  h(
    "section.baize",
    { key: `${fitted}`, class: fitted && "fitted", created: fitted && keepFitting },
    h("div.felt", null, content),
  );

/** @param {string} text @param {string} [classes] */
export const headline = (text, classes = "") =>
  h(`h2.headline${classes}`, { dir: "auto", class: text.length > LONG_HEADLINE && "long" }, text);

/** The top bar's title with the round. @param {Slots["title"]} title @param {Scene["round"] | undefined} round */
export const titled = (title, round) =>
  h(
    "h1.titled",
    { class: typeof title === "string" && title.length > LONG_TITLE && "long" },
    h("span.clip", null, title),
    round && h("span.of-rounds", null, `${round[0]} of ${round[1]}`),
  );

/** Pictures are drawn for the shape of the screen. @param {Act} act @returns {Cast} */
export const castFor = ({ cast, tv }) => ({ ...cast, wide: tv });
