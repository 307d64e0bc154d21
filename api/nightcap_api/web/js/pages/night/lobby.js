// Before the start: the invitation, the seats and the options.

import { closeDialog, openDialog } from "../../app.js";
import { doorButton, keptOut } from "../../dialogs/door.js";
import { addPerson } from "../../dialogs/guests.js";
import { menuButton } from "../../dialogs/menu.js";
import { pickNextGame } from "../../dialogs/next-game.js";
import { seatList } from "../../dialogs/seats.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import {
  addressPicker,
  copyLink,
  publicHost,
  qrCode,
  spacedCode,
  unreachableWarning,
} from "../../ui/invite.js";
import { button, capital, card, counted, topBar } from "../../ui/parts.js";
import { tonight } from "../../ui/tonight.js";
import { starter } from "./starter.js";

const TV_CHARACTERS = 130;

/** @param {Session} session */
export function lobby(session) {
  const { view, game } = session;
  const { screens } = game;
  const { one_device } = game.listing;
  const person = one_device ? "Player" : "Player here";
  const hasRoom = view.seats.length < game.max_seats;
  const warned = warnings(view);
  return [
    topBar(".over-lobby", h("h1", null, game.title), menuButton(session)),
    h(
      "main.lobby",
      { key: "lobby" },
      h(
        "div.stack.beside",
        null,
        tonight(session),
        one_device ? screens.oneDevice?.(game) : invitation(view),
        screens.about?.(session),
      ),
      card(
        ".stack",
        `At the table · ${view.seats.length} of ${game.max_seats}`,
        seating(session),
        h(
          "div.wrap",
          null,
          hasRoom && view.hosting && button("", () => addHomie(session), icon("plus"), "Homie"),
          hasRoom && button("", () => addPerson(session), icon("plus"), person),
          view.hosting &&
            view.seats.length > 1 &&
            button("", () => session.send({ type: "shuffle" }), icon("shuffle"), "Shuffle"),
          !one_device && doorButton(session),
          view.hosting && button("", () => pickNextGame(session), icon("cards"), "Other game"),
        ),
        keptOut(session),
        screens.options(session),
      ),
      h(
        "div.dock.lobby-dock",
        null,
        // Beside the button that they bear on, so that the start needs no confirmation.
        warned.some(Boolean) &&
          h(
            "div.warnings",
            { tabindex: 0, role: "group", "aria-label": "Before you start" },
            warned,
          ),
        button("", () => screens.howItWorks(game), icon("help"), "How it works"),
        starter(session),
      ),
    ),
  ];
}

/** @param {Session} session */
export function tvLobby(session) {
  const { view, game } = session;
  const crowded = view.seats.length > 8;
  const third = tonight(session) || (!crowded && game.screens.about?.(session));
  const warning = unreachableWarning();
  return h(
    "main.tv-lobby",
    { key: "tv", class: third ? "three" : crowded && "crowded" },
    h("div.row.corner", null, menuButton(session)),
    h("div.hero", null, h("p.neon", null, "Nightcap"), h("h1", null, game.title)),
    warning ? h("section.card.invitation.shut", null, warning) : invitation(view, false),
    card(
      ".stack",
      `At the table · ${view.seats.length} of ${game.max_seats}`,
      seating(session),
      warnings({ ...view, warnings: inBrief(view.warnings) }),
      starter(session),
    ),
    third,
  );
}

/** @param {Session} session */
const seating = (session) => (session.game.screens.seating ?? seatList)(session);

/** A TV does not scroll. @param {string[]} all */
function inBrief(all) {
  if (all.join("").length <= TV_CHARACTERS) return all;
  const first = all[0].length <= TV_CHARACTERS ? all.slice(0, 1) : [];
  return [...first, `The phones show ${counted(all.length, "warning")}.`];
}

/** @param {View} view */
const warnings = (view) =>
  [
    ...view.warnings,
    view.seed_chosen && "The host chose this night's seed, and may know the dice.",
  ].map((warning) => warning && h("p.warning", null, warning));

/** @param {View} view */
function invitation(view, withButtons = true) {
  const path = `/n/${view.night}`;
  const code = view.code && spacedCode(view.code);
  return h(
    "section.card.invitation",
    { "aria-label": "Invitation" },
    qrCode(path, "QR code of this room's link"),
    h(
      "div",
      null,
      h("p.small.soft", null, code ? "Scan this, or go to" : "Scan this to watch."),
      code && [h("p.address", null, publicHost()), h("p.small.soft", null, "and join with")],
      h("p.big-code", { translate: "no" }, code ?? (view.locked ? "Locked" : "Full")),
    ),
    withButtons &&
      h(
        "div.pair",
        null,
        button("", () => copyLink(path), icon("link"), "Copy link"),
        h("a.button", { href: `${path}/tv`, target: "_blank" }, icon("tv"), "TV view"),
      ),
    addressPicker(),
    unreachableWarning(),
  );
}

/** @param {Session} session */
function addHomie(session) {
  const { homies, characters } = session.game;
  const choice = (/** @type {string} */ level) => {
    const add = () => {
      closeDialog();
      session.send({ type: "add_homie", level });
    };
    return button(
      ".choice",
      add,
      h("strong", null, capital(level)),
      h("span.small.soft", null, characters[level]),
    );
  };
  openDialog("Add a Homie", () => homies.map(choice));
}
