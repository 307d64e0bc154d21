import assert from "node:assert/strict";
import { test } from "node:test";
import { apart, bandsOf, chancesAt } from "/web/js/pages/replay/bands.js";
import { chancesChart } from "/web/js/pages/replay/chances.js";
import { buttons, plain, players, text } from "./screens.js";

const points = (...rows) => rows.map((chances, at) => ({ step: 2 + 4 * at, chances }));

test("bands are stacked from the bottom, and partners share one", () => {
  const bands = bandsOf(points([0.5, 0.5, 0.5, 0.5], [0.75, 0.25, 0.75, 0.25]), 6);
  assert.deepEqual(bands, [
    { seats: [0, 2], outline: "M1 50.0L2 50.0L6 25.0L6 25.0L6 100.0L6 100.0L2 100.0L1 100.0z" },
    { seats: [1, 3], outline: "M1 0.0L2 0.0L6 0.0L6 0.0L6 25.0L6 25.0L2 50.0L1 50.0z" },
  ]);
});

test("of 99, the winner and the chosen seat get bands, and most share one", () => {
  const end = Array.from({ length: 99 }, (_, seat) => Number(seat === 70));
  const bands = bandsOf(points(Array(99).fill(1 / 99), end), 6, 40).map(({ seats }) => seats);
  assert.deepEqual([bands.length, bands[0], bands[1], bands[7]], [8, [40], [70], []]);
});

test("a step has the last chances that were known, and marks keep apart", () => {
  const known = points([1], [2], [3]);
  assert.deepEqual(
    [1, 5, 6, 99].flatMap((step) => chancesAt(known, step)),
    [1, 1, 2, 3],
  );
  assert.deepEqual(apart([0, 0.125, 1, 1], 0.25), [0, 0.25, 0.75, 1]);
});

test("the chart says the chances in words, and a moment is a button", () => {
  const moments = [{ step: 6, seat: 1, before: 0.5, after: 0.998 }];
  const review = { chances: points([0.5, 0.5], [0.002, 0.998]), moments };
  const picked = [];
  const shared = { seats: players("Ada", "Bo"), steps: 9, step: 7, pick: (to) => picked.push(to) };
  const chart = chancesChart({ ...shared, review });
  assert.match(text(chart), /Ada<1%.*Bo>99%/);
  const [[label, mark]] = buttons(chart);
  mark.props.onclick();
  assert.deepEqual([plain(label), picked], ["Moment 1: Bo from 50% to >99%", [6]]);
  assert.equal(text(chancesChart(shared)), "");
});
