import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Playback } from "/web/js/pages/replay/playback.js";
import { Replay } from "/web/js/pages/replay/replay.js";
import { highlights } from "/web/js/pages/replay/shots.js";
import { toldOf } from "/web/js/pages/replay/stepping.js";
import { plain, players, settled } from "./screens.js";

const viewAt = (query) => ({ query, seq: Number(/\d+/.exec(query)), seats: [] });
const CHAPTERS = [{ step: 3 }, { step: 7 }];

/** A night of ten steps. Its fifth is a secret of seat 0, and its eighth a score. */
function replay(answer = async (query) => viewAt(query)) {
  const asked = [];
  const view = (query, signal) => asked.push({ query, signal }) && answer(query);
  const playback = new Playback({ view }, Array(10).fill({}), viewAt("10"));
  const steps = Array.from({ length: 10 }, () => ({ weight: 0, move: "Bo answers." }));
  steps[4] = { weight: 0, seat: 0, move: "Ada answers.", secret: "Ada picks “Rum”." };
  steps[7] = { weight: 2, news: ["Ada gets 2 points."] };
  playback.captions = { steps, chapters: CHAPTERS };
  return { asked, playback };
}

/** By the half second, until it stops. */
async function played(playback) {
  const steps = [];
  for (await settled(); playback.playing; await settled()) {
    steps.push(playback.view.seq);
    mock.timers.tick(500);
  }
  return [...steps, playback.view.seq];
}

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

test("each step is fetched once, and the next one ahead", async () => {
  const { playback, asked } = replay();
  for (const step of [4, 5, 4]) await playback.jump(step);
  assert.deepEqual(
    asked.map(({ query }) => query),
    [4, 5, 6].map((step) => `step=${step}`),
  );
});

test("a slow answer does not replace a later step's, and its request is cancelled", async () => {
  const answers = [];
  const { playback, asked } = replay(
    (query) => new Promise((done) => answers.push(() => done(viewAt(query)))),
  );
  playback.jump(2);
  playback.jump(8);
  for (const answer of [...answers].reverse()) {
    answer();
    await settled();
  }
  assert.equal(playback.view.query, "step=8");
  assert.deepEqual(
    asked.slice(0, 2).map(({ signal }) => signal.aborted),
    [true, false],
  );
});

test("jumps go by chapter, and stop at both ends", async () => {
  const { playback } = replay();
  await playback.jump(-5);
  const steps = [];
  for (const direction of [-1, 1, 1, 1, 1, -1]) {
    await playback.jumpAmong(CHAPTERS, direction);
    steps.push(playback.step);
  }
  assert.deepEqual(steps, [1, 3, 7, 10, 10, 7]);
});

test("playing passes over routine, and lingers on a score", async () => {
  for (const [viewer, secret] of [
    ["", []],
    ["1", []],
    ["0", [5, 5]],
    ["all", [5, 5]],
  ]) {
    const { playback } = replay();
    await playback.show(2, viewer);
    playback.toggle();
    assert.deepEqual(await played(playback), [...secret, 8, 8, 8, 8, 8, 8, 10]);
  }
});

test("the name of the viewer changes only with the view, and a lost request changes neither", async () => {
  let lose;
  const lost = new Promise((_, fail) => (lose = fail));
  const { playback } = replay((query) =>
    query.includes("seat=1") ? lost : Promise.resolve(viewAt(query)),
  );
  await playback.show(4, "all");
  playback.lookThrough("1");
  const asking = playback.jump(6);
  await settled();
  assert.deepEqual([playback.query, playback.view.query], ["step=4&seat=all", "step=4&seat=all"]);
  lose(new Error("The server can't be reached."));
  assert.equal(await asking, false);
  assert.equal(playback.step, 4);
  await playback.jump(5);
  assert.equal(playback.view.query, "step=5&seat=all");
});

test("a lost request stops the playing", async () => {
  const { playback } = replay(async (query) =>
    query === "step=8" ? assert.fail() : viewAt(query),
  );
  await playback.jump(2);
  playback.toggle();
  assert.deepEqual(await played(playback), [2]);
});

test("the highlights lead up to a moment, show its reveal, and end at the end", async () => {
  const { playback } = replay();
  const moment = { since: 4, step: 5, before: 0.2, after: 0.7 };
  playback.run(highlights([moment], playback.captions.steps, 2, 10));
  assert.deepEqual([...new Set(await played(playback))], [2, 7, 8, 10]);
  assert.equal(playback.shot.kind, "ending");
  playback.toggle();
  await settled();
  assert.equal(playback.shot.kind, "opening");
  const longer = highlights([{ ...moment, step: 9 }], playback.captions.steps, 2, 10);
  assert.equal(longer.find(({ kind }) => kind === "moment").step, 8);
});

test("the highlights take a minute at most, and keep the largest moments in their order", () => {
  const swings = [0.3, 0.1, 0.5, 0.2, 0.6, 0.4];
  const moments = swings.map((after, at) => ({
    since: 10 * at + 5,
    step: 10 * at + 9,
    before: 0,
    after,
  }));
  for (const count of [0, 1, 3, 6]) {
    const reel = highlights(moments.slice(0, count), Array(70).fill({ weight: 1 }), 2, 70);
    assert.ok(reel.reduce((ms, { wait }) => ms + wait, 0) <= 60_000.001);
    assert.ok(reel.every(({ wait }) => wait > 2000));
    const told = reel.filter(({ kind }) => kind === "moment").map(({ moment }) => moment.after);
    assert.deepEqual(told, count < 6 ? swings.slice(0, count) : [0.3, 0.5, 0.2, 0.6, 0.4]);
  }
});

test("a game's own screens can word its answers, and name its rounds", async () => {
  const records = [1, 2].map((seq) => ({ seq, prompt: "turn", command: { type: "bid" } }));
  const steps = records.map(() => ({ seat: 0, move: "Ada answers.", news: ["Bo is out."] }));
  const source = { study: async () => ({ steps, chapters: [] }) };
  const playback = new Playback(source, records, { seq: 2, seats: players("Ada") });
  const screens = {
    describe: ({ command }) => `makes a ${command.type}`,
    chapter: ({ seq }) => (seq > 1 ? "Last" : null),
  };
  const shown = new Replay(playback, { screens });
  await shown.fetchCaptions();
  assert.deepEqual(toldOf(shown).map(plain), ["Ada makes a bid.", "Bo is out."]);
  assert.deepEqual(playback.captions.chapters, [{ step: 2, round: null, name: "Last" }]);
});
