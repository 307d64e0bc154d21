// Where an invitation leads: one name, one tap.

import { notify } from "../../app.js";
import { getSeatBack, joinOrClaim } from "../../dialogs/claims.js";
import { facePicker, suggestedFace } from "../../dialogs/faces.js";
import { h } from "../../dom.js";
import { getStored, setStored } from "../../lib/storage.js";
import { icon } from "../../ui/icons.js";
import { button, field, form, link, message } from "../../ui/parts.js";
import { avatar, named } from "../../ui/players.js";

const MOST_FACES = 12;

/** @param {Session} session @param {() => unknown} watch @returns {() => Content} */
export function joinScreen(session, watch) {
  const name = () => getStored("name");
  let face = "";

  function join() {
    if (!name().trim()) return notify("Type your name first, so that your friends know you.");
    setStored("face", face);
    joinOrClaim(session, name(), () => session.sit("seats", { name: name(), face }));
  }

  return () => {
    const { view, game } = session;
    face ||= suggestedFace(view.seats);
    const focus = (/** @type {HTMLElement} */ input) => name() || input.focus();
    return message(
      view.host === null ? "Pull up a stool" : `Join ${named(view.seats[view.host])}`,
      h(
        "p.soft",
        null,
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
      view.code
        ? form(
            ".card.stack.joining",
            join,
            field("Your name", name(), (typed) => setStored("name", typed), {
              created: focus,
              autocomplete: "nickname",
              enterkeyhint: "go",
            }),
            facePicker(face, view.seats.length, (picked) => (face = picked)),
            h("button.primary.large", null, "Take a seat"),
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
