import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Frame } from "/web/js/frame/frame.js";
import { seatMarks } from "/web/js/stage/baize.js";
import { pilesOf } from "/web/js/stage/chips.js";
import script from "/web/js/stage/script/index.js";
import { justRevealed, lyingOn, pagesOf, since } from "/web/js/stage/script/news.js";
import { lineUpOf, sidesOf } from "/web/js/stage/script/sides.js";
import { gainsOf, standingsOf, topAndOwn } from "/web/js/stage/show/scores.js";
import { targets } from "/web/js/stage/targets.js";
import { buttons, night, text } from "./screens.js";

globalThis.scrollTo = () => {};
globalThis.matchMedia = () => ({ matches: true });
beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

const scene = (more) => ({
  ...{ news: [], reveals: [], tally: [], out: [], asked: [], headline: [], picture: null },
  ...{
    said: 0,
    fresh: 0,
    revealed: 0,
    race: false,
    marks: [],
    shown: [],
    yours: [],
    told: [],
    round: null,
  },
  ...more,
});
const tally = (...scores) => scores.map((score, seat) => [seat, `${score}`]);
const alone = (more, places = []) => ({
  sides: more.tally.map(([seat]) => [seat]),
  scene: scene(more),
  places,
});
const placed = (table) => standingsOf(table).map(({ seats, place }) => [seats[0], place]);

test("equal scores share a place, and whoever is out comes last", () => {
  const table = alone({ tally: tally(9, 100, 9, 500), out: [3] });
  assert.deepEqual(placed(table), [
    [1, 1],
    [0, 2],
    [2, 2],
    [3, 4],
  ]);
});

test("the game's own places count at the end, also where less is better", () => {
  assert.deepEqual(placed(alone({ tally: tally(7, 2) }, [2, 1])), [
    [1, 1],
    [0, 2],
  ]);
});

test("a short list of standings always has the viewer", () => {
  const all = standingsOf(alone({ tally: tally(5, 4, 3, 2, 1) }));
  const shown = (yours) => topAndOwn(all, yours, 3).map(({ side }) => side);
  assert.deepEqual(
    [shown([4]), shown([2]), shown([])],
    [
      [0, 1, 4],
      [0, 1, 2],
      [0, 1, 2],
    ],
  );
});

test("only scores that are numbers and have changed are gains", () => {
  const [before, after] = [tally(3, 0.1, 2, "A"), tally(2, 0.3, 2, "A B")];
  const gains = gainsOf(scene({ tally: before }), scene({ tally: after }));
  assert.deepEqual(
    [...gains],
    [
      [0, -1],
      [1, 0.2],
    ],
  );
});

test("a screen tells what it has missed, and nothing twice", () => {
  const after = scene({ news: ["a", "b", "c"], said: 40, reveals: ["x", "y"], revealed: 9 });
  assert.deepEqual(since({ said: 38, revealed: 9 }, after), { pictures: [], lines: ["b", "c"] });
  assert.deepEqual(since({ said: 40, revealed: 1 }, after), { pictures: ["x", "y"], lines: [] });
});

test("a replay shows a reveal at the answer that caused it", () => {
  const table = scene({ step: 3, reveals: [{ step: 2 }, { step: 3 }], asked: [0, 1] });
  assert.deepEqual(justRevealed(table, [0, 1]), [{ step: 3 }]);
  assert.deepEqual(justRevealed(table, [1]), []);
});

test("the last reveal lies on the table, unless a question for all needs the room", () => {
  const reveals = [{ kind: "cards" }];
  assert.equal(lyingOn(scene({ reveals })), reveals[0]);
  assert.equal(lyingOn(scene({ reveals, headline: ["Next?"] })), undefined);
  assert.equal(lyingOn(scene({ reveals, headline: ["Doubt it!"], race: true })), reveals[0]);
});

test("a barred option cannot be touched in the picture", () => {
  const picture = { kind: "glass", spots: ["A", "B", "C"].map((label) => ({ label })) };
  const ask = { options: [["A"], ["B"], ["C"]], barred: [1] };
  assert.deepEqual([...targets({}, scene({ picture }), 0, ask).at.keys()], [0, 2]);
});

test("in the lobby, neighbours play together, and later teams are the larger ones", () => {
  assert.deepEqual(sidesOf("pairs", 5), [
    [0, 1],
    [2, 3, 4],
  ]);
  assert.deepEqual(sidesOf("four-teams", 3), [[0], [1], [2]]);
  assert.deepEqual(sidesOf("one-against-all", 3), [[0], [1, 2]]);
  assert.deepEqual(sidesOf("pairs", 1), []);
  assert.equal(lineUpOf({ pairs: [4], alone: [2, 3, 4] }, 3), "alone");
});

