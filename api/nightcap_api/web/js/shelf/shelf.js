// Every installed game as a tile, for the home page and for an evening's next game.

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";
import { factsOf, pictureOf } from "./box.js";
import { arranged, obstacle, surprise } from "./suiting.js";

/**
 * @typedef {object} Choosing
 * @property {import("./suiting.js").Company} company
 * @property {(game: GameInfo) => unknown} choose
 * @property {string} [chosen] A game's id.
 * @property {Content} [tools] They go beside "Surprise us".
 */

/** @param {GameInfo[]} games @param {Choosing} choosing */
export function shelf(games, choosing) {
  const { company, choose, chosen, tools } = choosing;
  const { picks, groups, unfit } = arranged(games, company);
  const draw = () => {
    const game = surprise(games, company, chosen);
    if (game) choose(game);
  };
  /** @param {string} title @param {GameInfo[]} some @param {string} [kind] */
  const row = (title, some, kind) =>
    some.length > 0 &&
    h(
      "section",
      { key: kind ?? `group ${title}`, class: kind, style: `--columns: ${columnsFor(some)}` },
      h("h2.label", null, title),
      h(
        "div.boxes",
        null,
        some.map((game) => tile(game, choosing)),
      ),
    );
  const whom = company.people === 1 ? "me" : "us";
  return h(
    "div.shelf",
    null,
    h(
      "div.shelf-tools",
      null,
      tools,
      picks.length > 0 && button("", draw, icon("dice"), `Surprise ${whom}`),
    ),
    row(picksTitle(company), picks, "suited"),
    groups.map(({ title, games: some }) => row(title, some)),
    row("Not for this table", unfit, "unfit"),
  );
}

/** Of the six on a wide screen, where small groups share a row. A heading needs two. @param {GameInfo[]} games */
const columnsFor = ({ length }) => Math.min(Math.max(length, 2), 6);

/** @param {import("./suiting.js").Company} company */
export function picksTitle({ people, orMore }) {
  if (orMore) return "Good for a crowd";
  if (people === undefined) return "Start with these";
  return people === 1 ? "Good against the Homies" : `Good for the ${people} of you`;
}

/** @param {GameInfo} game @param {Choosing} choosing */
function tile(game, { company, choose, chosen }) {
  const { why, barred } = obstacle(game, company) ?? {};
  return h(
    "button.box",
    {
      key: game.id,
      type: "button",
      title: game.pitch,
      onclick: () => barred || choose(game),
      "aria-disabled": barred,
      "aria-current": game.id === chosen,
    },
    boxFront(game, why, company.played?.includes(game.id)),
  );
}

/** @param {GameInfo} game @param {string} [why] It can't be played. @param {boolean} [played] */
export const boxFront = (game, why, played) => [
  pictureOf(game),
  h("strong", null, game.title),
  h("span.box-pitch", null, game.pitch),
  why && h("span.why-not", null, why),
  factsOf(game),
  played && h("span.played", null, "Played"),
];
