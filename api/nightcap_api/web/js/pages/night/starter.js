// The button that starts a night, or what the lobby waits for.

import { h } from "../../dom.js";
import { startCommand } from "../../lib/starting.js";
import { peopleAt } from "../../shelf/suiting.js";
import { isOnWifi } from "../../ui/invite.js";
import { button, counted } from "../../ui/parts.js";
import { named } from "../../ui/players.js";

/** @param {Session} session */
export function starter(session) {
  const { view, game } = session;
  if (view.unhosted) {
    const help = "Phones need to be on the same Wi-Fi as the server.";
    return h(
      "p.starter.first-in",
      null,
      "The first phone in is the host.",
      h("span.small.soft", null, isOnWifi() && help),
    );
  }
  if (!view.hosting) {
    const host = view.host === null ? "the host" : named(view.seats[view.host]);
    return h("p.soft.starter", null, `Waiting for ${host} to start`);
  }
  const missing = seatsMissing(session);
  if (missing && game.people_only)
    return h("p.soft.starter", null, `Needs ${missing} more to start`);
  async function start() {
    const level = game.homies.includes("normal") ? "normal" : game.homies[0];
    while (seatsMissing(session)) if (!(await session.send({ type: "add_homie", level }))) return;
    await session.send(startCommand());
  }
  const label = missing ? `Start with ${counted(missing, "Homie")}` : "Start";
  return button(".primary.large", start, label);
}

/** Up to the next size of table that the game takes, beyond what the server fills. @param {Session} session */
function seatsMissing({ view: { seats, options }, game }) {
  if (game.people_only) return Math.max(game.min_seats - peopleAt(seats), 0);
  /** @type {Record<string, number[]>} */
  const lineUps = game.reference.script ? game.reference.teams : {};
  const sizes = lineUps[options.teams] ?? Object.values(lineUps).flat();
  const least = Math.max(seats.length, game.min_seats);
  const larger = sizes.filter((size) => size >= least);
  const size = larger.length ? Math.min(...larger) : least;
  return game.homies_fill_in && size === game.min_seats ? 0 : size - seats.length;
}
