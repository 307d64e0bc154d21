// The board, in its shape, with the words that go with it.

import { h, words } from "/web/js/kit.js";
import { members } from "../art.js";
import { SPACES, teamName } from "../text.js";
import { streetMap } from "./crawl.js";
import { track } from "./loop.js";
import { exits, stepsTo } from "./streets.js";

/** @param {BoardState} board @param {Team} team */
export const stepsToBeer = ({ layout, beers }, { space = 0 }) =>
  stepsTo(layout, exits(layout, space), beers);

/** @param {RunView} view @param {BoardState} board @param {Content} centre */
export function boardView(view, board, centre, tv = false) {
  const { teams } = view.table;
  const standing = teams.map(({ space }) => space ?? 0);
  const players = teams.map((_, team) => members(view, team));
  /** @type {Parameters<typeof track>[0][]} */
  const shapes = tv ? ["tv"] : ["square", "wide"];
  const places = teams.map((team, number) => {
    const space = SPACES[board.layout.spaces[standing[number]]];
    return `${teamName(view, number)}: on ${space}, ${words.counted(stepsToBeer(board, team), "step")} from a beer.`;
  });
  return h(
    "section.board",
    { key: "board", class: board.layout.cells && "crawl", "aria-label": "The board" },
    board.layout.cells
      ? streetMap(board, standing, players)
      : shapes.map((shape) => track(shape, board, standing, players)),
    h("p.unseen", null, places.join(" ")),
    h("div.spotlight", { "aria-live": "polite" }, centre),
  );
}
