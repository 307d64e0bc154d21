// Before the start: the invitation, the seats and the options.

import { closeDialog, openDialog } from "../../app.js";
import { doorButton, keptOut } from "../../dialogs/door.js";
import { addPerson } from "../../dialogs/guests.js";
import { menuButton } from "../../dialogs/menu.js";
import { pickNextGame } from "../../dialogs/next-game.js";
import { seatList } from "../../dialogs/seats.js";
import { h } from "../../dom.js";
import { endButton } from "../../finale/ending.js";
import { factsOf, pictureOf } from "../../shelf/box.js";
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
import { hasHadAWinner, leaderLine, tonight } from "../../ui/tonight.js";
import { groupOf } from "../group/of-room.js";
import { groupCard, tvPlaque } from "../group/room.js";
import { starter } from "./starter.js";

const TV_CHARACTERS = 130;
// The names of more than this leave a TV no room for the game.
const CROWD = 20;

/** @param {Session} session */
export function lobby(session) {
  const { view, game } = session;
  const { screens } = game;
  const { one_device } = game.listing;
  const person = one_device ? "Player" : "Player here";
  const hasRoom = view.seats.length < game.max_seats;
  const door = one_device ? screens.oneDevice?.(game) : invitation(session);
  const warned = warnings(view);
  return [
    topBar(".over-lobby", h("h1", null, game.title), menuButton(session)),
    h(
      "main.lobby",
      { key: "lobby" },
      h(
        "div.stack.beside",
        null,
        // Once the evening is under way, everyone is in, and wants to know what comes next.
        view.rematch_of ? [about(session), tonight(session), door] : [door, about(session)],
        groupCard(session),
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
          hasHadAWinner(session) && endButton(session),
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
  const crowded = view.seats.length > CROWD;
  const warning = unreachableWarning();
  return h(
    "main.tv-lobby",
    { key: "tv", class: crowded && "crowded" },
    h(
      "header",
      null,
      pictureOf(game),
      h(
        "div.grow",
        null,
        h("h1", null, game.title),
        h("p.row", null, factsOf(game), leaderLine(session)),
      ),
      tvPlaque(session),
      menuButton(session),
    ),
    warning ? h("section.card.invitation.shut", null, warning) : invitation(session, false),
    !crowded && about(session),
    card(
      ".stack.at-the-table",
      `At the table · ${view.seats.length} of ${game.max_seats}`,
      seating(session),
      warnings({ ...view, warnings: inBrief(view.warnings) }),
      starter(session),
    ),
  );
}

/** @param {Session} session */
function about(session) {
  const { game } = session;
  return (
    game.screens.about?.(session) ||
    h(
      "section.card.poster",
      { "aria-label": "The game" },
      pictureOf(game),
      h("p", null, game.pitch),
    )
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

/** @param {Session} session */
function invitation(session, withButtons = true) {
  const { view } = session;
  const path = `/n/${view.night}`;
  // At a full table it still lets in a TV, a spectator, or a player whose page was closed.
  const code = view.code ?? view.evening_code;
  // Once this game is over, a group's bare link is only a replay's, and leads no latecomer on.
  const copy = () => copyLink(code && groupOf(session) ? `${path}#code=${code}` : path);
  const scan = view.code ? "Scan this, or go to" : "Full. To watch, scan this or go to";
  return h(
    "section.card.invitation",
    { "aria-label": "Invitation" },
    qrCode(path, "QR code of this room's link"),
    h(
      "div",
      null,
      h("p.small.soft", null, code ? scan : "Scan this to watch."),
      code && [h("p.address", null, publicHost()), h("p.small.soft", null, "and join with")],
      h("p.big-code", { translate: "no" }, code ? spacedCode(code) : "Locked"),
    ),
    withButtons &&
      h(
        "div.pair",
        null,
        button("", copy, icon("link"), "Copy link"),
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
