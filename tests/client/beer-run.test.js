import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Calls } from "/games/beer_run/play/calls.js";
import { EventQueue } from "/games/beer_run/play/event-queue.js";
import { numbered } from "/games/beer_run/play/happenings.js";
import { playingTime } from "/games/beer_run/playing-time.js";
import { Beats } from "/web/js/frame/beats.js";
import { night, players, press, text } from "./screens.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

const BOARD = { layout: { spaces: Array(20).fill("blue") }, spills: [], beers: [], colours: [] };
const tableAfter = (feed, more) => ({
  teams: [0, 1, 2, 3].map((seat) => ({ seats: [seat], space: 0, coins: 5 })),
  ...{ board: BOARD, minigame: null, last: null, earlier: [], bonuses: null, scores: ["coins"] },
  ...{ round: 1, feed, told: feed.length, ...more },
});
const SEATS = [...players("Ada", "Bo", "Cy"), { name: "Malty", homie: "normal" }];
const viewOf = (table) => night({ table, seats: SEATS, on_autopilot: [] }).view;

function telling(start = {}) {
  const session = { ...night(), view: viewOf(tableAfter([], start)), scored() {} };
  const beats = new Beats(
    () => {},
    () => {},
  );
  const queue = new EventQueue(session, beats, { msToGo: () => 0 });
  function tell(feed, table, changes) {
    session.view = { ...viewOf(tableAfter(feed, table)), ...changes };
    queue.notice(session.view);
  }
  const timed = () => beats.queue.filter(({ wait }) => wait);
  return { beats, queue, tell, timed };
}

const turnOf = (team, space = "blue") => [
  { type: "turn_began", team },
  { type: "rolled", team, dice: [3] },
  { type: "walked", team, steps: 3, to: 3 },
  { type: "landed", team, space },
  { type: "coins_changed", gains: [{ team, coins: 3 }] },
  { type: "turn_ended", team, colour: "blue" },
];
const TURN = turnOf(1);
const RESULT = { type: "decided", places: [], gains: [] };
const msOf = (beats) => beats.reduce((ms, { wait }) => ms + wait, 0);

test("a pawn walks space by space, and lands and takes its coins at once", () => {
  const { tell, timed } = telling();
  tell(TURN);
  const team = timed().map(({ table }) => [table.teams[1].space, table.teams[1].coins]);
  assert.deepEqual(team, [
    [0, 5],
    [1, 5],
    [2, 5],
    [3, 5],
    [3, 8],
  ]);
});

test("a plain turn takes a person under two seconds, and a Homie under one and a half", () => {
  for (const [team, most] of [
    [1, 2000],
    [3, 1500],
  ]) {
    const { tell, timed } = telling();
    tell(turnOf(team));
    assert.ok(msOf(timed()) > 1000 && msOf(timed()) < most);
  }
});

test("a skip stops at a result, and the log has each event once", () => {
  const { beats, queue, tell } = telling();
  tell([...TURN, RESULT, ...TURN]);
  beats.skip();
  assert.equal(beats.now.event, RESULT);
  assert.deepEqual(
    queue.log.map(({ event }) => event),
    TURN,
  );
});

test("the telling is 20 seconds behind at most, and 7 while a clock runs", () => {
  for (const [deadline, most] of [
    [null, 20_000],
    [60_000, 7000],
  ]) {
    const { beats, tell } = telling();
    tell(Array(50).fill(TURN[1]), {}, { deadline });
    assert.equal(Math.round(50 * beats.ms), most);
  }
});

test("a sip is announced with what caused it", () => {
  const { queue, tell } = telling();
  const sip = { type: "sipped" };
  tell([TURN[1], TURN[4], sip]);
  assert.deepEqual(queue.sips, []);
  mock.timers.tick(600);
  assert.deepEqual(queue.sips, [sip]);
});

test("a result that is taken back leaves the screen at once", () => {
  const { beats, queue, tell } = telling();
  tell([RESULT]);
  tell([RESULT, { type: "taken_back", title: "Claps" }]);
  assert.deepEqual([beats.now, queue.log.length], [undefined, 2]);
});

