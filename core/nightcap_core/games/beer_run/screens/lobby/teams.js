// The lobby's four teams. Seat n is in team n mod 4, so a swap of seats is a swap of teams.

import { h, seating } from "/web/js/kit.js";
import { TEAMS } from "../text.js";

/** @param {Session} session */
export function teamSeating(session) {
  const { view } = session;
  const seats = view.seats.map((_, seat) => seat);
  const swap = seating.swapping(session);
  const teams = Array.from({ length: TEAMS }, (_, team) => {
    const members = seats.filter((seat) => seat % TEAMS === team);
    return h(
      "li.team",
      null,
      h("p.team-name", null, `Team ${team + 1}`, !team && h("span", null, "starts")),
      members.length
        ? h(
            "ol.grow",
            null,
            members.map((seat) => seating.row(session, seat, swap.button(seat))),
          )
        : h("p.small.soft", null, "Free. At the start, a Homie fills in."),
    );
  });
  return [h("ol.teams", { "aria-label": "Teams" }, teams), swap.hint];
}
