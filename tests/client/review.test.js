import assert from "node:assert/strict";
import { test } from "node:test";
import { coaching } from "/games/drink_exchange/results/review.js";
import { account, accountInParts, inPoints, upshot } from "/web/js/pages/replay/luck-words.js";
import { luckTable, ownLuck } from "/web/js/pages/replay/review-luck.js";
import { players, text } from "./screens.js";

const split = (luck, choice, error = 0) => ({ start: 0.25, luck, choice, error });

test("luck and choice add up after rounding", () => {
  const whole = inPoints({ start: 1 / 3, luck: 1 / 3, choice: 1 / 3, error: 0 });
  assert.deepEqual(whole, { start: 33, luck: 33, choice: 34 });
});

test("a night is put down to luck or to choice only beyond the error", () => {
  assert.equal(upshot(split(0.6, 0.15, 0.02)), "Mostly good luck");
  assert.equal(upshot(split(-0.2, -0.05)), "Mostly bad luck");
  assert.equal(upshot(split(0.1, 0.65, 0.05)), "Mostly down to choices");
  assert.equal(upshot(split(0.6, 0.15, 0.15)), "Hard to say which");
  assert.equal(upshot(split(0.375, 0.375, 0.01)), "Luck and choices alike");
  assert.equal(upshot(split(0, 0)), "Nothing moved the chances");
  assert.match(account(split(0.05, 0.7, 0.04)), /off by 8 points, so there may have been no luck/);
  assert.doesNotMatch(account(split(0.5, 0.25)), /off by/);
});

test("minigames are told apart, and a part counts most only beyond the error", () => {
  const parts = (minigames, luck, choice, error) => ({
    ...split(0.4, 0.35, 0.21),
    apart: { minigames, luck, choice, error },
  });
  const usual = parts(0.72, -0.1, 0.13, 0.045);
  assert.equal(upshot(usual), "The minigames counted most");
  assert.equal(upshot(parts(0.1, 0.6, 0.05, 0.05)), "Luck between games counted most");
  assert.equal(upshot(parts(0.1, 0.05, 0.6, 0.05)), "Choices between games counted most");
  assert.equal(upshot(parts(0.35, 0.3, 0.1, 0.05)), "Hard to say which");
  assert.match(accountInParts(usual), /added 72 .* took away 10 .* added 13 .* give or take 9\.$/);
  const table = text(luckTable({ splits: [usual], seats: players("Ada") }, 0));
  assert.match(table, /MinigamesOther luck.*\+72.10 ±9\+13 ±9/);
});

test("a shared win says what the points add up to, and a partner's is whole", () => {
  const said = (own) => text(ownLuck({ splits: [own], seats: players("Ada", "Bo") }, 0, [0, 1]));
  assert.match(said(split(0.1, 0.15)), /began on 25%, and shared the win, which counts as 50%\./);
  assert.match(said(split(0.5, 0.25)), /began on 25%, and won\./);
});

test("two orders with very different coins are not called about as good", () => {
  const said = (chance, coins) => {
    const coach = { order: { beer: 3 }, trading: coins, chance_gain: 0, fault: false, as_good: [] };
    const own = { order: { wine: 2 }, trading: -34, worth: 60, worth_before: 94, coach };
    return text(coaching({ rolls: [], seats: [{ ...own, win_chance_before: chance }] }, 0));
  };
  assert.match(said(0.001, -9), /25 coins more, but the night was as good as lost/);
  assert.match(said(0.4, -9), /25 coins more, but on what this seat knew/);
  assert.match(said(0.001, -33), /Both orders were about as good/);
});
