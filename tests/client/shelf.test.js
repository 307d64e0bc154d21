import assert from "node:assert/strict";
import { test } from "node:test";
import { readInvitation, withoutPunctuation } from "/web/js/lib/invitations.js";
import { factsOf } from "/web/js/shelf/box.js";
import { shelf } from "/web/js/shelf/shelf.js";
import { arranged, surprise } from "/web/js/shelf/suiting.js";
import { buttons, text } from "./screens.js";

const game = (id, min_seats, max_seats, listing = {}, people_only = false) => ({
  ...{ id, title: id, pitch: ".", min_seats, max_seats, listing, people_only },
});
const GAMES = [
  game("Paper", 2, 8, { one_device: true }),
  game("Teams", 4, 8, { group: "Long" }),
  ...[..."ABCD"].map((id) => game(id, 2, 8, { group: "Short" })),
  game("Trade", 2, 8, { best: [1, 4], group: "Long" }),
  game("Duel", 2, 2, { best: [2, 2] }),
  game("Gossip", 3, 8, { best: [3, 8] }, true),
  game("Quiz", 2, 99, { best: [9, 99], minutes: 5 }),
];
const ids = (games) => games.map(({ id }) => id).join(" ");

test("what suits the people who are here comes first", () => {
  const picks = (company) => ids(arranged(GAMES, company).picks);
  assert.equal(picks({ people: 1 }), "Trade Teams A B C D");
  assert.equal(picks({ people: 2 }), "Trade Duel A B C D");
  assert.equal(picks({ people: 4 }), "Gossip Trade Teams A B C");
  assert.equal(picks({ people: 4, played: ["Gossip", "A"] }), "Trade Teams B C D Quiz");
  assert.equal(picks({ people: 30 }), "Quiz");
});

test("every game is on the shelf once, whoever is here", () => {
  for (const people of [undefined, 1, 2, 3, 9, 100]) {
    const { picks, groups, unfit } = arranged(GAMES, { people });
    const all = [...picks, ...groups.flatMap(({ games }) => games), ...unfit];
    assert.deepEqual(all.map(({ id }) => id).sort(), GAMES.map(({ id }) => id).sort());
  }
});

test("a game that can't be played says why, and only one that more people would mend is taken", () => {
  const tap = (id, company) => {
    let taken = false;
    const tiles = buttons(shelf(GAMES, { company, choose: () => (taken = true) }));
    const tile = [...tiles.values()].find(({ props }) => props.key === id);
    tile.props.onclick();
    return [text(tile.children.find((one) => one.props?.class === "why-not")), taken];
  };
  assert.deepEqual(tap("Duel", { people: 3 }), ["For 2 at most", false]);
  assert.deepEqual(tap("Paper", { people: 3, devices: 2 }), ["For one device", false]);
  assert.deepEqual(tap("Gossip", { people: 1 }), ["Needs 2 more people", true]);
  assert.deepEqual(tap("Gossip", { people: 3 }), ["", true]);
});

test("a surprise fits, needs no Homie, and is new tonight while any is", (t) => {
  const random = t.mock.method(Math, "random");
  const possible = (...given) => {
    const drawn = Array.from({ length: 20 }, (_, at) => {
      random.mock.mockImplementation(() => at / 20);
      return surprise(GAMES, ...given);
    });
    return ids([...new Set(drawn)]);
  };
  assert.equal(possible({ people: 3, played: ["A", "B"] }, "C"), "D Trade Gossip Quiz");
  assert.equal(possible({ people: 20, played: ["Quiz"] }), "Quiz");
});

test("a tile counts people, since Homies take the other seats", () => {
  const said = GAMES.slice(-2).map((one) => text(factsOf(one)));
  assert.deepEqual(said, ["3–8 players ", "1–99 players 5 min"]);
});

const night = "0123456789abcdef".repeat(2);
const LINK = `http://192.168.1.5:8000/n/${night}`;

test("a pasted link does for a code, also inside a sentence", () => {
  for (const typed of [LINK, `${LINK}.`, `Come (${LINK}/tv)!`, LINK.toUpperCase()])
    assert.deepEqual(readInvitation(typed), { night, pass: "" });
  assert.deepEqual(readInvitation(`${LINK}#pass=BCDFG.`), { night, pass: "#pass=BCDFG" });
  assert.deepEqual(readInvitation(" bcd-fgh. "), { letters: "bcdfgh" });
  const [group, key] = ["BCDFGHJK", "LMNP"];
  assert.deepEqual(readInvitation(`See http://x/g/${group}/tv.`), { group, key: "" });
  assert.deepEqual(readInvitation(`http://x/g/${group}#key=${key}\n\nIf`), { group, key });
  assert.deepEqual(readInvitation("Mine: http://x/#history=QRST."), { history: "QRST" });
});

test("a link opens with the sentence's punctuation on its end", () => {
  for (const link of [LINK, `${LINK}/tv`, `${LINK}#pass=BCDFG`, `${LINK}/replay?step=3`])
    for (const end of ["", ".", ").", ",", "!", '"', "”", "。", "…"])
      assert.equal(withoutPunctuation(new URL(link + end).href), link);
});
