// Who is not answering for themselves, and their way back in.

import { h } from "../../../dom.js";
import { listen } from "../../../lib/listening.js";
import { button } from "../../../ui/parts.js";
import { named } from "../../../ui/players.js";

// After a phone wakes, the view that says "quiet" can take a moment to arrive.
const JUST_WOKE_MS = 8000;

/** @param {Session} session */
export function presence(session) {
  let wokeAt = Date.now();
  const wake = () => {
    wokeAt = document.hidden ? 0 : Date.now();
    check();
  };
  const close = listen(
    [document, "visibilitychange", wake],
    [document, "pointerup", wake],
    [document, "keyup", wake],
  );

  const come = (/** @type {number} */ team) =>
    session.send({ type: "set_presence", team, away: false });

  /** A phone that only lies there, lit, must not bring its owner back. */
  function check() {
    /** @type {RunView} */
    const view = session.view;
    const seat = view.hosting ? view.host : view.yours[0];
    if (view.phase !== "playing" || view.paused || !session.online) return;
    if (view.table.teams[seat ?? -1]?.presence !== "quiet" || Date.now() - wokeAt > JUST_WOKE_MS)
      return;
    wokeAt = 0;
    come(Number(seat));
  }

  function control() {
    /** @type {RunView} */
    const view = session.view;
    const row = (/** @type {string} */ why, /** @type {() => unknown} */ back) =>
      h("div.spread", null, h("p.small.grow", null, why), button("", back, "I'm back"));
    return view.yours
      .filter(
        (seat) => view.yours.length === 1 || seat === (view.hosting ? view.host : view.yours[0]),
      )
      .map((seat) => {
        if (view.on_autopilot.includes(seat)) {
          return row(`The autopilot plays for ${named(view.seats[seat])}.`, () =>
            session.send({ type: "set_autopilot", seat, on: false }),
          );
        }
        return view.table.teams[seat]?.presence && row("You are sitting out.", () => come(seat));
      });
  }

  return { check, control, close };
}

/** For a party's seat menu. @param {Session} session @param {number} seat @returns {[string, Command][]} */
export function presenceActions({ view }, seat) {
  const out = view.table?.teams[seat].presence !== undefined;
  const command = { type: "set_presence", team: seat, away: !out };
  return view.table
    ? [[out ? "Deal this seat in again" : "Sit out from the next game on", command]]
    : [];
}
