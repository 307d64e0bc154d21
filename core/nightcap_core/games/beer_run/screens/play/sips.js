// Sip notices. They come and go by themselves, and nothing adds them up.

import { button, device, dialogs, forms, h, last, redraw } from "/web/js/kit.js";
import { sign } from "../art.js";
import { sipText, teamOf } from "../text.js";

const areHidden = () => device.load("sips") === "hidden";

/** @param {boolean} shown */
function show(shown) {
  device.save("sips", shown ? "" : "hidden");
  redraw();
}

/** @param {View} view */
export const sipSwitch = (view) =>
  view.options.drinks !== "off" &&
  forms.toggle("Show sip notices on this device", !areHidden(), show);

/** A phone shows its own, and a TV everyone's. @param {Session} session @param {Told[]} notices */
function latest({ view, screen }, notices) {
  const own = view.yours.map((seat) => teamOf(view, seat));
  const shown = notices.flatMap((notice) => {
    const teams = notice.teams.filter(
      (/** @type {number} */ team) => screen === "tv" || own.includes(team),
    );
    return teams.length && !areHidden() ? [sipText(view, { ...notice, teams })] : [];
  });
  return last(shown);
}

/** A TV has no spare corner, so a notice takes the place of its title. @param {Session} session @param {Told[]} notices */
export function sipTitle(session, notices) {
  const text = session.screen === "tv" && latest(session, notices);
  return text && h("h1.sip-title", null, sign("cup"), text);
}

/** @param {Session} session @param {Told[]} notices */
export function sipNotices(session, notices) {
  const text = latest(session, notices);
  const hide = () => {
    show(false);
    dialogs.notify("Sip notices are hidden on this device. The menu brings them back.");
  };
  return h(
    "div.sips",
    { role: "status" },
    text &&
      h(
        "p",
        null,
        sign("cup"),
        h("span.grow", null, text),
        session.screen !== "tv" && button("", hide, "Hide"),
      ),
  );
}