test("captions come four at a time, or fewer if they are long", () => {
  const long = "x".repeat(200);
  assert.deepEqual(pagesOf([..."abcde", long, "f"]), [
    [0, 4],
    [4, 5],
    [5, 6],
    [6, 7],
  ]);
});

/** Ada's phone, which has just seen Bo score with a rude answer. */
function afterAResult(next, more) {
  const table = (step, parts, rest) => ({
    ...alone({ tally: tally(0, 0, 0), asked: [0], ...parts }),
    ...{ step, lead_in: 5, seconds: 20, grace: 0, ...rest },
  });
  const session = night({ table: table(0), waiting: [0] }, script);
  session.game.reference = { scored_in: "points" };
  session.isSending = () => false;
  const frame = new Frame(session);
  frame.render();
  const told = (label) => {
    const reveals = [{ kind: "answers", spots: [{ label }], moves: [{ seat: 1, at: 0, gain: 7 }] }];
    const ask = { question: ["Again?"], options: [["Yes"], ["Pass"]], barred: [], open: true };
    const yours = [{ seat: 0, hand: [], ask, answer: null }];
    const parts = { reveals, revealed: 1, tally: tally(0, 7, 0), yours, ...next };
    const prompts = [{ key: "k", seat: 0, kind: "pick", deadline: 25_000 }];
    session.view = { ...session.view, prompts, deadline: 25_000, table: table(1, parts, more) };
    return frame.render();
  };
  return { frame, session, told, shown: told("Rude") };
}

test("the scores change with the verdict, and the question and its timer come after it", () => {
  const { frame, shown } = afterAResult();
  assert.match(text(shown), /Bo0.*Rude/);
  mock.timers.tick(700);
  assert.match(text(frame.render()), /Bo\+77.*Rude/);
  assert.doesNotMatch(text(frame.render()), /seconds left|Again/);
  mock.timers.tick(3000);
  assert.match(text(frame.render()), /20 seconds left.*Again\?.*Yes/);
});

test("an answer that is hidden during its reveal goes at once", () => {
  const shown = text(afterAResult().told("(hidden)"));
  assert.match(shown, /\(hidden\).*Skip ahead/);
  assert.doesNotMatch(shown, /Rude/);
});

test("no reveal holds a race back", () => {
  const { shown } = afterAResult({ race: true }, { lead_in: 0 });
  assert.equal(buttons(shown).get("Yes").props.class, "primary buzzer");
});

test("a wall of news does not hurry the picture, nor keep the question waiting", () => {
  const news = Array.from({ length: 20 }, (_, at) => [`Line ${at} of a long story.`]);
  const { frame } = afterAResult({ news, said: 20 });
  const shown = [290, 20, 7000].map((ms) => mock.timers.tick(ms) ?? text(frame.render()));
  assert.match(shown[0], /Bo0/);
  assert.match(shown[1], /Bo\+77.*Line 0/);
  assert.match(shown[2], /Line 19.*Again/);
  assert.doesNotMatch(shown[2], /Line 0/);
});

/** Ada's phone. `step` has these lines said, and gives the screen. */
function inPlay(screens = script) {
  const table = { ...alone({ tally: tally(0, 0, 0), asked: [1] }), step: 0, lead_in: 0 };
  const session = night({ table, waiting: [1] }, screens);
  session.game.reference = { scored_in: "points" };
  session.isSending = () => false;
  const frame = new Frame(session);
  frame.render();
  function step(lines, { reveal, ...parts } = {}, changes = {}) {
    const old = session.view.table;
    const news = [...old.scene.news, ...lines.map((line) => [line])];
    const shown = reveal ? [{ ...reveal, step: old.step + 1 }] : [];
    const reveals = [...old.scene.reveals, ...shown];
    const counts = { said: news.length, fresh: lines.length, revealed: reveals.length };
    const next = { ...table.scene, news, reveals, ...counts, ...parts };
    session.view = {
      ...session.view,
      ...changes,
      table: { ...old, step: old.step + 1, scene: next },
    };
    return text(frame.render());
  }
  function wait(ms) {
    for (let left = ms; left > 0; left -= 100) {
      mock.timers.tick(100);
      frame.render();
    }
    return text(frame.render());
  }
  return { step, wait };
}

const says = (seat, label) => ({ kind: "answers", spots: [{ label }], moves: [{ seat, at: 0 }] });
const RACE = { race: true, headline: ["Slap!"], asked: [0, 1, 2], shown: ["7"] };

test("a race shows the moves and captions that it cuts short", () => {
  const { step, wait } = inPlay();
  step(["One.", "Two."], { reveal: says(1, "Discard") });
  wait(300);
  const shown = step(["Three."], { ...RACE, reveal: says(1, "Swap") });
  assert.match(shown, /Slap!.*DiscardBBo.*SwapBBo.*One\.Two\.Three\./);
  assert.doesNotMatch(shown, /Skip ahead/);
});

