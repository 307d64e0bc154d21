// The plain page, which draws any game from its JSON, and a plug-in's own screens on top of it.

import { notify, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { options } from "./options.js";
import { play } from "./play.js";
import { chapter, describe, replay } from "./replay.js";
import { table } from "./table.js";

/** @type {GameScreens} */
const plain = { table, play, replay, chapter, describe, howItWorks, options };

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

/** A fault in a plug-in's screens must not stop the night. @param {GameInfo} game @returns {Promise<GameScreens>} */
export async function pluginScreens({ screens: url, title }) {
  /** @type {any} */
  const screens = { ...plain };
  const fallBack = (/** @type {unknown} */ error) => {
    console.error(error);
    for (const name of Object.keys(screens)) delete screens[name];
    Object.assign(screens, plain);
    notify(`The screens of ${title} failed, so this is the plain page.`);
  };
  /** @param {string} name @param {Function} own */
  const guarded =
    (name, own) =>
    (/** @type {unknown[]} */ ...given) => {
      try {
        return own(...given);
      } catch (error) {
        fallBack(error);
        return screens[name]?.(...given);
      }
    };
  /** @param {GameScreens["play"]} own @returns {GameScreens["play"]} */
  const guardedPlay = (own) => (session) => {
    let screen = own(session);
    const render = () => {
      try {
        return screen.render();
      } catch (error) {
        fallBack(error);
        screen = play(session);
        return screen.render();
      }
    };
    return {
      render,
      isTelling: () => screen.isTelling?.() ?? false,
      close: () => screen.close?.(),
    };
  };
  if (!url) return screens;
  try {
    for (const [name, own] of Object.entries((await import(url)).default)) {
      if (own) screens[name] = guarded(name, name === "play" ? guardedPlay(own) : own);
    }
  } catch (error) {
    fallBack(error);
  }
  return screens;
}
