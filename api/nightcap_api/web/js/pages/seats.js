// The list of seats, and what a guest or the host can do with each.

import { closeDialog, go, openDialog } from "../app.js";
import { h } from "../dom.js";
import { avatar, button, capital, confirm, iconButton, named } from "../ui/parts.js";
import { givePass } from "./passes.js";

/** @param {Session} session */
export function seatList(session) {
  const { view } = session;
  const rows = view.seats.map((player, seat) => {
    const roles = [
      view.yours.includes(seat) && (view.yours.length > 1 ? "This device" : "You"),
      seat === view.host && "Host",
      view.vacated.includes(seat) && "Away",
      player.homie && `${capital(player.homie)} Homie`,
    ];
    return h(
      "li.seat-row",
      null,
      avatar(player, seat),
      h("bdi.grow.clip", null, player.name),
      h("span.small.soft", null, roles.filter(Boolean).join(" · ")),
      control(session, seat),
    );
  });
  return h("ol.rows", null, rows);
}

/** @param {Session} session @param {number} seat */
function control(session, seat) {
  const { view } = session;
  const player = view.seats[seat];
  if (view.hosting && player.homie && view.phase === "lobby") {
    return iconButton("close", `Remove ${player.name}`, () =>
      sendFor(session, seat, "remove_homie", player),
    );
  }
  if (!actions(session, seat, player).length) return null;
  const open = () =>
    openDialog(named(player), () => {
      const moved = session.view.seats[seat]?.name !== player.name;
      const offered = moved ? [] : actions(session, seat, player);
      return offered.length ? offered : h("p.soft", null, "This seat has changed meanwhile.");
    });
  return iconButton("waiting", `Options for ${player.name}`, open);
}

/**
 * A lobby's seats move up when one goes, so the number alone could hit someone else.
 * @param {Session} session @param {number} seat @param {string} type @param {Player} player
 */
async function sendFor(session, seat, type, player) {
  return session.view.seats[seat]?.name === player.name && session.send({ type, seat });
}

/** @param {Session} session @param {number} seat @param {Player} player */
function actions(session, seat, player) {
  const { view } = session;
  const yours = view.yours.includes(seat);
  const playing = view.phase === "playing";
  if (view.phase === "over" || !(yours || view.hosting)) return [];
  if (player.homie) {
    const giveBack = button(".choice", () => givePass(session, seat), "Give the seat back");
    return view.vacated.includes(seat) ? [giveBack] : [];
  }
  const now = (/** @type {string} */ type) => () => {
    closeDialog();
    sendFor(session, seat, type, player);
  };
  const why = playing
    ? "A Homie plays the seat on. The host can give it back."
    : "The seat comes free.";
  const remove = () =>
    confirm(`Remove ${named(player)}?`, why, "Remove", () =>
      sendFor(session, seat, "remove_guest", player),
    );
  return [
    view.waiting.includes(seat) &&
      button(".choice", now("autopilot"), "Let the autopilot answer this once"),
    button(
      ".choice",
      () => givePass(session, seat),
      yours ? "Move the seat to another device" : "Give the seat back on another device",
    ),
    !yours && button(".choice", now("hand_over"), "Make them the host"),
    !yours &&
      button(".choice", remove, playing ? "Give the seat to a Homie" : "Remove from the table"),
    yours &&
      button(
        ".choice",
        () => confirm("Leave this seat?", why, "Leave", () => leave(session, seat, player)),
        "Leave the seat",
      ),
  ].filter(Boolean);
}

/** A host who leaves passes the role on first. @param {Session} session @param {number} seat @param {Player} player */
async function leave(session, seat, player) {
  const { view } = session;
  const heir = view.seats.findIndex((one, number) => !one.homie && number !== seat);
  if (view.hosting && view.yours.length === 1 && heir >= 0) {
    await session.send({ type: "hand_over", seat: heir });
  }
  if ((await sendFor(session, seat, "leave", player)) && !session.isMember) go("/");
}
