// The plain page, which draws any game from its JSON.

import { openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { options } from "./options.js";
import { play } from "./play.js";
import { replay } from "./replay.js";
import { table } from "./table.js";

/** @param {Session} session */
const opening = ({ game }) => [{ text: game.pitch || game.title }];

/** @type {GameScreens} */
export const plain = { table, play, replay, howItWorks, options, opening };

/** @param {Game} game */
function howItWorks({ reference: { rules }, pitch, title }) {
  const written = Array.isArray(rules) && rules.every((rule) => typeof rule === "string");
  const steps = written ? rules.map((rule) => h("li", null, rule)) : [];
  openDialog("How it works", () => [
    pitch && h("p.soft", null, pitch),
    steps.length
      ? h("ol.plain-rules", null, steps)
      : h("p", null, `${title} has no written rules.`),
  ]);
}
