import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { scenes } from "/web/js/kit.js";
import { inked, napkin } from "/web/js/stage/drawings/easel.js";
import { Pad } from "/web/js/stage/drawings/pad.js";
import { MAX_POINTS, Pen, pointsIn } from "/web/js/stage/drawings/strokes.js";
import { buttons, night, press, settled, text } from "./screens.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

function strokeOf([first, ...rest]) {
  const pen = new Pen(0, first, Infinity);
  for (const point of rest) pen.moveTo(point);
  return pen.stroke;
}

const along = (count, point) => Array.from({ length: count }, (_, at) => point(at));

test("a straight line keeps its ends, its corners and the place where it turns back", () => {
  const [right, down] = [along(99, (n) => [n, 9]), along(99, (n) => [99, 9 + n])];
  const stroke = strokeOf([...right, ...down, ...down.slice(50).reverse()]);
  assert.equal(pointsIn([stroke]), 4);
  for (const [at, near] of [0, 9, 99, 9, 99, 107, 99, 59].entries())
    assert.ok(Math.abs(stroke[at + 1] - near) <= 2, `${stroke}`);
});

test("a finger that leaves the pad stays on the grid", () => {
  assert.deepEqual(strokeOf(along(2, (n) => [-30 + 500 * n, 7.4])), [0, 0, 7, 399, 7]);
});

const turn = (hertz, seconds) => 2 * Math.PI * hertz * seconds;
const HANDS = {
  "slow loops": (s) => [200 + 120 * Math.sin(turn(0.3, s)), 200 + 120 * Math.cos(turn(0.43, s))],
  shading: (s) => [200 + 60 * Math.sin(turn(5, s)), 200 + 150 * Math.sin(turn(0.05, s))],
  "fast circles": (s) => [200 + 30 * Math.sin(turn(3, s)), 200 + 30 * Math.cos(turn(3, s))],
};
for (const [name, hand] of Object.entries(HANDS)) {
  test(`90 seconds of ${name}, at 120 events a second, leave ink to spare`, (context) => {
    const shaky = (n) => hand(n / 120).map((one, axis) => one + 0.5 * Math.sin(n * n + axis));
    const points = pointsIn([strokeOf(along(90 * 120, shaky))]);
    context.diagnostic(`${points} points`);
    assert.ok(points < 0.8 * MAX_POINTS);
  });
}

const sketch = (seat) => ({ key: `sketch-0-${seat}`, kind: "sketch", seat, deadline: 20_000 });

/** A pad of 200 pixels. A second one for the same night is the page after a reload. */
function sketching(id, prompts = [sketch(0)]) {
  const [session, sent] = [night({ night: id, table: { grace: 5 }, prompts }), []];
  session.send = async ({ strokes }) => sent.push(strokes) > 0;
  const draft = new scenes.Draft(session);
  const pad = new Pad(draft);
  const shown = () => draft.check() ?? pad.render(session.prompt);
  const currentTarget = {
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 200, height: 200 }),
    setPointerCapture() {},
    querySelectorAll: () => [],
  };
  const touch = (type, clientX, clientY, pointerId = 1) => {
    const event = { currentTarget, clientX, clientY, pointerId, isPrimary: pointerId === 1 };
    shown().children[0].props[type](event);
  };
  const dot = (x, y) => touch("onpointerdown", x, y) ?? touch("onlostpointercapture");
  return { session, draft, sent, shown, touch, dot };
}

test("colours and undo outlast a reload, but not the night", async () => {
  const { shown, dot } = sketching("a");
  dot(1, 2);
  press(shown(), "Blue");
  dot(3, 4);
  dot(5, 6);
  press(shown(), "Undo");
  assert.ok(buttons(sketching("b").shown()).has("Pass"));
  const again = sketching("a");
  await press(again.shown(), "Done");
  assert.deepEqual(again.sent, [
    [
      [0, 2, 4],
      [4, 6, 8],
    ],
  ]);
});

test("when time runs out, the stroke under the finger is sent too, and a thumb has not broken it", async () => {
  const { touch, shown, sent } = sketching("c");
  touch("onpointerdown", 10, 10);
  touch("onpointerdown", 190, 190, 2);
  touch("onpointermove", 180, 180, 2);
  touch("onpointermove", 50, 10);
  mock.timers.tick(15_000);
  shown();
  await settled();
  assert.deepEqual(sent, [[[0, 20, 20, 100, 20]]]);
});

test("whoever cannot draw can pass", async () => {
  const { shown, sent } = sketching("d");
  await press(shown(), "Pass");
  assert.deepEqual(sent, [[]]);
});

test("on a shared device, the next player gets a clean pad, and an unsent drawing is kept", () => {
  const { session, draft, shown, dot } = sketching("e", [sketch(0), sketch(1)]);
  dot(1, 1);
  const strokes = [1, 2].map(() => session.view.prompts.reverse() && shown() && draft.strokes);
  assert.deepEqual(strokes, [[], [[0, 2, 2]]]);
});

test("the pad says when its ink runs low and when it is out, and takes no point too many", () => {
  const { draft, shown, touch, dot } = sketching("f");
  assert.doesNotMatch(text(shown()), /ink/);
  draft.keep([[0, ...along(2 * (MAX_POINTS - 2), () => 7)]]);
  assert.match(text(shown()), /running low/);
  touch("onpointerdown", 0, 0);
  touch("onpointermove", 50, 0);
  touch("onpointermove", 50, 50);
  dot(9, 9);
  assert.equal(pointsIn(draft.strokes), MAX_POINTS);
  assert.match(text(shown()), /Out of ink/);
});

test("a drawing draws itself one stroke after another, in paths of nothing but numbers", () => {
  const paths = inked(
    [
      [1, 0, 0, 0, 240],
      [2, 5, 5],
    ],
    true,
  ).children;
  assert.deepEqual(
    paths.map(({ props }) => [props.d, props.style]),
    [
      ["M0 0 0 240h0.01", "--from: 0; --share: 0.9"],
      ["M5 5h0.01", "--from: 0.9; --share: 0.1"],
    ],
  );
  const [{ props }] = inked([["x y", 5, "Z<"]]).children;
  assert.deepEqual([props.class, props.d], ["ink-NaN", "M5 NaNh0.01"]);
  const drawings = [{ id: "a", strokes: [], hidden: true }];
  assert.equal(text(napkin({ drawings }, "a")), "Hidden by the host");
});
