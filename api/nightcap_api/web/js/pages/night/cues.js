// What a night does besides drawing: the chime, the countdown's ticks, the fanfare, a screen that stays on.

import { closeReactions } from "../../dialogs/reactions.js";
import { stayAwake } from "../../lib/awake.js";
import { play } from "../../lib/sound.js";
import { secondsLeft } from "../../ui/countdown.js";

const TICKS = 5;
// Whoever has just answered is still looking.
const STILL_LOOKING_MS = 1500;

/** @param {Session} session */
export function cues(session) {
  let asked = { key: "", at: 0 };
  let [second, played] = [0, false];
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
    keepAwake(session.screen === "tv" || view.phase !== "over" || telling);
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
