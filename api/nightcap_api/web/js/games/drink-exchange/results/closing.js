// Closing time: the podium, the check of the dice and a rematch.

import { h } from "../../../dom.js";
import { avatar } from "../../../ui/parts.js";
import { closingScreen, ordinal, podium, verdict } from "../../../ui/podium.js";
import { closings } from "../beats.js";
import { worthChart } from "../play/standings.js";
import { endings } from "./endings.js";
import { fairness } from "./fairness.js";

/** @param {Session} session */
export function closing(session) {
  /** @type {ExchangeView} */
  const view = session.view;
  const rules = session.game.reference;
  const ranked = view.table.seats
    .map(({ worth }, seat) => ({
      seat,
      worth,
      place: 1 + view.table.seats.filter((one) => one.worth > worth).length,
    }))
    .sort((a, b) => b.worth - a.worth);
  const onPodium = view.winners?.length ? 3 : 0;
  const steps = ranked.slice(0, onPodium).map(({ seat, worth, place }) => ({
    place,
    face: avatar(view.seats[seat], seat),
    name: view.seats[seat].name,
    score: worth,
  }));
  const rest = ranked
    .slice(onPodium)
    .map(({ seat, worth, place }) =>
      h(
        "li.seat-row",
        null,
        h("span.small.soft", null, ordinal(place)),
        avatar(view.seats[seat], seat),
        h("bdi.grow.clip", null, view.seats[seat].name),
        h("strong", null, worth),
      ),
    );
  const stage = [
    h("h2.neon.verdict", { "data-focus": true }, verdict(view)),
    steps.length > 0 && podium(steps),
    rest.length > 0 && h("ol.rows.card", { start: onPodium + 1 }, rest),
  ];
  const chart = endings(rules, view) ?? worthChart(rules, closings(rules, view.table), view.seats);
  return closingScreen(session, "", { stage, side: [chart, fairness(rules, view)] });
}
