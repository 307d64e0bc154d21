// What a night does besides drawing: the chime, the countdown's ticks, the fanfare, a screen that stays on.

import { redraw } from "../../app.js";
import { closeReactions } from "../../dialogs/reactions.js";
import { stayAwake } from "../../lib/awake.js";
import { play } from "../../lib/sound.js";
import { secondsLeft } from "../../ui/countdown.js";

const TICKS = 5;
const PODIUM_MS = 5 * 60_000;
// Whoever has just answered is still looking.
const STILL_LOOKING_MS = 1500;

/** @param {Session} session */
export function cues(session) {
  let asked = { key: "", at: 0 };
  let [second, played, sleepAt] = [0, false, 0];
  /** @type {(() => void) | undefined} */
  let letSleep;

  /** @param {boolean} wanted */
  function keepAwake(wanted) {
    if (wanted) letSleep ??= stayAwake();
    else letSleep = void letSleep?.();
  }

  /** @param {boolean} telling Whether the screen is still showing what happened. */
  function check(telling) {
    const { view } = session;
    const running = view.phase !== "over" || telling;
    if (!running && sleepAt === Infinity) {
      sleepAt = Date.now() + PODIUM_MS;
      setTimeout(redraw, PODIUM_MS + 50);
    }
    if (running) sleepAt = Infinity;
    keepAwake(session.screen === "tv" || Date.now() < sleepAt);
    const left = secondsLeft(view);
    if (left !== second && left > 0 && left <= TICKS) session.cue("tick");
    second = left;
    if (played && !telling && view.winners?.length) session.cue("fanfare");
    played = view.phase === "playing" || (played && telling);
    const key = (!telling && view.prompts[0]?.key) || "";
    if (key === asked.key) return;
    if (key && !asked.key && Date.now() - asked.at > STILL_LOOKING_MS) {
      play("turn");
      closeReactions();
    }
    asked = { key, at: Date.now() };
  }

  return { check, close: () => keepAwake(false) };
}
