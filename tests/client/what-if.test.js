import assert from "node:assert/strict";
import { test } from "node:test";
import { compared } from "../../api/nightcap_api/web/js/pages/night/what-if-words.js";

const seats = (count) => Array.from({ length: count }, (_, n) => ({ name: `P${n}`, homie: null }));
const lead = (view, parent) =>
  compared({ seats: seats(3), yours: [1], ...view }, { seat: 1, ...parent }).lead.replace(
    /[\u2068\u2069]/g,
    "",
  );

test("an ending is told beside the real one", () => {
  const [won, third] = [
    { winners: [1], places: [2, 1, 3] },
    { winners: [0], places: [1, 3, 2] },
  ];
  assert.equal(lead(won, third), "You won this time. In the real night, P1 came 3rd.");
  assert.equal(lead(third, third), "You came 3rd, as P1 did in the real night.");
  assert.equal(lead({ ...won, yours: [] }, { ...won, is_fork: true }), "P1 won both times.");
  assert.equal(lead(won, {}), "You won. The real night had no winner.");
  assert.equal(
    lead({ winners: [] }, won),
    "This what-if was ended early. In the real night, P1 won.",
  );
  assert.equal(
    lead({ winners: [0] }, { winners: [1, 2], is_fork: true }),
    "You lost this time. In the last what-if, P1 shared the win.",
  );
});

test("a crowd's table has the best eight, and the seat that was played", () => {
  const places = seats(20).map((_, seat) => seat + 1);
  const parent = { seat: 15, winners: [19], places: [...places].reverse() };
  const { rows, more } = compared({ seats: seats(20), yours: [15], winners: [0], places }, parent);
  assert.deepEqual([rows.length, more], [9, 11]);
  assert.deepEqual(rows[8], { seat: 15, place: 16, real: "5th", now: "16th", change: "down" });
});
