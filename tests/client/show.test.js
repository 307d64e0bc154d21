import assert from "node:assert/strict";
import { test } from "node:test";
import { scenes } from "/web/js/kit.js";
import { players, text } from "./screens.js";

globalThis.matchMedia = () => ({ matches: true });

const tally = (...scores) => scores.map((score, seat) => [seat, `${score}`]);
const scene = (more) => ({
  ...{ news: [], reveals: [], out: [], asked: [0, 1, 2], headline: [], picture: null, step: 1 },
  ...{ said: 0, fresh: 0, revealed: 0, marks: [], shown: [], round: [1, 3], tally: tally(0, 0, 0) },
  ...more,
});
function act(parts, { yours = [], waiting = [], ...more } = {}) {
  const cast = scenes.cast({ seats: players("Ada", "Bo", "Cy"), yours, waiting });
  return { cast, sides: [[0], [1], [2]], scene: scene(parts), tv: !yours.length, ...more };
}
/** Each beat's kind, stage and row, after a step that reveals `picture` and says `news`. */
function told(picture, { news = [], before, ...parts }, more) {
  const step = { reveals: [picture], revealed: 1, news, said: news.length, round: [2, 3] };
  const beats = scenes.tell(scene(before), () => act({ ...step, ...parts }, more));
  return beats.map(({ kind, show }) => {
    const { stage, standings } = show(1000);
    return { kind, stage: text(stage.children[0]), row: text(standings) };
  });
}

test("the row ticks who has answered, and crowns only a real lead", () => {
  const row = (...scores) =>
    text(scenes.question(act({ tally: tally(...scores) }, { waiting: [0, 2] })).standings);
  assert.equal(row(1, 0, 4), "PointsleadsCCy4AAda1Bhas answeredBo0");
  assert.doesNotMatch(row(0, 0, 0) + row(4, 4, 0), /leads/);
});

test("a game without scores crowns whoever it says is ahead, and counts who is still in", () => {
  const playing = act({ tally: [], asked: [0], ahead: [1], out: [2] }, { scoredIn: null });
  assert.equal(text(scenes.question(playing).standings), "PlayersAAdaleadsBBoCCyout2 still in");
});

test("each board of a grid has its heading", () => {
  const spots = [{ label: "A1" }, {}, { label: "A1" }];
  const headings = [0, 1].map((seat) => [seat, " fires"]);
  const { stage } = scenes.question(
    act({ picture: { kind: "grid", columns: 3, spots, headings } }),
  );
  assert.match(text(stage), /Ada\W* fires\W*Bo\W* firesA1A1/);
});

test("the crown is on the game's leader, and not on the round's winner", () => {
  const round = {
    kind: "cards",
    moves: [
      { seat: 1, cards: ["6"], gain: 6 },
      { seat: 0, gain: 1 },
    ],
  };
  const [, verdict, ...others] = told(round, {
    before: { tally: tally(9, 0, 0) },
    tally: tally(10, 6, 0),
  });
  assert.match(verdict.row, /leadsAAda\+110BBo\+66/);
  assert.doesNotMatch(verdict.stage, /leads/);
  assert.deepEqual(others, []);
});

test("the result has every final score, with the crown by the game's own places", () => {
  const news = [["A tie goes to the better late rounds."]];
  const over = act({ tally: tally(5, 5, -2), news, fresh: 1 }, { places: [2, 1, 3] });
  const shown = text(scenes.result(over).stage);
  assert.equal(shown, `Bo wins!leadsBBo52ndAAda53rdCCy−2${news[0]}`);
});

test("players' entries come one by one under their question, the truth last, and then the scores", () => {
  const spots = [
    { label: "OWLS", mark: "good" },
    { label: "JAM", by: [2] },
    { label: "EELS", by: [0] },
  ];
  const moves = [
    { seat: 0, at: 1, mark: "bad" },
    { seat: 1, at: 1, mark: "bad" },
    { seat: 2, at: 0, mark: "good" },
  ];
  const news = [["The truth: OWLS"], [2, " fooled ", 0, " with JAM."], [1, " typed the truth."]];
  const beats = told(
    { kind: "ballot", title: ["What?"], spots, moves },
    { news, tally: tally(0, 0, 4) },
  );
  assert.deepEqual(
    beats.map(({ stage }) => stage),
    [
      "What?JAMFooledAAdaBBoWritten byCCy",
      "What?The truthOWLSFound byCCyBo typed the truth.",
      "What?Cy takes the lead!leadsCCy+442ndAAda02ndBBo0",
    ],
  );
  // The row gives nothing away, and is not a second list beside the ranking.
  assert.deepEqual(
    beats.map(({ row }) => row),
    ["PointsAAda0BBo0CCy0", "PointsAAda0BBo0CCy0", ""],
  );
});

test("beside a script's own picture, a TV leaves out what it says of players, and a phone keeps its own", () => {
  const picture = {
    kind: "cards",
    moves: [
      { seat: 0, cards: ["4"] },
      { seat: 1, cards: ["2"] },
    ],
  };
  const news = [["The limit was 3."], [0, " is over."], [1, " is safe."], ["The next limit is 5."]];
  const caption = (more) =>
    told(picture, { news, own_scene: true }, more).pop().stage.split("Bo")[1];
  assert.equal(caption(), "The limit was 3.");
  assert.equal(caption({ yours: [0] }), "The limit was 3.Ada is over.");
});

test("a question that nobody has announced shows the pitch, and whose turn it is", () => {
  const shown = (asked) => text(scenes.question(act({ asked }, { pitch: "Bid high." })).stage);
  assert.deepEqual([shown([0, 1]), shown([1])], ["Bid high.", "BBo's turnBid high."]);
});
