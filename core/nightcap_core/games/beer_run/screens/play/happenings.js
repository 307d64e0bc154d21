// What there is to tell between two tables, and how long each part of it gets.

import { last, scenes } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { joins, lastTurn, msOf } from "../board/moments.js";
import { actOf } from "../minigames/minigame.js";
import { byHomies, isHomie, teamOf } from "../text.js";
import { after } from "./after.js";

const RESULT_MS = { played: 3200, amongHomies: 2200, crowd: 6000 };
const LAST_ROUND_MS = 1200;
// The least that a result or a round's points stay up, however soon someone moves.
const GLANCE_MS = { result: 2500, points: 1200 };
// Captions that would make a step's telling longer are left out.
const STEP_MS = 6000;
/** @type {Record<string, Sound>} */
const SOUNDS = {
  beer_bought: "soldOut",
  drunk_card_drawn: "spilled",
  rolled: "dice",
  coins_changed: "coins",
  item_bought: "coins",
};

/** @param {RunTable} table @returns {Numbered[]} */
export const numbered = ({ feed, told }) =>
  feed.map((event, at) => ({ event, number: told - feed.length + at + 1 }));

/** @param {RunTable} table @param {Told} result */
const minigameOf = ({ earlier = [], last: latest }, result) =>
  [latest, ...earlier].find((one) => JSON.stringify(one?.result) === JSON.stringify(result));

/** By seat, and more is better. @param {RunView} view @param {RunTable} table */
const standing = (view, { teams, scores }) =>
  view.seats.map((_, seat) =>
    scores
      .slice(0, 2)
      .reduce((sum, one) => 1000 * sum + (teams[teamOf(view, seat)]?.[one] ?? 0), 0),
  );

/**
 * What a minigame has revealed since an earlier scene of it.
 * @param {Session} session @param {Scene | null} before @param {Minigame} minigame @param {RunTable} table
 * @returns {Happening[]}
 */
export function revealsOf(session, before, minigame, table) {
  const { scene, players, step } = minigame;
  if (!scene) return [];
  const shown = { minigame };
  const act = () =>
    actOf(session.view, shown.minigame, shown.minigame.scene ?? scene, session.screen === "tv");
  const isPerson = (/** @type {number} */ seat) => !isHomie(session.view, seat);
  const beats = scenes.tell(before, act, { within: STEP_MS });
  // Once only Homies are left in it, their rounds are summed up by the last one.
  const isOver =
    step === "done" || !players.flat().some((seat) => isPerson(seat) && !scene.out.includes(seat));
  const hasPeople = beats.map(({ picture }) =>
    Boolean(picture?.moves?.slice(picture.settled).some(({ seat }) => isPerson(seat))),
  );
  const final = last(beats.filter(({ picture }) => picture))?.picture;
  return beats
    .filter(
      ({ picture }, at) =>
        !isOver || at <= hasPeople.lastIndexOf(true) || !picture || picture === final,
    )
    .map(({ show, wait, sound, round, picture, told, kind }) => ({
      ...{
        event: { type: "revealed" },
        number: 0,
        table,
        shown,
        slots: show,
        wait,
        sound,
        round,
        kind,
      },
      // Players' own entries come to light one by one, for as long as they are up.
      isStill: Boolean(told || !picture) && !picture?.spots?.some(({ by }) => by),
    }));
}

/**
 * @param {Session} session @param {RunTable} before @param {Scene | null} scene As far as it has been told.
 * @param {Numbered[]} fresh @returns {Happening[]}
 */
