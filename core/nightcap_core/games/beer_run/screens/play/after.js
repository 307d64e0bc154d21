// The view holds only the present, so the telling works out the tables on the way there.

import { last } from "/web/js/kit.js";
import { walked } from "../board/streets.js";
import { SCORES } from "../text.js";

/**
 * The table as an event leaves it; for a walk, after each step. Only what the screen shows meanwhile.
 * @param {RunTable} before @param {Told} event @returns {RunTable[]}
 */
export function after(before, event) {
  const teams = before.teams.map((team) => ({ ...team }));
  const board = before.board && { ...before.board };
  const table = { ...before, teams, board };
  const team = teams[event.team];
  /** @type {Gain[]} */
  const gains = event.price
    ? [{ team: event.team, coins: -event.price, beers: Number(event.type === "beer_bought") }]
    : (event.gains ?? []);
  for (const gain of gains.filter((one) => teams[one.team])) {
    for (const score of SCORES) {
      teams[gain.team][score] = (teams[gain.team][score] ?? 0) + (gain[score] ?? 0);
    }
  }
  if (event.type === "round_began") table.round = event.round;
  if (!board) return [table];
  // The ways from a fork show only while the team is choosing.
  board.steps_left = 0;
  const items = team?.items ?? [];
  switch (event.type) {
    case "round_began":
      board.colours = [];
      break;
    case "turn_began":
      board.turn = event.team;
      break;
    case "turn_ended":
      board.colours = [...board.colours, event.colour];
      board.turn = null;
      break;
    case "jumped":
      team.space = event.to;
      break;
    case "beer_placed":
      board.beers = [...board.beers.filter((site) => site !== event.away), last(event.rolls)];
      break;
    case "item_bought":
    case "item_drawn":
      team.items = [...items, event.item];
      break;
    case "slipped":
      board.spills = board.spills.filter(([at, owner]) => at !== team.space || owner !== event.on);
      break;
    case "item_used":
    case "item_lost":
      if (event.type === "item_used" && event.item === "spilled_pint")
        board.spills = [...board.spills, [team.space ?? 0, event.team]];
      team.items = items.filter((_, at) => at !== items.indexOf(event.item));
      break;
    case "walked":
      return walked(board.layout, team.space ?? 0, event).map((space) => ({
        ...table,
        teams: teams.map((one) => (one === team ? { ...team, space } : one)),
      }));
  }
  return [table];
}
