import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Opening } from "/web/js/teaching/opening.js";
import { ownOpening } from "../../core/nightcap_core/games/beer_run/screens/minigames/card.js";
import { buttons, night, press, text } from "./screens.js";

globalThis.matchMedia = () => ({ matches: false });
beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

const SLIDES = [
  { text: "Get rich.", scene: () => "Coins" },
  { text: "Mind the crowd.", scene: () => "Glasses" },
];

function opened(changes, given = {}) {
  const opening = { ends: 20_000, brief: false, skipped: [], ...given };
  const session = night({ opening, ...changes }, { opening: () => SLIDES });
  const sent = [];
  session.send = (command) => sent.push(command);
  return { opening: new Opening(session), session, sent };
}

test("its slides share the time, and it is over when the timer starts", () => {
  const { opening } = opened();
  assert.match(text(opening.render()), /Get rich\.Coins/);
  mock.timers.tick(19_999);
  assert.match(text(opening.render()), /Mind the crowd\.Glasses/);
  assert.ok(opening.isUp);
  mock.timers.tick(2);
  assert.ok(!opening.isUp);
});

test("a table that knows the game gets no scene", () => {
  assert.doesNotMatch(text(opened({}, { brief: true }).opening.render()), /Coins/);
});

test("anyone skips it on their own phone, and only the host for everyone", () => {
  const { opening, sent } = opened({ hosting: false });
  assert.ok(!buttons(opening.render()).has("Skip for everyone"));
  press(opening.render(), "Got it");
  assert.deepEqual([opening.isUp, sent], [false, [{ type: "skip_opening", for_all: false }]]);
  assert.ok(buttons(opened().opening.render()).has("Skip for everyone"));
});

test("to skip gives no head start in a race", () => {
  const { opening } = opened({ table: { scene: { race: true } } });
  press(opening.render(), "Got it");
  assert.ok(opening.isUp);
});

test("it ends with the host's skip, even on a device whose clock is behind", () => {
  const { opening, session } = opened();
  session.view.opening = { ...session.view.opening, ends: 1500 };
  assert.ok(!opening.isUp);
});

test("a pack's card opens with its rule about winning, in twenty words at most", () => {
  assert.equal(
    ownOpening(["Stare. Don't blink.", "Sit down. The last to blink wins."]),
    "The last to blink wins.",
  );
  assert.equal(ownOpening(["Starren. Nicht blinzeln."]), "Starren.");
  assert.equal(ownOpening(["very ".repeat(30)]), `${"very ".repeat(19)}very…`);
});
