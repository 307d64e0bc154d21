// How a minigame ended: its winner, and every side's points and prize.

import { button, dialogs, h, last, scenes, ui, words } from "/web/js/kit.js";
import { isParty, token } from "../art.js";
import { cast, gainText, teamName, teamNames, teamOf, verdict } from "../text.js";

/** A game at the table has no points. @type {Scene} */
const UNSCORED = /** @type {any} */ ({ tally: [], out: [], news: [], fresh: 0, reveals: [] });

/** Each placed team's place. In a party, those who are level use up the places below. @param {RunView} view @param {Told} result */
function placesOf(view, result) {
  /** @type {number[][]} */
  const groups = result.places;
  const placeOf = (/** @type {number} */ at) =>
    1 + (isParty(view) ? groups.slice(0, at).flat().length : at);
  return new Map(groups.flatMap((group, at) => group.map((team) => [team, placeOf(at)])));
}

/** Beside coins or points, the win goes without saying. @param {Told} result @param {number} team */
function prizeOf({ gains }, team) {
  /** @type {Scores} */
  const gain = gains.find((/** @type {Gain} */ one) => one.team === team) ?? {};
  return gainText(gain.coins || gain.points ? { ...gain, wins: 0 } : gain);
}

/** All of a party's places. @param {RunView} view @param {Told} result */
export function placeList(view, result) {
  const you = view.yours.length === 1 ? teamOf(view, view.yours[0]) : -1;
  const rows = [...placesOf(view, result)].map(([team, place]) =>
    h(
      "li.seat-row",
      { class: team === you && "yours" },
      h("span.small.soft.rank", null, words.ordinal(place)),
      token(view, team),
      h(
        "p.grow.earned",
        null,
        h("span.clip", null, teamName(view, team)),
        h("strong.small", null, prizeOf(result, team)),
      ),
    ),
  );
  return rows.length > 0 && h("ol.rows.ranks", null, rows);
}

/** @param {RunView} view @param {Told} result */
const forfeitNote = (view, { places }) =>
  view.options.style === "fun" &&
  places.length > 1 &&
  h(
    "p.warning.forfeit",
    null,
    h("strong", null, `Forfeit for ${teamNames(view, last(places))}: `),
    view.options.forfeit || "the group names it.",
  );

/**
 * @param {RunView} view @param {Told} result @param {Minigame | null | undefined} minigame
 * @param {{tv?: boolean, called?: Content}} [parts] @returns {Slots}
 */
export function resultSlots(view, result, minigame, { tv = false, called } = {}) {
  const placed = placesOf(view, result);
  const dice = new Map(result.tie_break);
  const known = minigame && !isParty(view);
  const sides = known
    ? minigame.players
    : [...placed.keys()].map((team) => view.table.teams[team].seats);
  const teamsOf = (/** @type {number[]} */ seats) => seats.map((seat) => teamOf(view, seat));
  // A report from the table names only the best.
  const rest = result.places.length + 1;
  const places = placed.size
    ? view.seats.map((_, seat) => placed.get(teamOf(view, seat)) ?? rest)
    : [];
  /** @param {number[]} seats */
  function note(seats) {
    const teams = teamsOf(seats);
    const die = teams.map((team) => dice.get(team)).find(Boolean);
    return [die && [ui.die(die), ui.unseen(`rolled ${die}`)], prizeOf(result, teams[0])];
  }
  const benched = (minigame?.sitting_out ?? []).filter((team) => prizeOf(result, team));
  const scene = minigame?.scene ?? UNSCORED;
  return scenes.result(
    { cast: cast(view), sides, scene, places, tv },
    {
      verdict: placed.size ? undefined : verdict(view, result),
      note,
      below: [
        dice.size > 0 && h("p.aside", null, "It was level, so a die decided."),
        benched.length > 0 &&
          h(
            "p.aside",
            null,
            `${teamNames(view, benched)} sat out: ${prizeOf(result, benched[0])}.`,
          ),
        called,
        forfeitNote(view, result),
      ],
    },
  );
}

/** A party's last result stays at hand, until the next one. @param {RunView} view */
export function lastResult(view) {
  const result = view.table.last?.result;
  if (!isParty(view) || !result?.places.length) return null;
  const open = () =>
    dialogs.open(result.title, () => [forfeitNote(view, result), placeList(view, result)]);
  return ui.card(
    ".stack.last-result",
    `Last game: ${result.title}`,
    h("p", null, `${verdict(view, result)}.`),
    forfeitNote(view, result),
    button("", open, "All places"),
  );
}
