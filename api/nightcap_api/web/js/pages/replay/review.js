// A finished night's review, for one seat at a time.

import { call, nightPath } from "../../api/requests.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { icon } from "../../ui/icons.js";
import { link, seatSelect, topBar } from "../../ui/parts.js";
import { withMarks } from "../../ui/players.js";
import { openFork } from "./fork.js";
import { whenLoaded } from "./loading.js";

/** @param {string} night @param {URLSearchParams} query @returns {Page} */
export function reviewPage(night, query) {
  async function load() {
    const path = nightPath(night);
    /** @type {[View, Review]} */
    const [shown, found] = await Promise.all([call(path), call(`${path}/review`)]);
    const view = withMarks(shown);
    const review = { ...found, seats: view.seats };
    const game = await loadGame(view.rules);
    const { review: draw } = game.screens;
    if (!draw) throw new Error(`${game.title} has no screens for its review.`);
    const asked = view.seats.findIndex((_, number) => `${number}` === query.get("seat"));
    let seat = asked >= 0 ? asked : (view.yours[0] ?? view.winners?.[0] ?? 0);
    const choose = (/** @type {number} */ number) => {
      seat = number;
      history.replaceState(null, "", `?seat=${seat}`);
    };
    const fork = (/** @type {number} */ round) => openFork({ view, game, review, seat }, round);
    return () => {
      const parts = draw({ view, game, review, seat, fork });
      return [
        topBar(
          ".over-table",
          h("h1", null, "Review"),
          link(".button.quiet", `/n/${night}/replay`, icon("play"), "Replay"),
        ),
        h(
          "main.table.review",
          { key: "review" },
          h("div.stage", null, parts.night),
          h("div.side", null, seatSelect("Whose play", view.seats, seat, choose), parts.seat),
        ),
      ];
    };
  }

  return { title: () => "Review · Nightcap", render: whenLoaded("review", night, load()) };
}
