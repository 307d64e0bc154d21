import assert from "node:assert/strict";
import { test } from "node:test";
import { champions, shortList } from "/web/js/pages/group/board.js";
import { inWords, matching } from "/web/js/pages/group/names.js";
import { entriesOf } from "/web/js/pages/group/packs.js";
import { championsTitle } from "/web/js/pages/group/room.js";
import { plain, text } from "./screens.js";

const DAY = 86_400_000;
const members = (...names) => names.map((name) => ({ id: name, name, face: "cat", colour: 0 }));
const ids = (all) => all.map(({ id }) => id);

test("names are found without their accents, and your own comes first", () => {
  const all = members("Zoë", "Bo 10", "Bo 2", "Chloe");
  assert.deepEqual(ids(matching(all, " OE")), ["Chloe", "Zoë"]);
  assert.deepEqual(ids(matching(all, "", all[0])), ["Zoë", "Bo 2", "Bo 10", "Chloe"]);
});

test("a long table shows its top ten, and your own row", () => {
  const all = members(...Array.from({ length: 60 }, (_, at) => `${at}`));
  assert.deepEqual(ids(shortList(all, all[41])), [...ids(all.slice(0, 10)), "41"]);
  assert.equal(shortList(all.slice(0, 12)).length, 12);
});

test("a champion is last week's only about a week later", () => {
  const titles = [1, 7, 30].map((days) => championsTitle(0, days * DAY));
  assert.deepEqual(titles, ["Reigning champion", "Last week's champion", "Reigning champion"]);
  assert.equal(plain(inWords(members("Ada", "Bo", "Cy"))), "Ada and 2 others");
});

test("only a season that is over has champions on the board", () => {
  const season = (name, ended_at, ...won) => ({ name, ended_at, champions: members(...won) });
  const seasons = [season("Now", null, "Cy"), season("Empty", 2), season("Spring", 1, "Ada", "Bo")];
  const shown = text(champions({ seasons, evenings: { evenings: [] } }, 8));
  assert.equal(shown, "ChampionsOf the seasonSpringAda and Bo");
});

test("a pack's preview has its cards as well as its questions", () => {
  const card = { title: "Stare", rules: ["Look.", "Wait."], complex: false };
  const pack = { name: "Ours", card: [card], question: [{ text: "Two?", answer: 2 }] };
  assert.deepEqual(entriesOf(pack), [
    { line: null, text: "Stare", answer: "", wrong: [], more: { rules: "Look. · Wait." } },
    { line: null, text: "Two?", answer: "2", wrong: [], more: {} },
  ]);
});
