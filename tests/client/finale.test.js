import assert from "node:assert/strict";
import { test } from "node:test";
import { leftAfter, runningOrder } from "../../api/nightcap_api/web/js/finale/running-order.js";
import { championLine, result } from "../../api/nightcap_api/web/js/finale/words.js";

const people = (count) => Array.from({ length: count }, (_, n) => ({ name: `P${n}`, homie: null }));
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const keys = (slots) => slots.map(({ key }) => key).join(" ");
const answer = { game: 0, exhibit: { text: "HAGGIS", about: [] } };

const game = (swing = 0.1, winners = [0], seats = people(4)) => ({
  seats,
  winners,
  story: { turn: 0, moments: [{ before: 0, after: swing }] },
});
const recap = (more) => ({
  games: [game()],
  standings: [],
  awards: [],
  answers: [],
  drawings: [],
  pending: 0,
  ...more,
});

test("the best answer comes after the others, and the champion last", () => {
  const order = runningOrder(recap({ awards: [{}], answers: Array(6).fill(answer) }));
  assert.equal(keys(order), "opening game-0 award-0 answer-2 answer-1 answer-0 drum champion");
});

test("of thirty games it lists the winners, and tells the four biggest turns", () => {
  const games = Array.from({ length: 30 }, (_, at) => game(at % 7 === 3 ? 0.9 : 0.2));
  assert.equal(
    keys(runningOrder(recap({ games }))),
    "opening board-0 board-10 board-20 game-3 game-10 game-17 game-24 drum champion",
  );
});

test("a screen that comes late joins the slide that is up, and stays on the champion", () => {
  const order = runningOrder(recap());
  const [first] = leftAfter(order, "", order[0].wait + 1000);
  assert.deepEqual([first.key, first.wait], ["game-0", order[1].wait - 1000]);
  assert.equal(keys(leftAfter(order, "", 1e9)), "champion");
});

test("a slide that is gone gives way to the next, and one that may change waits for the jury", () => {
  const answers = [answer];
  assert.equal(leftAfter(runningOrder(recap({ answers })), "answer-2", 0)[0].key, "answer-0");
  assert.equal(leftAfter(runningOrder(recap()), "answer-0", 0)[0].key, "drum");
  const many = runningOrder(recap({ games: Array.from({ length: 9 }, (_, at) => game(at % 2)) }));
  assert.equal(leftAfter(many, "game-4", 0)[0].key, "game-5");
  const pending = runningOrder(recap({ answers, pending: 1 }));
  assert.equal(leftAfter(pending, "answer-0", 0)[0].key, "counting");
  assert.equal(leftAfter(pending, "drum", 0)[0].key, "drum");
  assert.equal(leftAfter(pending, "no such slide", 0)[0].key, "opening");
});

test("the title can be shared, or go to nobody", () => {
  const level = (count, points) => people(count).map((one) => ({ ...one, place: 1, points }));
  const line = (more) => plain(championLine(recap(more)));
  assert.equal(line({ standings: level(2, 3) }), "P0 and P1 share the title");
  assert.equal(line({ standings: level(99, 3) }), "P0, P1 and 97 more share the title");
  assert.equal(line({ standings: level(1, 0) }), "The Homies have the evening");
  assert.equal(line({ games: [game(0, [])] }), "No champion tonight");
});

test("a game's result says who won, if anyone did", () => {
  const seats = [...people(1), { name: "Gus", homie: "easy" }];
  const said = [[], [0], [1], [0, 1]].map((winners) => plain(result(game(0, winners, seats))));
  assert.deepEqual(said, [
    "Ended early, with no winner",
    "P0 won",
    "The Homie Gus won",
    "The whole table won",
  ]);
});
