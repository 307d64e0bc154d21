// The scores as they move, and as they end.

import { h } from "../../dom.js";
import { last } from "../../lib/lists.js";
import { listed } from "../../ui/parts.js";
import { colourOf } from "../../ui/players.js";
import { ordinal } from "../../ui/podium.js";
import { spoken } from "../cast.js";
import { lastStep } from "../script/news.js";
import { baize, headline, LAYOUT } from "./felt.js";
import { crown, facesOf, gainTag, isPlural, nameOf, namesOf } from "./players.js";
import { gainsOf, isScored, leadersOf, scoreText, standingsOf, topAndOwn } from "./scores.js";

const [MOST_ROWS, IN_A_CROWD, MOST_LEADERS] = [10, 6, 3];

/** @param {Act} act @param {Scene} before Where the rows slide from. @param {(seats: number[]) => Content} [note] */
function ranking(act, before, note) {
  const { cast, scene } = act;
  const all = standingsOf(act);
  const old = before === scene ? all : standingsOf({ sides: act.sides, scene: before });
  const rows = topAndOwn(all, cast.yours, all.length > MOST_ROWS ? IN_A_CROWD : MOST_ROWS);
  const [gains, leaders] = [gainsOf(before, scene), leadersOf(act).map(({ side }) => side)];
  const values = [0, ...[...all, ...old].map(({ score }) => Number(score) || 0)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const share = (/** @type {string} */ score) => `${(100 * (+score - low)) / (high - low || 1)}%`;
  const scored = isScored(act);
  const items = rows.map((one, at) => {
    const { side, seats, score, place } = one;
    const was = old.findIndex((other) => other.side === side);
    const from = Math.min(was, rows.length) - at;
    const leads = leaders.includes(side);
    return h(
      "li",
      {
        key: side,
        class: `${colourOf(cast.seats[seats[0]])} ${leads ? "leads" : ""}`,
        style: `--from: ${from}; --was: ${share(old[was].score)}; --share: ${share(score)}`,
      },
      h("span.rank", null, leads ? crown() : ordinal(place)),
      facesOf(cast, seats),
      namesOf(cast, one),
      scored && h("span.stretch", null, h("span")),
      scored && before !== scene && h("span.change", null, gainTag(gains.get(seats[0]))),
      scored && h("strong", null, scoreText(score)),
      note && h("span.note", null, note(seats)),
    );
  });
  const rest = all.length - rows.length;
  return [
    h("ol.ranking", { class: !scored ? "unscored" : note && "noted" }, items),
    rest > 0 && h("p.aside", null, `and ${rest} more`),
  ];
}

/** @param {Act} act */
const whoLeads = (act) => `${leadersOf(act).map(({ side }) => side)}`;

/** @param {Act} act @param {Scene} before */
export const hasNewLeader = (act, before) =>
  leadersOf(act).length > 0 && whoLeads(act) !== whoLeads({ ...act, scene: before, places: [] });

/** @param {Act} act @param {Scene} before @param {Line | undefined} asked @param {string} key */
export function movingScores(act, before, asked, key) {
  const { cast } = act;
  const leaders = leadersOf(act);
  const names = listed(leaders.map((one) => nameOf(cast, one)));
  const isOne = leaders.length === 1 && !isPlural(leaders[0]);
  const [one, several] = hasNewLeader(act, before)
    ? ["takes the lead!", leaders.length > 1 ? "share the lead!" : "take the lead!"]
    : ["stays ahead", "stay ahead"];
  const said =
    leaders.length > 0 && leaders.length <= MOST_LEADERS
      ? `${names} ${isOne ? one : several}`
      : "Level at the top";
  return h(
    "div.contest.ranked",
    { key: `scores ${key}`, role: "status" },
    baize(
      true,
      asked?.length && act.tv ? h("p.aside", { dir: "auto" }, spoken(cast, asked)) : null,
      headline(said, ".neon"),
      ranking(act, before),
    ),
  );
}

/** Why equal scores have different places, in the script's own last words. @param {Act} act */
export function tieBreak(act) {
  const all = standingsOf(act).slice(0, MOST_ROWS);
  const isBroken = all.some(
    (one, at) => one.score === all[at + 1]?.score && one.place !== all[at + 1].place,
  );
  const { line = [] } = last(lastStep({ scene: act.scene, step: act.scene.step }).lines) ?? {};
  const isGeneral = line.length > 0 && line.every((part) => typeof part === "string");
  return isScored(act) && isBroken && isGeneral && h("p.aside", null, spoken(act.cast, line));
}

/** Where the usual one would list too many names, or call a team's win a shared one. @param {Act} act */
export function verdictOf(act) {
  const won = leadersOf(act);
  const teams = act.sides.some((seats) => seats.length > 1);
  if (won.length > MOST_LEADERS || (teams && won.length > 1))
    return `${won.length} ${teams ? "teams" : "players"} share the win`;
  if (!teams || !won.length || won[0].seats.length === 1) return undefined;
  return `${nameOf(act.cast, won[0])} ${isPlural(won[0]) ? "win" : "wins"}!`;
}

/**
 * Every side's final score, with the crown on the winner.
 * @param {Act} act
 * @param {{verdict?: string, note?: (seats: number[]) => Content, below?: Content}} [parts]
 * @returns {Slots}
 */
export function result(act, { verdict, note, below } = {}) {
  const names = leadersOf(act).map((one) => nameOf(act.cast, one));
  const usual = `${listed(names)} ${names.length > 1 ? "share the win" : "wins!"}`;
  const said = verdict ?? verdictOf(act) ?? (names.length ? usual : "No winner");
  const content = [headline(said, ".neon"), ranking(act, act.scene, note), tieBreak(act), below];
  return {
    stage: h("div.contest.ranked", { key: "result", role: "status" }, baize(act.tv, content)),
    standings: null,
    layout: LAYOUT,
  };
}
