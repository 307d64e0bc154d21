import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Company } from "/web/js/company/company.js";
import { MANNERS } from "/web/js/company/manners.js";
import { night, text } from "./screens.js";

const SEATS = [
  { name: "Ada $&", homie: null, colour: 0 },
  { name: "Gus", homie: "hard", colour: 1 },
  { name: "Pip", homie: "easy", colour: 2 },
];
const company = (changes) =>
  new Company(night({ seats: SEATS, reactions: true, vacated: [], ...changes }));

/** Who speaks, and on which occasion of their own manner. */
function heard(one) {
  const said = text(one.render());
  const { name, colour } = SEATS.find(({ name }) => said.startsWith(name)) ?? {};
  const fits = (line) => said === name + line.split("#").join("Ada $&");
  return (
    name && `${name} ${Object.keys(MANNERS[colour]).find((at) => MANNERS[colour][at].some(fits))}`
  );
}

beforeEach((t) => t.mock.timers.enable({ apis: ["setTimeout", "Date"] }));

for (const [before, after, expected] of [
  [[5, 3, 0], [5, 6, 0], "Gus lead"],
  [[3, 5, 0], [6, 5, 0], "Gus passed"],
  [[9, 3, 3], [9, 4, 6], "Pip gain"],
  [[9, 3, 3], [9, 1, 3], "Gus loss"],
  [[9, 3, 3], [12, 4, 3], undefined],
  [[0, 0, 0], [0, 0, 0], undefined],
])
  test(`from ${before} to ${after}: ${expected ?? "nothing"}`, () => {
    const one = company();
    one.scored(before, after);
    assert.equal(heard(one), expected);
  });

test("a remark passes, the next waits its time, and it is another line", (t) => {
  const one = company();
  const gain = () => one.scored([9, 0, 0], [9, 1, 0]) ?? text(one.render());
  const first = gain();
  t.mock.timers.tick(39_000);
  assert.equal(gain(), "");
  t.mock.timers.tick(1000);
  assert.ok(![first, ""].includes(gain()));
});

test("at the podium a Homie gloats, or else one grumbles", () => {
  const [won, lost] = [company({ winners: [2] }), company({ winners: [0] })];
  for (const one of [won, lost]) one.closingTime();
  assert.deepEqual([heard(won), heard(lost)], ["Pip won", "Gus lost"]);
});

test("they keep quiet without reactions, and in the seat of a guest who left", () => {
  for (const one of [company({ reactions: false }), company({ vacated: [1] })]) {
    one.scored([5, 3, 0], [5, 6, 0]);
    assert.equal(one.render(), null);
  }
});
