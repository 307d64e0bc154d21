// A room's group: on the lobby's TV, on the phones, and the host's way to make one.

import { attempt } from "../../app.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, counted, link } from "../../ui/parts.js";
import { avatar } from "../../ui/players.js";
import { asPlayer, inWords } from "./names.js";
import { groupOf } from "./of-room.js";

const DAY_MS = 86_400_000;
const LAST_WEEK = [4, 11];

/** @param {number} beganAt */
export function championsTitle(beganAt, today = Date.now()) {
  const days = (today - beganAt) / DAY_MS;
  return days >= LAST_WEEK[0] && days <= LAST_WEEK[1]
    ? "Last week's champion"
    : "Reigning champion";
}

/** @param {RoomGroup} group */
function champion({ last_champion: last }) {
  if (!last?.members.length) return null;
  const title = championsTitle(last.began_at) + (last.members.length > 1 ? "s" : "");
  return h(
    "div.reigning",
    null,
    h("span.reigning-face", null, icon("crown"), avatar(asPlayer(last.members[0]))),
    h(
      "p",
      null,
      h("span.small.soft", null, `${title}, with ${counted(last.points, "point")}`),
      h("bdi.clip.gilt", { translate: "no" }, inWords(last.members)),
    ),
  );
}

/** @param {RoomGroup} group @param {Content[]} content */
const plaque = ({ name }, ...content) =>
  h(
    "section.plaque",
    { "aria-label": "The group" },
    h("bdi.clip.group-name", { translate: "no" }, name),
    content,
  );

/** @param {Session} session */
export function tvPlaque(session) {
  const group = groupOf(session);
  return group && plaque(group, champion(group));
}

/** For a lobby or a podium. @param {Session} session */
export function groupCard(session) {
  const group = groupOf(session);
  if (!group) return groupButton(session);
  const { hosting, phase, options } = session.view;
  const hasPacks =
    hosting && phase === "lobby" && (group.packs.length > 0 || (group.hosting && options.pack));
  const packs = () => attempt(async () => (await import("./lobby-packs.js")).lobbyPacks(session));
  return plaque(
    group,
    phase === "lobby" && champion(group),
    h(
      "div.wrap",
      null,
      group.code && link(".button", `/g/${group.code}`, icon("crown"), "Honours board"),
      hasPacks && button("", packs, icon("cards"), "Group's packs"),
    ),
  );
}

/** For the menu. @param {Session} session */
export function groupButton(session) {
  const { view } = session;
  const group = groupOf(session);
  if (group) return group.code && link(".button", `/g/${group.code}`, icon("crown"), "The group");
  const found = () => attempt(async () => (await import("./founding.js")).found(session));
  return (
    group === null &&
    view.hosting &&
    !(view.fork_of || view.imported || session.mode) &&
    // In a lobby, more people may come.
    (view.phase === "lobby" || view.seats.filter(({ homie }) => !homie).length > 1) &&
    button("", found, icon("people"), "Make this a group")
  );
}
