import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Draft as Order } from "/games/drink_exchange/play/draft.js";
import { scenes } from "/web/js/kit.js";
import { night, settled } from "./screens.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

const order = (id) =>
  new Order(id, { coins: 35, stock: { beer: 2, soda: 0 } }, { beer: 10, soda: 4 });

test("an order stays within the stock and the coins, whatever is typed", () => {
  const draft = order("a/1");
  const kept = [-99, 2.7, 1e9, Number.NaN].map((typed) => draft.set(typed) ?? draft.count);
  assert.deepEqual(kept, [-2, 2, 3, 0]);
});

test("a sale pays for a purchase, and then cannot be taken back", () => {
  const draft = order("b/1");
  draft.set(-2);
  draft.choose("soda");
  draft.set(99);
  draft.choose("beer");
  draft.set(0);
  assert.deepEqual(draft.units, { beer: -2, soda: 13 });
});

test("an order outlasts a reload, but not its prompt, nor being placed", () => {
  order("c/1").set(3);
  assert.deepEqual([order("c/1").units, order("c/2").units], [{ beer: 3 }, {}]);
  order("c/1").forget();
  assert.deepEqual(order("c/1").units, {});
});

test("a time-out tells of that seat's own draft, and of no other player's", () => {
  order("n/order-1-0").set(3);
  assert.deepEqual(Order.unplaced("n/order-1-1"), {});
  assert.deepEqual(Order.unplaced("n/order-1-0"), { beer: 3 });
});

function typing(grace) {
  const session = night({
    table: { grace },
    prompts: [{ key: "k1", kind: "say", seat: 0, deadline: 20_000 }],
  });
  const sent = [];
  session.send = async (command, key) => sent.push([command.text, key]) > 0;
  const draft = new scenes.Draft(session);
  draft.check();
  return { session, draft, sent };
}

for (const [grace, due] of [
  [3, 17_000],
  [0, 18_000],
]) {
  test(`with a grace of ${grace} s, what is typed is sent once, at ${due} of 20000 ms`, async () => {
    const { draft, sent } = typing(grace);
    draft.text = "stout";
    const counts = [];
    for (const ms of [due - 1, 1, 500]) {
      mock.timers.tick(ms);
      draft.check();
      await settled();
      counts.push(sent.length);
    }
    assert.deepEqual(counts, [0, 1, 1]);
    assert.deepEqual(sent, [["stout", "k1"]]);
  });
}

test("blanks are not sent, and text does not go on to the next question", async () => {
  const { session, draft, sent } = typing(3);
  draft.text = "  ";
  await draft.send();
  draft.text = "stout";
  session.view.prompts = [{ key: "k2", kind: "say", seat: 0, deadline: null }];
  draft.check();
  assert.deepEqual([draft.text, sent], ["", []]);
});
