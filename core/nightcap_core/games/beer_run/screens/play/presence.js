// Who is not answering for themselves, and their way back in.

import { button, device, h, words } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { does, few, teamOf } from "../text.js";

// After a phone wakes, the view that says "quiet" can take a moment to arrive.
const JUST_WOKE_MS = 8000;

/** @param {Session} session */
export function presence(session) {
  let wokeAt = Date.now();
  const wake = () => {
    wokeAt = document.hidden ? 0 : Date.now();
    check();
  };
  const close = device.listen(
    [document, "visibilitychange", wake],
    [document, "pointerup", wake],
    [document, "keyup", wake],
  );

  const come = (/** @type {number} */ team) =>
    session.send({ type: "set_presence", team, away: false });

  /** Everyone on a device comes back with it, but not while it only lies there, lit. */
  function check() {
    /** @type {RunView} */
    const view = session.view;
    const quiet = view.yours.filter((seat) => view.table.teams[seat]?.presence === "quiet");
    if (view.phase !== "playing" || view.paused || !session.online) return;
    if (!quiet.length || Date.now() - wokeAt > JUST_WOKE_MS) return;
    wokeAt = 0;
    for (const seat of quiet) come(seat);
  }

  function control() {
    /** @type {RunView} */
    const view = session.view;
    return view.yours
      .filter(
        (seat) => view.yours.length === 1 || seat === (view.hosting ? view.host : view.yours[0]),
      )
      .filter((seat) => view.table.teams[seat]?.presence && !view.on_autopilot.includes(seat))
      .map((seat) =>
        h(
          "div.spread",
          null,
          h("p.small.grow", null, "You are sitting out."),
          button("", () => come(seat), "I'm back"),
        ),
      );
  }

  return { check, control, close };
}

/** For a party's guest who came, or came back, during a game. @param {RunView} view */
export function nextGameNote(view) {
  const { minigame, teams } = view.table;
  if (!minigame || !isParty(view) || !["phone", "table"].includes(minigame.step)) return null;
  const playing = minigame.players.flat();
  const here = view.yours.filter((seat) => !teams[seat].presence);
  if (!here.length || view.yours.some((seat) => playing.includes(seat))) return null;
  const round = minigame.scene?.round;
  const until = `First, ${does(view, playing, "finish")} ${minigame.card.title}`;
  return h(
    "div.waiting",
    { role: "status" },
    h("h2", null, "You play from the next game on"),
    h("p.soft", null, until, round && `, which is in round ${round[0]} of ${round[1]}`, "."),
  );
}

/** What a table loses when a Homie has a whole team in place of a guest. @param {RunView} view */
export function homieWarning(view) {
  const { seats, vacated, options, table } = view;
  const left = vacated.filter((seat) =>
    table.teams[teamOf(view, seat)].seats.every((one) => seats[one].homie),
  );
  if (isParty(view) || options.remote || !left.length) return "";
  const names = few(left.map((seat) => words.isolated(`${seats[seat].heldFor}`)));
  const lost = ["table cards", options.pack && "pack cards"].filter(Boolean).join(" or ");
  const dares = table.board ? ", and nobody gets dares" : "";
  return `Until someone takes over from ${names}, minigames with a Homie have no ${lost}${dares}.`;
}

/** For a party's seat menu. @param {Session} session @param {number} seat @returns {[string, Command][]} */
export function presenceActions({ view }, seat) {
  const out = view.table?.teams[seat].presence !== undefined;
  const command = { type: "set_presence", team: seat, away: !out };
  return view.table
    ? [[out ? "Deal this seat in again" : "Sit out from the next game on", command]]
    : [];
}
