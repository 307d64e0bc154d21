// Why teams that are level on the score that counts are placed as they are.

import { amount, teamNames } from "../text.js";

const PODIUM = 3;

/** For the best tie on the podium, if there is one. Any bonus beers must be in the score. @param {RunView} view */
export function tieNote(view) {
  const [score] = view.table.scores;
  const teams = view.table.teams
    .map((team, number) => ({ ...team, number, held: team[score] ?? 0 }))
    .sort((a, b) => a.place - b.place);
  const tied = teams.find(({ place, held }, at) => place <= PODIUM && held === teams[at + 1]?.held);
  if (!score || !tied || view.ended_early) return "";
  const level = teams.filter(({ held }) => held === tied.held);
  const names = teamNames(
    view,
    level.map(({ number }) => number),
  );
  const said = `${names} are level on ${amount(tied.held, score)}`;
  if (level.some(({ place }) => place !== tied.place))
    return `${said}, so coins decide: ${level.map(({ coins = 0 }) => coins).join(" to ")}.`;
  const coins = score === "beers" ? ` and ${amount(tied.coins ?? 0, "coins")}` : "";
  return `${said}${coins}, so they share the ${tied.place === 1 ? "win" : "place"}.`;
}
