// Closing time: the podium, the awards and the check of the dice.

import { faces, h, words } from "/web/js/kit.js";
import { recap } from "../play/reveal.js";
import { worthChart } from "../play/standings.js";
import { closings } from "../rounds.js";
import { awards, placeOf } from "./awards.js";
import { endings } from "./endings.js";
import { fairness } from "./fairness.js";

/** @param {Session} session @returns {Ending} */
export function closing(session) {
  /** @type {ExchangeView} */
  const view = session.view;
  const rules = session.game.reference;
  const tv = session.screen === "tv";
  const ranked = view.table.seats
    .map(({ worth }, seat) => ({ seat, worth, place: placeOf(view.table.seats, seat) }))
    .sort((a, b) => b.worth - a.worth);
  const onPodium = view.winners?.length ? 3 : 0;
  const steps = ranked
    .slice(0, onPodium && ranked.length)
    .map(({ seat, worth, place }) => ({ seats: [seat], place, score: worth }));
  const earned = onPodium ? awards(rules, view) : [];
  if (tv && onPodium) return { steps, awards: earned };
  const rest = ranked
    .slice(onPodium)
    .map(({ seat, worth, place }) =>
      h(
        "li.seat-row",
        null,
        h("span.small.soft", null, words.ordinal(place)),
        faces.avatar(view.seats[seat]),
        faces.nameTag(".grow", view.seats[seat]),
        h("strong", null, worth),
      ),
    );
  const you = view.yours.length === 1 ? view.yours[0] : undefined;
  return {
    steps,
    awards: earned,
    layout: rest.length > 2 ? "crowded" : "",
    stage:
      rest.length > 0 &&
      h("ol.rows.card", { start: onPodium + 1, class: rest.length > 2 && "long" }, rest),
    spare: endings(rules, view) ?? worthChart(rules, closings(rules, view.table), view.seats),
    side: !tv && [fairness(rules, view), recap(rules, view, you)],
  };
}
