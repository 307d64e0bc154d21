// Closing time: the bonus beers, the podium and the host's last word.

import { button, dialogs, h, ui } from "/web/js/kit.js";
import { isParty, scoreArt, sign, token } from "../art.js";
import { mainButton } from "../board/controller.js";
import { lastResult } from "../minigames/result.js";
import { amount, awaited, does, teamNames } from "../text.js";
import { BONUSES, withBeers } from "./bonuses.js";
import { openTools } from "./host-tools.js";
import { givePoints } from "./party-desk.js";
import { ranked, rankList } from "./standings.js";
import { tieNote } from "./ties.js";

const PODIUM = 3;
const MOST_FACES = 3;

/** Before the host confirms, the bonus beers count for the places but are not yet in the score. @param {RunView} view @returns {RunView} */
function withBonuses(view) {
  const { bonuses, closing } = view.table;
  const extra = closing && bonuses ? [...bonuses.wins, ...bonuses.distance] : [];
  return { ...view, table: withBeers(view.table, extra) };
}

/** @param {RunView} view */
function headline(view) {
  const first = ranked(view).flatMap(({ team, number }) => (team.place === 1 ? [number] : []));
  if (view.ended_early) return "No winner tonight";
  if (!view.table.scores.length) return "That's the night!";
  if (view.phase !== "over") return does(view, first, "lead");
  return first.length > 1
    ? `${teamNames(view, first)} share the win`
    : `${does(view, first, "win")}!`;
}

/** @param {RunView} view */
function bonusBeers(view) {
  const { bonuses, teams } = view.table;
  if (!view.options.bonus_beers || !bonuses) return null;
  const rows = BONUSES.map(({ kind, title, feat }) => {
    const given = bonuses[kind];
    return h(
      "li.seat-row",
      null,
      sign(kind),
      h(
        "p.grow",
        null,
        h("strong.clip", null, given.length ? teamNames(view, given) : "Nobody"),
        h("span.small.soft", null, title, given.length > 0 && `: ${feat(teams[given[0]])}`),
      ),
      given.length > 0 && ["+1", scoreArt("beers")],
    );
  });
  return ui.card(".bonuses", "Bonus beers", h("ul.rows", null, rows));
}

/** Where a tie would not fit on the podium, all of it shares the last step. @param {ReturnType<typeof ranked>} rows */
function stepsOf(rows) {
  const cut = rows[PODIUM].team.place;
  const tied = rows.filter(({ team }) => team.place === cut);
  const alone = rows.filter(({ team }) => team.place < cut).map((row) => [row]);
  return cut <= PODIUM ? [...alone, tied] : alone;
}

/** Under a full podium, a TV shows the other places in its row. @param {ReturnType<typeof ranked>} rows */
function allSteps(rows) {
  const steps = stepsOf(rows);
  const others = steps.length < PODIUM ? [] : rows.slice(steps.flat().length);
  return [...steps, ...others.map((row) => [row])];
}

/** @param {RunView} shown @param {boolean} tv  */
export function finalScore(shown, tv) {
  const view = withBonuses(shown);
  const [score] = view.table.scores;
  const rows = ranked(view);
  const groups = score && !view.ended_early ? (tv ? allSteps : stepsOf)(rows) : [];
  const steps = groups.map((group, at) => {
    const [{ team }] = group;
    const numbers = group.map(({ number }) => number);
    const faces = numbers.slice(0, MOST_FACES).map((number) => token(view, number));
    return {
      place: team.place,
      // The picture has room for two heads on a step.
      seats: group.flatMap((row) => row.team.seats).slice(0, 2),
      face: group.length > 1 ? h("span.level", null, faces) : faces,
      name:
        tv && group.length > 1
          ? `${group.length} ${isParty(view) ? "players" : "teams"}`
          : teamNames(view, numbers),
      score: at < PODIUM ? amount(team[score] ?? 0, score) : `${team[score] ?? 0}`,
    };
  });
  const skipped = isParty(view) ? groups.filter((group) => group.length === 1).length : 0;
  const listed = rows.slice(skipped);
  const why = tieNote(view);
  const tie = why && h("p.tie-note.soft", null, why);
  return {
    verdict: headline(view),
    steps,
    stage: steps.length ? tv && tie : h("div.toast", null, scoreArt("beers"), scoreArt("beers")),
    spare: !tv && [
      tie,
      bonusBeers(view),
      score && listed.length > 0 && h("div.card", null, rankList(view, listed)),
    ],
    side: !tv && lastResult(view),
  };
}

/** In the custom style, whether the host has given none since the last result. @param {RunView} view */
function lacksPoints({ options, table }) {
  const latest = table.feed.filter(({ type }) => type === "adjusted" || type === "decided").pop();
  return options.style === "custom" && latest?.type === "decided";
}

/** @param {Session} session @returns {Ending} */
export function closing(session) {
  /** @type {RunView} */
  const view = session.view;
  const score = finalScore(view, session.screen === "tv");
  const [prompt] = session.screen === "tv" ? [] : view.prompts;
  const confirm = () => session.send({ type: "confirm" }, prompt.key);
  const unscored = () =>
    dialogs.confirm(
      "No points for the last game?",
      "Once the score is confirmed, nobody can be given any.",
      "Confirm without",
      confirm,
    );
  const pending = prompt
    ? [
        view.hosting &&
          view.table.last_call &&
          button(".resume", () => session.send({ type: "play_on" }), "Not yet: play on"),
        view.hosting && button(".large", () => openTools(session), "Correct it"),
        givePoints(session),
        mainButton(view.hosting && lacksPoints(view) ? unscored : confirm, "Confirm the score"),
        h("p.strip.small.soft", null, "After that, nothing can be corrected."),
      ]
    : h("p.soft.starter", null, awaited(view));
  const controls = view.phase !== "over" && h("div.picks", null, pending);
  const layout = view.table.scores.length ? "final" : "final unscored";
  return session.screen === "tv"
    ? { ...score, stage: [score.stage, controls && pending], layout }
    : { ...score, controls, layout };
}
