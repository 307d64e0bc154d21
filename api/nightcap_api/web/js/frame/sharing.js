// A device that several players share: who holds it, and what it may show meanwhile.

import { call } from "../api/requests.js";
import { attempt, redraw } from "../app.js";
import { h } from "../dom.js";
import { avatar, named } from "../ui/players.js";

/** Whoever has lifted the cover finishes their answer first. @param {Prompt[]} prompts @param {Prompt} [held] */
export const heldFirst = (prompts, held) => [
  ...prompts.filter(({ key }) => key === held?.key),
  ...prompts.filter(({ key }) => key !== held?.key),
];

/** @param {View} view @param {number} seat @param {string} classes @param {() => unknown} lift */
function lifter({ seats }, seat, classes, lift) {
  const onclick = () => {
    lift();
    redraw();
  };
  return h(
    `button.primary${classes}`,
    { onclick, "data-focus": true },
    `I am ${named(seats[seat])}`,
  );
}

/** In place of the whole table. @param {View} view @param {number} seat @param {() => unknown} lift */
export const cover = (view, seat, lift) =>
  h(
    "main.narrow.centred.cover",
    { key: "cover" },
    avatar(view.seats[seat]),
    h("h2", null, `Pass this to ${named(view.seats[seat])}`),
    h("p.soft", null, "Everyone else, look away."),
    lifter(view, seat, ".large", lift),
  );

/** Under a stage that everyone may see. @param {View} view @param {Secret} secret @param {() => unknown} lift */
export const smallCover = (view, { seat, face }, lift) =>
  h(
    "div.controller",
    { key: `cover ${seat}` },
    h(
      "h2.asked",
      null,
      face ?? avatar(view.seats[seat]),
      `Pass this to ${named(view.seats[seat])}`,
    ),
    h("p.small.soft.centred", null, "Everyone else, look away."),
    lifter(view, seat, ".strip", lift),
  );

/**
 * A shared device's view holds the secrets of all its seats, so it asks for one seat's, or for none.
 * @param {Session} session
 * @returns {(seat?: number) => View | undefined} Nothing, until the first answer for that seat.
 */
export function narrowedViews(session) {
  /** @type {{seat?: number, seq?: number, view?: View}} */
  let latest = {};
  return (seat) => {
    const { view } = session;
    if (latest.seq !== view.seq || latest.seat !== seat) {
      const asked = { seat, seq: view.seq, view: latest.seat === seat ? latest.view : undefined };
      const path = seat === undefined ? session.path : `${session.path}?seat=${seat}`;
      const anonymous = seat === undefined;
      attempt(async () => (asked.view = await call(path, undefined, { anonymous })));
      latest = asked;
    }
    const prompts = view.prompts.filter((prompt) => prompt.seat === seat);
    return latest.view && { ...latest.view, seats: view.seats, prompts };
  };
}
