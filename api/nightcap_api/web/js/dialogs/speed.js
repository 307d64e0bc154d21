// How quickly every screen tells what happened. The evening keeps it, and so does the host's browser.

import { h } from "../dom.js";
import { getStored, setStored } from "../lib/storage.js";
import { capital, segments } from "../ui/parts.js";

const SPEEDS = ["relaxed", "normal", "brisk"];

/** @param {Session} session */
export function speedPicker(session) {
  const choices = SPEEDS.map((speed) => [speed, capital(speed)]);
  const choose = (/** @type {string} */ speed) => {
    setStored("speed", speed);
    session.send({ type: "set_speed", speed });
  };
  return h(
    "div.stack",
    null,
    h("p.small.soft", { "aria-hidden": true }, "Speed of the show"),
    segments("Speed of the show", choices, session.view.speed, choose),
  );
}

/** Gives a new evening the speed that its host chose last time. @param {Session} session */
export function speedKeeper(session) {
  let done = false;
  return () => {
    const { hosting, rematch_of, phase, speed } = session.view;
    if (done || !hosting) return;
    done = true;
    const usual = SPEEDS.find((one) => one === getStored("speed")) ?? speed;
    if (!rematch_of && phase !== "over" && speed === "normal" && usual !== speed)
      session.send({ type: "set_speed", speed: usual });
  };
}
