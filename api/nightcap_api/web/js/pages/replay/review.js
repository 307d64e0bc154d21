// A finished night's review, for one seat at a time.

import { call, nightPath } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { icon } from "../../ui/icons.js";
import { errorPage, link, message, select, stillGoing, topBar } from "../../ui/parts.js";
import { openFork } from "./fork.js";

/** @param {string} night @param {URLSearchParams} query @returns {Page} */
export function reviewPage(night, query) {
  /** @type {() => Content} */
  let render = () => message("Counting every roll…");

  async function load() {
    const path = nightPath(night);
    /** @type {[View, Review]} */
    const [view, review] = await Promise.all([call(path), call(`${path}/review`)]);
    const game = await loadGame(view.game);
    const asked = view.seats.findIndex((_, number) => `${number}` === query.get("seat"));
    let seat = asked >= 0 ? asked : (view.yours[0] ?? view.winners?.[0] ?? 0);
    const choose = (/** @type {string} */ number) => {
      seat = Number(number);
      history.replaceState(null, "", `?seat=${seat}`);
    };
    const fork = (/** @type {number} */ round) => openFork({ view, game, review, seat }, round);
    render = () => {
      const parts = game.screens.review?.({ view, game, review, seat, fork });
      return [
        topBar(
          h("h1", null, "Review"),
          link(".button.quiet", `/n/${night}/replay`, icon("play"), "Replay"),
        ),
        h(
          "main.table.review",
          { key: "review" },
          h("div.stage", null, parts?.night),
          h(
            "div.side",
            null,
            select(
              "Whose orders",
              view.seats.map(({ name }, number) => [`${number}`, name]),
              `${seat}`,
              choose,
            ),
            parts?.seat,
          ),
        ),
      ];
    };
  }

  load()
    .catch((error) => {
      render = () =>
        error.code === "not_over"
          ? stillGoing(night, "review")
          : errorPage("There is no review here", error.message);
    })
    .finally(redraw);

  return { title: () => "Review · Nightcap", render: () => render() };
}
