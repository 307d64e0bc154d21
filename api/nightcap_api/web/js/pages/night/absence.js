// A table that waits for someone who is out of reach, and what that someone finds on coming back.

import { now } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { getStored, setStored } from "../../lib/storage.js";
import { awaitedNames, button, iconButton } from "../../ui/parts.js";
import { named } from "../../ui/players.js";

/** The call for those who hold everyone up. @param {Session} session @returns {Content} */
export function call(session) {
  const { view } = session;
  const unmanned = [...view.on_autopilot, ...view.veiled];
  const waiting = view.waiting.filter(
    (seat) => !view.seats[seat].homie && !unmanned.includes(seat),
  );
  if (!view.goes_on_at || !waiting.length) return null;
  const left = Math.max(Math.ceil((view.goes_on_at - now()) / 1000), 1);
  async function standIn() {
    for (const seat of waiting) {
      // An answer can close the others' question, and the next one is not meant.
      if (session.view.goes_on_at !== view.goes_on_at) return;
      await session.send({ type: "autopilot", seat });
    }
  }
  return [
    h(
      "span",
      null,
      `${awaitedNames({ ...view, waiting })} ${waiting.length > 1 ? "are" : "is"} out of reach. `,
      // A screen reader would read out every second.
      h("span.ticking", { "aria-hidden": true }, `Going on in ${left}`),
    ),
    view.hosting && [
      button("", () => session.send({ type: "pause" }), "Wait"),
      button("", standIn, "Autopilot"),
    ],
  ];
}

/** @param {View} view */
const piloted = ({ phase, yours, on_autopilot }) =>
  phase === "playing" ? yours.filter((seat) => on_autopilot.includes(seat)) : [];

/** @param {Session} session */
const takeSeatsBack = (session) =>
  piloted(session.view).map((seat) => session.send({ type: "set_autopilot", seat, on: false }));

/** @param {Session} session @returns {Content} */
export function aboutTheAutopilot(session) {
  const { view } = session;
  // On a shared device the others play on, and the menu has each seat's switch.
  if (!view.yours.length || piloted(view).length < view.yours.length) return null;
  return ["The autopilot plays for you.", button("", () => takeSeatsBack(session), "I'm back")];
}

/** What this device has seen of its own roles, to compare after an absence. @param {Session} session */
export function noteRoles({ view, isMember }) {
  if (!isMember || view.rematch) return;
  const note = (/** @type {string} */ key, /** @type {string} */ value) =>
    getStored(key) === value || setStored(key, value);
  note("autopilot", piloted(view).length ? view.night : "");
  note("hosted", view.hosting ? `${view.night} ${view.evening_code}` : "");
  if (view.hosting) note("replaced", "");
}

/** With a connection's first view, before `noteRoles`. @param {Session} session */
export function resumeRoles(session) {
  const { view } = session;
  if (!session.isMember || view.rematch) return;
  if (getStored("autopilot") !== view.night) takeSeatsBack(session);
  const hosted = getStored("hosted").split(" ");
  const tonight = [view.night, view.rematch_of, view.evening_code];
  if (!view.hosting && tonight.some((one) => one && hosted.includes(one))) {
    setStored("replaced", `in ${view.night}`);
  }
}

/** Only the evening's first host can take the role back. @param {Session} session @returns {Content} */
export function aboutBeingReplaced(session) {
  const { view } = session;
  if (view.phase === "over" || view.hosting || !session.isMember) return null;
  const host = view.host === null ? "Someone" : named(view.seats[view.host]);
  const [noted, dismissed] = [getStored("replaced"), `${view.evening_code} ${host}`];
  const hasRight = view.yours.includes(view.absent_host ?? -1);
  if (hasRight ? noted === dismissed : noted !== `in ${view.night}`) return null;
  const leaveIt = () => {
    setStored("replaced", dismissed);
    redraw();
  };
  return [
    `${host} became the host while you were gone.`,
    hasRight && button("", () => session.send({ type: "take_over" }), "Take it back"),
    iconButton("close", "Leave it so", leaveIt),
  ];
}
