// Where an invitation leads: one name, one tap. In a group's room, the members' names are there to tap.

import { notify } from "../../app.js";
import { getSeatBack, joinOrClaim } from "../../dialogs/claims.js";
import { facePicker, suggestedFace } from "../../dialogs/faces.js";
import { h } from "../../dom.js";
import { knownGroup, rememberGroup } from "../../lib/groups.js";
import { isolated } from "../../lib/letters.js";
import { getStored, setStored } from "../../lib/storage.js";
import { icon } from "../../ui/icons.js";
import { button, card, field, form, link, message } from "../../ui/parts.js";
import { avatar, named } from "../../ui/players.js";
import { findMe, namePicker } from "../group/names.js";
import { groupOf } from "../group/of-room.js";

const MOST_FACES = 12;

/** @param {Session} session @param {() => unknown} watch @returns {() => Content} */
export function joinScreen(session, watch) {
  const name = () => getStored("name");
  let [face, asked] = ["", false];

  function join() {
    if (!name().trim()) return notify("Type your name first, so that your friends know you.");
    setStored("face", face);
    joinOrClaim(session, name(), () => session.sit("seats", { name: name(), face }));
  }

  const members = namePicker((member) => {
    const { code, name: called = "" } = groupOf(session) ?? {};
    if (code) rememberGroup({ code, name: called }, { me: member.id });
    setStored("name", member.name);
    face = member.face ?? face;
    join();
  });

  /** @param {RoomGroup} group */
  const tapYourName = ({ code, members: all }) =>
    card(".stack.joining", "Tap your name", members(all, findMe(all, knownGroup(code ?? "")?.me)));

  return () => {
    const { view, game } = session;
    const group = groupOf(session);
    const hasMembers = Boolean(group?.members.length);
    face ||= suggestedFace(view.seats);
    // A keyboard would cover the members' names.
    if (group !== undefined && !asked && !hasMembers && !name())
      queueMicrotask(() => document.getElementById("joining-name")?.focus());
    asked ||= group !== undefined;
    return message(
      view.host === null ? "Pull up a stool" : `Join ${named(view.seats[view.host])}`,
      h(
        "p.soft",
        null,
        group && `${isolated(group.name)} · `,
        game.title,
        view.table && " is under way, and you can still join.",
        view.unhosted && ". The first one in is the host.",
      ),
      h(
        "div.row.crowd",
        null,
        view.seats.slice(0, MOST_FACES).map(avatar),
        view.seats.length > MOST_FACES && `+${view.seats.length - MOST_FACES}`,
      ),
      view.code && group && hasMembers && tapYourName(group),
      view.code
        ? form(
            ".card.stack.joining",
            join,
            hasMembers && h("h2.label", null, "Or new here?"),
            field("Your name", name(), (typed) => setStored("name", typed), {
              id: "joining-name",
              autocomplete: "nickname",
              enterkeyhint: "go",
            }),
            facePicker(face, view.seats.length, (picked) => (face = picked)),
            h("button.large", { class: !hasMembers && "primary" }, "Take a seat"),
          )
        : h(
            "p.card",
            null,
            view.locked
              ? "The host has locked the door. Ask them to unlock it, or stay here to watch."
              : "The table is full. Stay here to watch, or to take a seat that comes free.",
          ),
      h(
        "div.pair",
        null,
        link(".button.quiet", `/n/${view.night}/tv`, icon("tv"), "This is the TV"),
        button(".quiet", () => getSeatBack(session), icon("phone"), "I have a seat"),
      ),
      view.table && button(".quiet", watch, "Just watch"),
    );
  };
}