test("a result stays up beside the next turn, and gives way to a move once it has been seen", () => {
  for (const [ms, next] of [
    [2400, RESULT],
    [2600, TURN[1]],
  ]) {
    const { beats, tell } = telling();
    tell([RESULT, TURN[0]]);
    mock.timers.tick(ms);
    assert.ok(beats.now.lingers && beats.now.event === RESULT);
    tell([RESULT, ...TURN]);
    assert.deepEqual([beats.now.event, beats.now.lingers], [next, undefined]);
  }
});

test("the next turn is open while the last landing is still up, but not while a pawn walks", () => {
  const { tell, timed } = telling();
  tell([...turnOf(3), TURN[0]]);
  const open = timed().filter(({ lingers }) => lingers);
  assert.deepEqual(
    open.map(({ event, wait }) => [event.type, wait]),
    [["landed", 700]],
  );
});

const roundOf = (...seats) => ({ kind: "cards", moves: seats.map((seat) => ({ seat, gain: 1 })) });
const gameOf = (reveals, more, out = []) => ({
  ...{ card: { id: "claps" }, sides: [[0], [3]], players: [[0], [3]], step: "phone", ...more },
  scene: {
    ...{ reveals, revealed: reveals.length, said: 0, news: [], tally: [], yours: [] },
    ...{ out, asked: [] },
  },
});

test("my minigame's last reveal and result are told, though a Homie's coin toss follows", () => {
  const { tell, timed } = telling({ minigame: gameOf([]) });
  const toss = { ...RESULT, title: "Coin Toss", gains: [{ team: 3, coins: 4 }] };
  const called = { type: "minigame_called", sides: [[3]] };
  const mine = gameOf([roundOf(0, 3)], { step: "done", result: RESULT });
  const last = gameOf([roundOf(3)], { step: "done", result: toss });
  const feed = [RESULT, ...turnOf(3).slice(0, 4), called, { type: "play_began" }, toss];
  tell(feed, { earlier: [mine], last });
  const shown = timed().filter(({ shown }) => shown);
  assert.deepEqual(
    shown.map(({ event, shown }) => [event.type, shown.minigame]),
    ["revealed", "revealed", "decided"].map((type) => [type, mine]),
  );
  assert.ok(timed().pop().moment.includes(toss));
});

test("the rounds that Homies play after the last person is out are summed up by the last", () => {
  const { tell, timed } = telling({ minigame: gameOf([]) });
  const rounds = [roundOf(0, 3), roundOf(3), roundOf(3), roundOf(3)];
  tell([RESULT], { last: gameOf(rounds, { step: "done", result: RESULT }, [0]) });
  assert.equal(timed().filter(({ isStill }) => isStill).length, 2);
});

test("whoever waits can call the next landing once, and is told if they were right", () => {
  const calls = new Calls();
  const view = (feed) => viewOf(tableAfter(feed, { board: { ...BOARD, turn: 1 } }));
  const waiting = view(TURN.slice(0, 1));
  assert.match(text(calls.offer(waiting)), /^Where will Bo land/);
  press(calls.offer(waiting), "Blue");
  assert.equal(calls.offer(waiting), null);
  const rolled = view(TURN.slice(0, 2));
  assert.match(text(calls.offer(rolled)), /^Where will Cy land/);
  press(calls.offer(rolled), "Blue");
  for (const [feed, said] of [
    [TURN, "You called it · 1 of 1"],
    [[...TURN, ...turnOf(2, "shop")], "You called it wrong · 1 of 2"],
  ]) {
    calls.settle(view(feed), numbered(tableAfter(feed)), false);
    assert.equal(text(calls.verdict()), said);
  }
});

test("whoever is out of a minigame can call its next round", () => {
  const calls = new Calls();
  const sides = [[0], [1], [2]];
  const view = (reveals, out) =>
    viewOf(tableAfter([], { minigame: gameOf(reveals, { sides, players: sides }, out) }));
  assert.equal(calls.offer(view([roundOf(1)], [])), null);
  press(calls.offer(view([roundOf(1)], [0])), "CCy");
  calls.settle(view([roundOf(1), roundOf(2)], [0]), [], false);
  assert.equal(text(calls.verdict()), "You called it · 1 of 1");
});

test("the home page gives the playing times that the lobby does", () => {
  const listings = JSON.parse(
    readFileSync("core/nightcap_core/games/beer_run/screens/listing.json"),
  );
  for (const [game, { lengths }] of Object.entries(listings)) {
    for (const { time, options } of lengths)
      assert.equal(time, `about ${playingTime(game, options.rounds, true)}`);
  }
});
