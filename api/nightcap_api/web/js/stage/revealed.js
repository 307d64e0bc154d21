// What a script's last step has brought to light, all at once, for a replay.

import { h } from "../dom.js";
import { spoken } from "./cast.js";
import { beside } from "./drawings/easel.js";
import { scene as drawn } from "./scenes.js";
import { isOneAnswer, justRevealed, lastStep } from "./script/news.js";
import { baize, headline } from "./show/felt.js";

/**
 * Nothing once someone has answered the next question.
 * @param {Cast} cast @param {Scene} scene @param {number[]} waiting The view's.
 * @param {boolean} [brief] Only its first picture, for a screen that tells the rest in its own words.
 */
export function revealed(cast, scene, waiting, brief) {
  const { lines } = lastStep({ scene, step: scene.step });
  const all = justRevealed(scene, waiting).filter((one) => !(lines.length && isOneAnswer(one)));
  if (!all.length && (scene.asked.length || !lines.length)) return null;
  // A crowd's other pictures have too much small print for a TV.
  const large = all.filter(({ kind }) => !cast.crowd || kind === "ballot" || !lines.length);
  const pictures = brief ? large.slice(0, 1) : all;
  const titles = pictures.map(({ title }) => (title ? spoken(cast, title) : ""));
  const shown = pictures.map((picture, at) =>
    beside(cast, picture.drawing, [
      titles[at] && titles[at] !== titles[at - 1] && headline(titles[at], ".asked-before"),
      drawn(cast, picture),
    ]),
  );
  const said = lines.map(({ line }) => h("li", null, spoken(cast, line)));
  const told = !(brief && shown.length) && h("ol.captions", null, said);
  return h("div.contest", null, baize(false, shown, told));
}
