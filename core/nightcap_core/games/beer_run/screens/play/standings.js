// Who is ahead, and what has happened.

import { faces, h, ui, words } from "/web/js/kit.js";
import { isParty, scoreArt, sign, token } from "../art.js";
import { amount, isCorrection, itemOf, sentence, TEAMS, teamName, teamOf } from "../text.js";

const LEADERS = 10;
const BRIEF_LOG = 12;

/** @param {Scores} team @param {Score} score */
export function count(team, score) {
  const number = team[score] ?? 0;
  return h(
    `span.count.of-${score}`,
    null,
    scoreArt(score),
    h("strong", { key: number, "aria-hidden": true }, number),
    ui.unseen(amount(number, score)),
  );
}

/** @param {RunView} view */
export const ranked = (view) =>
  view.table.teams
    .map((team, number) => ({ team, number }))
    .sort((a, b) => a.team.place - b.team.place);

/** @param {RunView} view @param {number} team */
const isYours = (view, team) => view.yours.length === 1 && teamOf(view, view.yours[0]) === team;

/** The four teams, in the order of play. @param {RunView} view @param {RunBox} box */
export function teamStrip(view, box) {
  const { teams, board, scores } = view.table;
  const rows = teams.map((team, number) => {
    const colour = board?.colours[number];
    const items = (team.items ?? []).map((id) =>
      h(
        "span.kept",
        { title: itemOf(box, id).title },
        sign(id),
        h("span", null, itemOf(box, id).title),
      ),
    );
    return h(
      `li.squad.${faces.colour(view.seats[team.seats[0]])}`,
      { class: isYours(view, number) && "yours", "aria-current": board?.turn === number },
      token(view, number),
      h(
        "span.names",
        { class: view.seats.length > TEAMS && "paired" },
        team.seats.map((seat) => {
          const player = view.seats[seat];
          const mark = view.on_autopilot.includes(seat) ? " (auto)" : player.bot ? " (bot)" : "";
          return faces.nameTag("", { ...player, name: player.name + mark });
        }),
      ),
      h(
        "span.counts",
        null,
        scores.map((score) => count(team, score)),
      ),
      board && h("span.pockets", null, items),
      colour && h(`span.colour.on-${colour}`, null, words.capital(colour)),
    );
  });
  return h("ol.squads", { "aria-label": "Standings", class: !board && "boardless" }, rows);
}

/** @param {RunView} view @param {ReturnType<typeof ranked>} rows */
export function rankList(view, rows) {
  const { scores } = view.table;
  return h(
    "ol.rows.ranks",
    null,
    rows.map(({ team, number }) =>
      h(
        "li.seat-row",
        { class: isYours(view, number) && "yours" },
        scores.length > 0 && h("span.small.soft.rank", null, words.ordinal(team.place)),
        token(view, number),
        h("span.grow.clip", null, teamName(view, number)),
        team.presence && h("span.small.soft", null, words.capital(team.presence)),
        (isParty(view) ? scores.slice(0, 1) : scores).map((score) => count(team, score)),
      ),
    ),
  );
}

/** A party's best, and the viewer wherever they stand. @param {RunView} view @param {Content} [more] */
export function leaders(view, more, most = LEADERS) {
  const all = ranked(view);
  const rows = all.filter(({ number }, at) => at < most || isYours(view, number));
  if (!view.table.scores.length) return null;
  return ui.card(
    ".leaders",
    `Standings · ${all.length} players`,
    rankList(view, rows),
    rows.length < all.length && more,
  );
}

/** @param {RunView} view @param {RunBox} box @param {{event: Told, number: number}[]} log @param {boolean} brief */
export function logLines(view, box, log, brief) {
  const lines = log.flatMap(({ event, number }) => {
    const text = sentence(view, box, event);
    const kind = isCorrection(event) ? "corrected" : event.type === "round_began" && "label";
    return text ? [h("li", { key: number, class: kind }, text)] : [];
  });
  const newest = lines.reverse().slice(0, brief ? BRIEF_LOG : undefined);
  return h("ol.told", { tabindex: !brief && 0, "aria-label": "Newest first" }, newest);
}
