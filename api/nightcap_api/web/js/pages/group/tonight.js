// The way from a group's page into tonight's room, which is opened if there is none.

import { go, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { setTonight } from "../../lib/whereabouts.js";
import { shelf } from "../../shelf/shelf.js";
import { icon } from "../../ui/icons.js";
import { button } from "../../ui/parts.js";

/** @typedef {import("./club.js").Club} Club */
/** @typedef {"phone" | "tv"} Screen */

const DOING = { lobby: "In the lobby of", playing: "Playing", over: "At the podium of" };

/** @param {string} night @param {Screen} screen @param {string | null} [code] */
function enter(night, screen, code) {
  setTonight(night, screen, code);
  go(`/n/${night}${screen === "tv" ? "/tv" : ""}`);
}

/** @param {Club} club @param {Screen} screen @param {boolean} another Beside a room that is on. */
function pickFirstGame(club, screen, another) {
  /** @param {GameInfo} game */
  async function choose({ id, listing: { options } }) {
    const room = await club.post("/rooms", { game: id, options, new: another });
    if (room) enter(room.night, screen);
  }
  const games = club.games.filter(({ listing }) => screen === "phone" || !listing.one_device);
  openDialog("The first game", () => shelf(games, { company: {}, choose }), "wide");
}

/** @param {Club} club @param {NonNullable<GroupInfo["tonight"]>} tonight */
function whatIsOn(club, { game, phase, people, night }) {
  const who = ["nobody yet", "1 person"][people] ?? `${people} people`;
  return [
    h(
      "p",
      null,
      h("strong.on-now", null, "On now"),
      ` ${DOING[phase]} ${club.titleOf(game)}, with ${who}.`,
    ),
    !night && h("p.small.soft", null, "The door is locked. Ask the room's host to unlock it."),
  ];
}

/** @param {Club} club */
export function tonightsRoom(club, onTv = false) {
  const { tonight, hosts_only, hosting } = club.group;
  const mayStart = hosting || !hosts_only;
  /** @param {string} phone @param {string} tv @param {(screen: Screen) => void} act */
  const ways = (phone, tv, act) =>
    h(
      "div.ways-in",
      null,
      !onTv && button(".primary.large", () => act("phone"), icon("phone"), phone),
      button(onTv ? ".primary.large" : ".large", () => act("tv"), icon("tv"), tv),
    );
  const night = tonight?.night;
  const another = () => pickFirstGame(club, onTv ? "tv" : "phone", true);
  const start = mayStart
    ? ways("Start an evening", "Start on this TV", (screen) => pickFirstGame(club, screen, false))
    : h("p.soft", null, "No room is on. The group's host starts the evenings.");
  return h(
    "section.card.stack.next-evening",
    { "aria-label": "Tonight" },
    tonight
      ? [
          whatIsOn(club, tonight),
          night &&
            ways("Join tonight's room", "Show it on this TV", (screen) =>
              enter(night, screen, tonight.code),
            ),
          mayStart &&
            button(
              ".quiet",
              another,
              tonight.phase === "over" ? "Start a new evening" : "Open another room",
            ),
        ]
      : start,
  );
}
