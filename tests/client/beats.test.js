import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Beats } from "/web/js/frame/beats.js";

let beats, heard, changes;
const pass = (ms) => {
  for (let at = 0; at < ms; at += 10) mock.timers.tick(10);
};
const up = () => beats.now?.name;

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  [heard, changes] = [[], 0];
  beats = new Beats(
    () => changes++,
    (sound) => heard.push([Date.now(), sound]),
  );
});
afterEach(() => mock.timers.reset());

test("beats come one after another, each for its time", () => {
  beats.add([
    { name: "a", wait: 1000 },
    { name: "b", wait: 500 },
  ]);
  const seen = [990, 10, 490, 10].map((ms) => pass(ms) ?? up());
  assert.deepEqual(seen, ["a", "b", "b", undefined]);
  assert.equal(changes, 3);
});

test("a sentence stays for as long as it takes to read, within bounds", () => {
  const times = [1, 100, 1000].map((letters) => {
    beats.finish();
    beats.add([{ say: "x".repeat(letters) }]);
    return beats.ms;
  });
  assert.deepEqual(times, [2600, 4700, 5500]);
});

test("adding to the queue neither restarts the beat that is up nor sounds it again", () => {
  beats.add([{ name: "a", wait: 1000, sound: "dice" }]);
  pass(600);
  beats.add([{ name: "b", wait: 1000 }]);
  pass(400);
  assert.equal(up(), "b");
  assert.deepEqual(heard, [[0, "dice"]]);
});

test("a queue that is too long is hurried, but for beats that name their own time", () => {
  beats.add([{ wait: 3000 }, { wait: () => 700 }, { wait: 1000 }, { wait: Infinity }], 2000);
  const times = [1, 2, 3, 4].map(() => [beats.ms, beats.next()][0]);
  assert.deepEqual(times, [1500, 700, 500, Infinity]);
});

test("with no time left, beats pass unseen and unheard, and still end", () => {
  const ended = [];
  beats.add([{ wait: 1000, sound: "dice", end: () => ended.push("a") }], -300);
  assert.deepEqual([beats.now, heard, ended], [undefined, [], ["a"]]);
});

test("a wait that is a function is asked again when the queue changes", () => {
  const asked = [];
  const wait = (shown, others) => asked.push([shown, others]) && 5000 - others;
  beats.add([{ name: "card", wait }]);
  pass(1000);
  beats.add([{ name: "reveal", wait: 3000 }]);
  assert.deepEqual(asked.pop(), [1000, 3000]);
  pass(1000);
  assert.equal(up(), "reveal");
});

test("a beat that waits for a tap stays", () => {
  beats.add([{ name: "a", wait: Infinity }]);
  pass(60_000);
  assert.equal(up(), "a");
});

test("a skip stops at each new part, and ends what it passes", () => {
  const ended = [];
  const beat = (name, part) => ({ name, part, wait: 1000, end: () => ended.push(name) });
  beats.add([beat("a"), beat("b"), beat("result", 1), beat("c", "bonus"), beat("d", "bonus")]);
  assert.deepEqual(
    [1, 2, 3].map(() => beats.skip() ?? up()),
    ["result", "c", undefined],
  );
  assert.deepEqual(ended, ["a", "b", "result", "c", "d"]);
});

test("a beat that is taken out does not end, and the next gets all its time", () => {
  beats.add([
    { name: "a", wait: 1000, end: assert.fail },
    { name: "b", wait: 1000 },
  ]);
  pass(900);
  beats.keep(({ name }) => name !== "a");
  pass(990);
  assert.equal(up(), "b");
});

test("sounds keep their places in a hurried beat, and a skip silences the rest", () => {
  const sound = ["tick", { at: 0.5, sound: "coins" }, { at: 0.9, sound: "won" }];
  beats.add([{ wait: 2000, sound }], 1000);
  pass(600);
  beats.skip();
  pass(2000);
  assert.deepEqual(heard, [
    [0, "tick"],
    [500, "coins"],
  ]);
});

test("the host's speed scales every beat, also those that are hurried", () => {
  const beats = new Beats(
    () => {},
    () => {},
    () => 1.5,
  );
  beats.add([{ wait: 1000 }]);
  assert.equal(beats.ms, 1500);
  beats.finish();
  beats.add([{ wait: 4000 }], 2000);
  assert.equal(beats.ms, 3000);
  beats.finish();
});
