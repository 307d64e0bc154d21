// Who is ahead, and what has happened.

import { faces, h, scenes, ui, words } from "/web/js/kit.js";
import { isParty, scoreArt, sign, token } from "../art.js";
import { amount, cast, isCorrection, itemOf, sentence, TEAMS, teamName, teamOf } from "../text.js";

const [LEADERS, IN_A_ROW] = [10, 8];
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

/** @param {RunBox} box @param {Team} team */
const pocket = (box, { items = [] }) =>
  items.map((id) =>
    h("span.kept", { title: itemOf(box, id).title }, sign(id), ui.unseen(itemOf(box, id).title)),
  );

/** The colour that a team has landed on, which makes the round's sides. @param {RunTable} table @param {number} team */
function colourTag({ board }, team) {
  const colour = board?.colours[team];
  return colour && h(`span.colour.on-${colour}`, null, words.capital(colour));
}

/** By the scores that the screen shows, which the places can be ahead of. While most are level, none does. @param {RunTable} table */
function leading({ teams, scores, board }) {
  const worths = teams.map((team) =>
    board ? 1e6 * (team.beers ?? 0) + (team.coins ?? 0) : (team[scores[0]] ?? 0),
  );
  const best = [...worths.keys()].filter((team) => worths[team] === Math.max(...worths));
  return 2 * best.length <= teams.length ? best : [];
}

/** A TV's one row: the four teams in the order of play, or a party's best. @param {RunView} view @param {RunBox} box */
export function teamRow(view, box) {
  const { teams, board, scores } = view.table;
  const party = isParty(view);
  if (!scores.length) return null;
  const all = party ? ranked(view) : teams.map((team, number) => ({ team, number }));
  const shown = all.slice(0, all.length > IN_A_ROW ? IN_A_ROW - 2 : IN_A_ROW);
  const first = leading(view.table);
  const entries = shown.map(({ team, number }) => ({
    ...{ seats: team.seats, side: number, leads: first.includes(number) },
    current: board?.turn === number,
    score: h(
      "span.counts",
      null,
      scores.slice(0, board ? 2 : 1).map((score) => count(team, score)),
    ),
    below: h(
      "span.pockets",
      null,
      team.seats.some((seat) => view.on_autopilot.includes(seat)) &&
        h("span.kept", null, "Autopilot"),
      pocket(box, team),
      colourTag(view.table, number),
    ),
  }));
  const out = (view.table.minigame?.sitting_out ?? []).flatMap((team) => teams[team].seats);
  const rest = shown.length < all.length && `and ${all.length - shown.length} more`;
  return scenes.row(cast(view), entries, { label: "standings", rest, out, together: true });
}

/** The four teams on a phone, in the order of play. @param {RunView} view @param {RunBox} box */
export function teamStrip(view, box) {
  const { teams, board, scores } = view.table;
  const rows = teams.map((team, number) => {
    return h(
      `li.squad.${faces.colour(view.seats[team.seats[0]])}`,
      { class: isYours(view, number) && "yours", "aria-current": board?.turn === number },
      token(view, number),
      h(
        "span.partners",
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
      board && h("span.pockets", null, pocket(box, team)),
      colourTag(view.table, number),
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
  return h("ol.log-lines", { tabindex: !brief && 0, "aria-label": "Newest first" }, newest);
}
