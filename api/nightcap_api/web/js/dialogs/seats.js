// The list of seats, and what a guest or the host can do with each.

import { call } from "../api/requests.js";
import { attempt, closeDialog, go, openDialog } from "../app.js";
import { h } from "../dom.js";
import { button, capital, confirm, iconButton } from "../ui/parts.js";
import { avatar, named, nameTag, seated } from "../ui/players.js";
import { changeFace } from "./faces.js";
import { givePass } from "./passes.js";

const SHORT_LIST = 8;

/** @param {Session} session */
export function seatList(session) {
  const { seats } = session.view;
  const rows = seats.map((_, seat) => seatRow(session, seat));
  if (seats.length <= SHORT_LIST) return h("ol.rows", null, rows);
  return h(
    "ol.throng",
    { tabindex: 0, "aria-label": "Seats", style: `--seats: ${seats.length}` },
    rows,
  );
}

/** @param {Session} session @param {number} seat @param {Content} [extra] */
export function seatRow(session, seat, extra) {
  const { view } = session;
  const player = seated(view, seat);
  const roles = [
    view.yours.includes(seat) && (view.yours.length > 1 ? "This device" : "You"),
    seat === view.host && "Host",
    player.bot && "Bot",
    player.away && "Gone",
    view.vacated.includes(seat) && "Left",
    [...view.on_autopilot, ...view.veiled].includes(seat) && "Autopilot",
    player.homie && `${capital(player.homie.replace("as_played", "repeating"))} Homie`,
  ];
  return h(
    "li.seat-row",
    { key: `${seat} ${player.name}` },
    view.yours.includes(seat) && view.phase === "lobby"
      ? h(
          "button.own-face",
          {
            "aria-label": `Change the face of ${player.name}`,
            onclick: () => changeFace(session, seat),
          },
          avatar(player),
        )
      : avatar(player),
    h(
      "div.seated",
      null,
      nameTag(".grow", player),
      h("span.small.soft", null, roles.filter(Boolean).join(" · ")),
    ),
    extra,
    control(session, seat),
  );
}

/** @param {Session} session @param {number} seat */
function control(session, seat) {
  const { view } = session;
  const player = seated(view, seat);
  if (view.hosting && player.homie && view.phase === "lobby") {
    return iconButton("close", `Remove ${player.name}`, () =>
      sendFor(session, seat, "remove_homie", player),
    );
  }
  if (!actions(session, seat, player).length) return null;
  const open = () =>
    openDialog(named(player), () => {
      const moved = seated(session.view, seat).name !== player.name;
      const offered = moved ? [] : actions(session, seat, player);
      return offered.length ? offered : h("p.soft", null, "This seat has changed meanwhile.");
    });
  return iconButton("waiting", `Options for ${player.name}`, open);
}

/**
 * A lobby's seats move up when one goes, so the number alone could hit someone else.
 * @param {Session} session @param {number} seat @param {string} type @param {Player} player @param {object} [more]
 */
async function sendFor(session, seat, type, player, more) {
  return session.view.seats[seat]?.name === player.name && session.send({ type, seat, ...more });
}

/** @param {Session} session @param {number} seat @param {Player} player */
function actions(session, seat, player) {
  const { view } = session;
  const yours = view.yours.includes(seat);
  const playing = view.phase === "playing";
  if (view.phase === "over" || !(yours || view.hosting)) return [];
  if (player.homie) {
    const giveBack = button(".choice", () => givePass(session, seat, player), "Give the seat back");
    return view.vacated.includes(seat) ? [giveBack] : [];
  }
  const now =
    (/** @type {string} */ type, more = {}) =>
    () => {
      closeDialog();
      sendFor(session, seat, type, player, more);
    };
  const why = !playing
    ? "The seat comes free."
    : stillPlaying(view) === 1 && !view.on_autopilot.includes(seat)
      ? "Nobody else is playing, so the Homies will finish the night at once."
      : "A Homie plays the seat on. The host can give it back.";
  const vacate = (/** @type {boolean} */ keep_out) => () =>
    sendFor(session, seat, "remove_guest", player, { keep_out });
  const toHomie = () =>
    confirm(
      `Give ${named(player)}'s seat to a Homie?`,
      `${why} They can join the next game.`,
      "Give it",
      vacate(false),
    );
  const remove = () =>
    confirm(
      `Remove ${named(player)}?`,
      `${why} They can't join again tonight, until you let them back in.`,
      "Remove",
      vacate(true),
    );
  const on = !view.on_autopilot.includes(seat);
  /** @type {[string, Command][]} */
  const switches = [
    [
      on ? "Put the seat on autopilot" : "Take the seat off autopilot",
      { type: "set_autopilot", seat, on },
    ],
    ...(session.game.screens.seatActions?.(session, seat) ?? []),
  ];
  const switchButton = (/** @type {[string, Command]} */ [label, command]) => {
    const send = () => {
      closeDialog();
      session.send(command);
    };
    const ask = () => confirm("Let the night play itself out?", why, "Play it out", send);
    const isLast = command.type === "set_autopilot" && on && stillPlaying(view) === 1;
    return button(".choice", isLast ? ask : send, label);
  };
  const hold = () =>
    confirm(
      `Play for ${named(player)}?`,
      "Their seat moves to this device. You can move it back later.",
      "Move it here",
      () => holdHere(session, seat),
    );
  return [
    view.waiting.includes(seat) &&
      button(".choice", now("autopilot"), "Let the autopilot answer this once"),
    ...(playing ? switches.map(switchButton) : []),
    playing &&
      !yours &&
      view.away.includes(seat) &&
      button(".choice", hold, "Play for them on this device"),
    button(
      ".choice",
      () => givePass(session, seat, player),
      yours ? "Move the seat to another device" : "Give the seat back on another device",
    ),
    yours && button(".choice", () => changeFace(session, seat), "Pick a face"),
    !yours && button(".choice", now("hand_over"), "Make them the host"),
    !yours &&
      (playing
        ? button(".choice", toHomie, "Give the seat to a Homie")
        : button(".choice", now("remove_guest", { keep_out: false }), "Free the seat")),
    !yours && button(".choice", remove, "Remove and keep out"),
    yours &&
      button(
        ".choice",
        () => confirm("Leave this seat?", why, "Leave", () => leave(session, seat, player)),
        "Leave the seat",
      ),
  ].filter(Boolean);
}

/** @param {View} view */
const stillPlaying = ({ seats, on_autopilot }) =>
  seats.filter(({ homie }, seat) => !homie && !on_autopilot.includes(seat)).length;

/** @param {Session} session @param {number} seat */
async function holdHere(session, seat) {
  const given = await attempt(() => call(`${session.path}/passes`, { seat }));
  if (given) await session.sit("move-ins", { pass: given.pass });
}

/** A host who leaves passes the role on first. @param {Session} session @param {number} seat @param {Player} player */
async function leave(session, seat, player) {
  const { view } = session;
  const heir = view.seats.findIndex((one, number) => !one.homie && !one.bot && number !== seat);
  if (view.hosting && view.yours.length === 1 && heir >= 0) {
    await session.send({ type: "hand_over", seat: heir });
  }
  if ((await sendFor(session, seat, "leave", player)) && !session.isMember) go("/");
}
