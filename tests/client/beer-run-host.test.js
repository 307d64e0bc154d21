import assert from "node:assert/strict";
import { test } from "node:test";
import { whyNotDealt } from "/games/beer_run/lobby/dealing.js";
import { FinishingOrder } from "/games/beer_run/minigames/finishing-order.js";
import { moves } from "/games/beer_run/play/host-tools.js";
import { partyDesk } from "/games/beer_run/play/party-desk.js";
import { tieNote } from "/games/beer_run/play/ties.js";
import { lobbySides } from "/web/js/stage/script/sides.js";
import { buttons, night, plain, players, press } from "./screens.js";

const HOMIE = { name: "Gus", homie: "normal" };
const FOUR = players("Ada", "Bo", "Cy", "Di");

test("the lobby says why a card cannot come up", () => {
  const options = { supplies: ["cups", "balls"], complex: false };
  const card = { piles: ["two-vs-two"], phone: [], supplies: ["cups", "balls"] };
  const social = { ...card, phone: ["Rules"], people_only: true };
  const three = FOUR.slice(0, 3);
  assert.equal(whyNotDealt(card, FOUR, options), "");
  assert.equal(whyNotDealt(card, [...FOUR, HOMIE], options), "");
  assert.equal(whyNotDealt(card, three, options), "Not with a Homie");
  assert.equal(whyNotDealt({ ...card, piles: ["one-vs-one"] }, three, options), "");
  assert.equal(whyNotDealt(card, FOUR, { supplies: ["cups"] }), "Needs balls");
  assert.equal(whyNotDealt(card, FOUR, { ...options, remote: true }), "Not in remote play");
  assert.equal(whyNotDealt({ ...card, complex: true }, FOUR, options), "Complex cards are off");
  assert.equal(whyNotDealt(card, FOUR, { piles: ["free-for-all"] }), "Not in the chosen piles");
  assert.equal(whyNotDealt(social, three, options, 3), "");
  assert.equal(whyNotDealt(social, three.slice(1), options, 3), "Needs 3 people");
  assert.equal(whyNotDealt(social, three, options), "Not with a Homie");
});

test("a name can be moved to any place, or into a tie, without touching the others", () => {
  const order = new FinishingOrder([[0], [1, 2], [3]]);
  order.tap(3);
  order.before = 0;
  order.tap(3);
  assert.deepEqual(order.groups, [[3], [0], [1, 2]]);
  assert.equal(order.latest, 3);
  order.tying = true;
  order.tap(4);
  order.tap(0);
  order.before = 0;
  order.tap(0);
  assert.deepEqual(order.groups, [
    [3, 0],
    [1, 2, 4],
  ]);
  assert.equal(order.placeOf(4), 3);
});

test("one tap moves a crowd on only from the host's own phone", () => {
  const sent = [];
  const desk = (changes) => {
    const table = { question: 7, minigame: { scene: {} } };
    const session = night({ options: { style: "fun" }, table, waiting: [1, 2], ...changes });
    return partyDesk({ ...session, send: (one) => sent.push(one) }, session.view);
  };
  assert.equal(buttons(desk({ yours: [0, 1], prompts: [{ seat: 1 }] })).size, 0);
  press(desk({}), "Move on without 2 missing");
  assert.deepEqual(sent, [{ type: "move_on", question: 7 }]);
});

test("a tie on the podium is told its reason", () => {
  const note = (scores, ...teams) => {
    const table = { scores, teams: teams.map((team, seat) => ({ seats: [seat], ...team })) };
    return plain(tieNote({ seats: FOUR, table }));
  };
  const full = (...teams) =>
    note(["beers", "coins"], ...teams, { place: 3, beers: 1 }, { place: 4 });
  assert.equal(
    full({ place: 2, beers: 2, coins: 7 }, { place: 1, beers: 2, coins: 12 }),
    "Bo and Ada are level on 2 beers, so coins decide: 12 to 7.",
  );
  assert.equal(
    full({ place: 1, beers: 2, coins: 7 }, { place: 1, beers: 2, coins: 7 }),
    "Ada and Bo are level on 2 beers and 7 coins, so they share the win.",
  );
  assert.equal(full({ place: 1, beers: 3 }, { place: 2, beers: 2 }), "");
  assert.equal(
    note(["points"], { place: 1, points: 9 }, { place: 2, points: 5 }, { place: 2, points: 5 }),
    "Bo and Cy are level on 5 points, so they share the place.",
  );
});

test("the host is offered to move a second partner to a team of Homies", () => {
  const teams = [[0, 4], [1], [2], [3]].map((seats) => ({ seats }));
  const view = (seats) => ({ seats, rules: "beer-run/3", table: { teams } });
  assert.deepEqual(moves(view([...FOUR, ...players("Ed")])), []);
  assert.deepEqual(moves(view([FOUR[0], FOUR[1], HOMIE, FOUR[3], ...players("Ed")])), [
    { seat: 4, to: 2, order: [0, 1, 4, 3, 2] },
  ]);
});

test("a lobby's teams leave out the Homies of a game for people", () => {
  const game = { reference: { people_only: true, teams: { pairs: [4], alone: [3, 4, 5] } } };
  const view = { seats: [FOUR[0], HOMIE, ...FOUR.slice(1)], options: {} };
  assert.deepEqual(lobbySides(view, game), {
    sides: [
      [0, 2],
      [3, 4],
    ],
    sittingOut: [1],
  });
});
