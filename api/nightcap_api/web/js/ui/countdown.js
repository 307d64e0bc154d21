import { now } from "../api/requests.js";
import { h } from "../dom.js";
import { icon } from "./icons.js";
import { unseen } from "./parts.js";

const HURRY_SECONDS = 10;

/**
 * Until this device's own deadline, or else the first one. A table's `grace` is the seconds before
 * it that are kept for answers on their way.
 * @param {View} view
 */
export function secondsLeft({ prompts, deadline, table }) {
  const ms = (prompts[0]?.deadline ?? deadline ?? Infinity) - now();
  return Math.max(Math.ceil(ms / 1000 - (table?.grace ?? 0)), 0);
}

/**
 * It stands still at `full` through any extra time that the deadline allows.
 * @param {View} view
 * @param {number | null} full
 */
export function countdown(view, full) {
  if (view.paused) return h("span.countdown", null, icon("pause"), unseen("Paused"));
  // One person among bots has no timer, and must not be hurried by theirs.
  const untimed = view.prompts.length > 0 && view.prompts.every((one) => one.deadline === null);
  if (view.deadline === null || full === null || untimed) return null;
  const left = Math.min(secondsLeft(view), full);
  const ring = { cx: 20, cy: 20, r: 18, pathLength: 100 };
  return h(
    "span.countdown",
    { role: "timer", class: left <= Math.min(HURRY_SECONDS, full / 2) && "hurry" },
    h(
      "svg.ring",
      { viewBox: "0 0 40 40", "aria-hidden": true },
      h("circle.track", ring),
      h("circle", { ...ring, "stroke-dasharray": `${(100 * left) / full} 100` }),
    ),
    h("span", { class: left > 99 && "many-digits" }, left),
    unseen(" seconds left"),
  );
}
