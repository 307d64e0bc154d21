// A finished night's review: how it went for the table, and for one seat at a time.

import { call, nightPath } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { icon } from "../../ui/icons.js";
import { button, card, link, listed, seatSelect, topBar } from "../../ui/parts.js";
import { avatar, named, withMarks } from "../../ui/players.js";
import { chancesChart, chancesStyles, swing } from "./chances.js";
import { openFork } from "./fork.js";
import { whenLoaded } from "./loading.js";
import { Coach } from "./review-coach.js";
import { luckTable, ownLuck } from "./review-luck.js";

const MOST_WINNERS = 3;

/** @param {string} night @param {URLSearchParams} query @returns {Page} */
export function reviewPage(night, query) {
  /** @type {Coach | undefined} */
  let coach;

  async function load() {
    const path = nightPath(night);
    const styled = Promise.all([chancesStyles(), loadStylesheet("/web/css/review.css")]);
    /** @type {[View, Review, unknown]} */
    const [shown, found] = await Promise.all([call(path), call(`${path}/review`), styled]);
    const view = withMarks(shown);
    const review = { ...found, seats: view.seats };
    const game = await loadGame(view.rules);
    const asked = view.seats.findIndex((_, number) => `${number}` === query.get("seat"));
    let seat = asked >= 0 ? asked : (view.yours[0] ?? view.winners?.[0] ?? 0);
    let step = view.seq;
    const choose = (/** @type {number} */ number) => {
      seat = number;
      history.replaceState(null, "", `?seat=${seat}`);
    };
    const pick = (/** @type {number} */ at) => {
      step = at;
      redraw();
    };
    const fork = (/** @type {number} */ round) => openFork(view, { round }, seat);
    const ownCoach = new Coach(view, review.forkable, hasRounds(review));
    coach = ownCoach;
    return () => {
      const context = { view, game, review, seat, fork };
      const own = game.screens.review?.(context);
      return [
        topBar(
          ".over-table",
          h("h1", null, "Review"),
          link(".button.quiet", `/n/${night}/replay`, icon("play"), "Replay"),
        ),
        h(
          "main.table.review",
          { key: "review" },
          h("div.stage", null, own ? own.night : course(context, step, pick)),
          h(
            "div.side",
            null,
            seatSelect("Whose play", view.seats, seat, choose),
            own ? own.seat : [ownLuck(review, seat, view.winners ?? []), ownCoach.cards(seat)],
          ),
          h("div.story", null, turningPoints(context, step), !own && luckTable(review, seat)),
        ),
      ];
    };
  }

  return {
    title: () => "Review · Nightcap",
    render: whenLoaded("review", night, load()),
    close: () => coach?.close(),
  };
}

/** @param {ReviewContext} context @param {number} step @param {(step: number) => void} pick */
function course({ view, game, review, seat }, step, pick) {
  const replay = `/n/${view.night}/replay`;
  const by =
    review.method === "model" ? "the game's own model" : "Homies who play on with fresh luck";
  return card(
    ".course.stack",
    "Win chances",
    h("p.headline", null, headline(view, game)),
    chancesChart({ review, seats: view.seats, steps: view.seq, step, seat, pick }),
    h(
      "div.pair",
      null,
      link(".button", `${replay}?step=${step}&seat=${seat}`, `Open step ${step}`),
      link(".button.primary", `${replay}?highlights`, icon("play"), "Highlights"),
    ),
    h("p.small.soft", null, `The chances are estimates with all cards up, by ${by}.`),
  );
}

/** @param {Review} review */
const hasRounds = ({ chances }) => chances.some(({ round }) => round > 1);

/** @param {View} view @param {Game} game */
function headline({ winners, seats }, { title }) {
  if (!winners?.length) return `${title} ended without a winner.`;
  const names = winners.map((seat) => named(seats[seat]));
  return `${names.length > MOST_WINNERS ? `${names.length} players` : listed(names)} won ${title}.`;
}

/** @param {ReviewContext} context @param {number} step */
function turningPoints({ view, review }, step) {
  const moments = review.moments.filter(({ before, after }) => before !== after);
  const rows = moments.map((moment) => {
    const { seat, round, cause, caption, before, after } = moment;
    return h(
      "li.turning-point.review-row",
      { class: moment.step === step && "here" },
      avatar(view.seats[seat]),
      h(
        "div.row",
        null,
        h(`h3.grow.${after > before ? "up" : "down"}`, null, swing(moment, view.seats)),
        h("span.cause", null, cause === "luck" ? "Luck" : "Choice"),
      ),
      h("p", null, hasRounds(review) && h("span.soft", null, `Round ${round}. `), caption),
      h(
        "div.pair.review-actions",
        null,
        link(".button", `/n/${view.night}/replay?step=${moment.step}&seat=${seat}`, "Watch it"),
        review.forkable &&
          button("", () => openFork(view, moment.since, view.yours[0] ?? seat), "What if?"),
      ),
    );
  });
  return rows.length > 0 && card("", "Turning points", h("ol.rows", null, rows));
}