test("a race does not repeat a move that has been told", () => {
  const { step, wait } = inPlay();
  step([], { reveal: says(1, "Discard") });
  wait(1500);
  assert.doesNotMatch(step([], RACE), /Discard/);
});

test("a table of the script's own also shows what a race cuts short", () => {
  const { step } = inPlay({ ...script, table: () => "Own table" });
  assert.match(
    step(["One."], { ...RACE, reveal: says(1, "Swap") }),
    /Own tableSwapBBoOne\.Earlier/,
  );
});

test("a question for all shows the captions that are unread, and no others", () => {
  const { step, wait } = inPlay();
  step(["Read."]);
  wait(3000);
  const ask = { question: ["Next?"], options: [["Yes"], ["No"]], barred: [] };
  const forAll = { headline: ["Next?"], asked: [0, 1, 2] };
  const prompts = [{ key: "k", seat: 0, kind: "pick" }];
  const watching = step(["Unread."], forAll);
  const asked = step([], { ...forAll, yours: [{ seat: 0, hand: [], ask }] }, { prompts });
  for (const shown of [watching, asked]) {
    assert.match(shown, /Next\?.*Unread\..*Earlier/);
    assert.doesNotMatch(shown, /Read\./);
  }
});

test("a line leaves after three steps, unless they were too quick to read it", () => {
  const stays = (ms) => {
    const { step, wait } = inPlay();
    step(["Old."]);
    return [1, 2, 3].map(() => wait(ms) && /Old\./.test(step([])));
  };
  assert.deepEqual(stays(3000), [true, true, false]);
  assert.deepEqual(stays(200), [true, true, true]);
});

test("the podium shows the last step", () => {
  const { step, wait } = inPlay();
  step(["Before."]);
  const reveal = { kind: "cards", moves: [{ seat: 1, cards: ["Duke"] }] };
  step(["Bo had it."], { reveal, asked: [] }, { phase: "over", winners: [1], waiting: [] });
  assert.match(wait(10_000), /Closing time.*How it endedDukeBBoBo had it\.Earlier/);
});

test("a pile ends where tiles of another kind begin", () => {
  const tiles = [
    "Deck: 3",
    "Lost:",
    "Duke",
    "Cook",
    "Pot: 4",
    "A:",
    "?",
    "?",
    "5",
    "B:",
    "7",
    "To go",
  ];
  assert.deepEqual(
    pilesOf(tiles).map(({ label = "", tiles }) => `${label}${tiles}`),
    ["Deck: 3", "Lost:Duke,Cook", "Pot: 4", "A:?,?", "5", "B:7", "To go"],
  );
});

test("a seat's face-down piles are card backs, which a screen reader gets as a count", () => {
  const piles = seatMarks({}, ["A:", "?", "B:", "?", "?"]).children;
  assert.deepEqual(
    piles.map(({ props }) => props["aria-label"]),
    ["A: 1 card face down", "B: 2 cards face down"],
  );
  const backs = ({ children }) => children.filter(({ props }) => props?.class === "back").length;
  assert.deepEqual(piles.map(backs), [1, 2]);
});

const racing = (barred) => {
  const ask = { question: ["Cut in?"], options: [["Nope"], ["Double"], ["Pass"]], barred };
  const hand = ["Sip", "Nope", [1, "'s glass:"], "Double", "Bo is bluffing."];
  return afterAResult({ race: true, yours: [{ seat: 0, hand, told: 1, ask, answer: null }] });
};

test("a card is played from the hand, and what else the seat sees is no button", () => {
  const { shown } = racing([1]);
  assert.deepEqual([...buttons(shown).keys()].slice(-2), ["Nope", "Pass"]);
  assert.match(text(shown), /Cut in\?SipNopeBo's glass:DoubleBo is bluffing\.Pass$/);
});

test("a phone with nothing to play passes by itself, but not at once", () => {
  const { session, shown } = racing([0, 1]);
  session.send = mock.fn();
  assert.match(text(shown), /Nothing to play/);
  const calls = [1499, 2501].map((ms) => mock.timers.tick(ms) ?? session.send.mock.callCount());
  assert.deepEqual(calls, [0, 1]);
  assert.deepEqual(session.send.mock.calls[0].arguments, [{ type: "pick", option: 2 }, "k"]);
});

test("a phone is not told its own lone answer", () => {
  const reveals = [{ kind: "answers", spots: [{ label: "Sip" }], moves: [{ seat: 0, at: 0 }] }];
  const { shown } = afterAResult({ reveals, tally: tally(0, 0, 0) }, { lead_in: 1 });
  assert.ok(buttons(shown).has("Yes"));
});