export function happeningsOf(session, before, scene, fresh) {
  /** @type {RunView} */
  const view = session.view;
  const live = view.table;
  // The feed no longer holds all that was missed, so only the last result is told.
  const gap = fresh[0]?.number > before.told + 1;
  const lastResult = last(fresh.filter(({ event }) => event.type === "decided"));
  /** @type {Happening[]} */
  const happenings = [];
  let table = gap ? live : before;
  let sides = before.minigame?.sides ?? [];
  for (const told of fresh) {
    const { event, number } = told;
    if (event.type === "minigame_called") sides = event.sides;
    if (event.type === "play_began") scene = null;
    const earlier = table;
    const tables = gap ? [live] : after(table, event);
    table = last(tables);
    const amongHomies = sides.length > 0 && byHomies(view, sides.flat());
    const entrants = sides.flat().length;
    // A coin toss is part of a turn, and so is a showdown between Homies.
    const isAside = live.board && (entrants === 1 || (amongHomies && entrants === 2));
    const isResult = event.type === "decided" && (!gap || told === lastResult);
    const minigame = isResult ? minigameOf(live, event) : null;
    if (minigame && !amongHomies) happenings.push(...revealsOf(session, scene, minigame, earlier));
    if (isResult && (gap || !isAside)) {
      const kind = isParty(view) ? "crowd" : amongHomies ? "amongHomies" : "played";
      happenings.push({
        ...{ event, number, events: [told], table, shown: minigame ? { minigame } : undefined },
        wait: RESULT_MS[kind],
        sound: "won",
        // Nobody should skip past a result unawares.
        part: number,
      });
    } else if (live.board && !gap) {
      addToTheTurn(happenings, view, told, tables);
    } else {
      const latest = last(happenings);
      if (latest?.events) latest.events.push(told);
      else happenings.push({ event, number, events: [told], table });
    }
  }
  table = before;
  for (const happening of happenings.filter(({ wait }) => wait)) {
    const [from, to] = [table, happening.table].map((one) => standing(view, one));
    if (
      happening.event.type === "decided" ||
      happening.moment?.some(({ type }) => type === "beer_bought")
    )
      happening.begin = () => session.scored(from, to);
    table = happening.table;
    // Without a board, only results are told, and a party may have grown since.
    if (!live.board) happening.table = { ...live, round: table.round };
  }
  const asked = last(happenings);
  // The spotlight goes on showing a card or the shop while it waits for an answer.
  const isOpen = ({ type = "", affordable = false }) =>
    type === "drunk_card_drawn" ? live.board?.dare : type === "shop_entered" && affordable;
  if (asked?.moment && isOpen(last(asked.moment))) asked.wait = 0;
  return happenings;
}

/** @param {Happening[]} happenings @param {RunView} view @param {Numbered} told @param {RunTable[]} tables After each step. */
function addToTheTurn(happenings, view, told, tables) {
  const { event, number } = told;
  const latest = last(happenings);
  if (latest?.events && event.type === "sipped") return void latest.events.push(told);
  const joined = latest?.moment && joins(latest.moment, event) ? happenings.pop() : undefined;
  const moment = [...(joined?.moment ?? []), event];
  const soFar = numbered(view.table).filter((one) => one.number <= number);
  const turn = lastTurn(soFar.map((one) => one.event));
  const team = turn.find((one) => one.team !== undefined)?.team;
  const isLastRound = event.type === "round_began" && event.round === view.table.rounds;
  const wait =
    isLastRound && event.round > 1
      ? LAST_ROUND_MS
      : msOf(moment, team !== undefined && byHomies(view, [team]));
  const sound = Object.keys(SOUNDS).find((type) => moment.some((one) => one.type === type));
  for (const table of tables) {
    happenings.push({
      ...{ event: moment[0], number: joined?.number ?? number, moment, turn, table, wait },
      events: [...(joined?.events ?? []), told],
      sound: sound ? SOUNDS[sound] : undefined,
    });
  }
}

/** @param {Happening} happening */
const isMoving = ({ event }) => event.type === "rolled" || event.type === "walked";

/**
 * Once the last thing told stands still, it stays up without holding up the next move.
 * @param {Happening[]} happenings @param {RunTable} live @returns {Happening[]}
 */
export function lingering(happenings, { minigame, board, closing }) {
  const timed = happenings.filter(({ wait }) => wait);
  const final = last(timed);
  const goesOn = final?.slots
    ? minigame?.scene && final.shown?.minigame.step === "phone" && !minigame.scene.race
    : final && !isMoving(final) && board && !minigame && !closing;
  const still = final?.slots
    ? timed.slice(timed.map((one) => !one.isStill).lastIndexOf(true) + 1)
    : [final];
  const [first] = still;
  if (!goesOn || !first) return happenings;
  const { begin, end, sound, ...quiet } = first;
  const least = first.moment ? Infinity : GLANCE_MS[first.slots ? "points" : "result"];
  const glance = Math.min(least, Number(first.wait));
  const rest = [{ ...quiet, wait: Number(first.wait) - glance }, ...still.slice(1)];
  return [
    ...happenings.slice(0, happenings.indexOf(first)),
    { ...first, wait: glance, lingers: "for a glance" },
    ...happenings.slice(happenings.indexOf(first)).filter((one) => !still.includes(one)),
    ...rest.map((one) => /** @type {Happening} */ ({ ...one, lingers: "at leisure" })),
  ];
}
