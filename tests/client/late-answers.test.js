// Pages whose answers come late, or never.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Refused } from "/web/js/api/requests.js";
import { forgetGroup, knownGroup } from "/web/js/lib/groups.js";
import { Club } from "/web/js/pages/group/club.js";
import { groupCard, tvPlaque } from "/web/js/pages/group/room.js";
import { whenLoaded } from "/web/js/pages/replay/loading.js";
import { Weighings } from "/web/js/pages/replay/weighing.js";
import { buttons, night, settled, text } from "./screens.js";

globalThis.document = Object.assign(new EventTarget(), {
  createElement: () => ({}),
  head: { append: (link) => link.onload() },
});

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "setInterval"] }));
afterEach(() => mock.reset());

const serving = (answer) =>
  mock.method(globalThis, "fetch", async (path) => Response.json(answer(path))).mock;

async function after(ms) {
  mock.timers.tick(ms);
  await settled();
}

test("a lost connection is not a missing review, and can be tried again", async () => {
  const errors = [new Error("No connection."), new Refused("not_played", "Nobody has moved.")];
  const [lost, refused] = errors.map((one) => whenLoaded("review", "n", Promise.reject(one)));
  await settled();
  assert.match(text(lost()), /^This page could not be loadedNo connection/);
  assert.ok(buttons(lost()).has("Try again"));
  assert.match(text(refused()), /^There is no review hereNobody has moved/);
});

test("what a Homie weighed is asked for only while its step is up, and anew on each page", async () => {
  let name = "Ada";
  const server = serving(() => ({ name: "Gus", says: `It feared ${name}.`, options: [] }));
  const [first, second] = [new Weighings(), new Weighings()];
  first.card("n", 4);
  first.card(false, 5);
  await after(1000);
  assert.equal(server.callCount(), 0);
  first.card("n", 4);
  await after(1000);
  assert.match(text(first.card("n", 4)), /feared Ada/);
  first.card("n", 6);
  first.close();
  name = "someone";
  second.card("n", 4);
  await after(1000);
  assert.match(text(second.card("n", 4)), /feared someone/);
  assert.equal(server.callCount(), 2);
});

test("a group that is forgotten stays so, though its page was being refreshed", async () => {
  serving(() => ({ code: "ABCDEFGH", name: "Thursdays", games: [], broken: [] }));
  const club = new Club("ABCDEFGH");
  await settled();
  assert.equal(knownGroup("ABCDEFGH").name, "Thursdays");
  club.load();
  forgetGroup("ABCDEFGH");
  club.close();
  await settled();
  assert.equal(knownGroup("ABCDEFGH"), undefined);
});

test("a room offers to become a group only once it is known to have none", async () => {
  serving(() => ({ group: null }));
  const session = night({ phase: "lobby" });
  assert.equal(text(groupCard(session)), "");
  await settled();
  assert.equal(text(groupCard(session)), "Make this a group");
});

test("a lobby's TV lets go of a champion who has been erased", async () => {
  let members = [{ id: "1", name: "Ada" }];
  serving(() => ({ group: { name: "Ours", last_champion: { members, points: 3, began_at: 0 } } }));
  const tv = { ...night({ phase: "lobby" }), screen: "tv" };
  tvPlaque(tv);
  await settled();
  assert.match(text(tvPlaque(tv)), /Ada/);
  members = [];
  await after(30_000);
  assert.equal(text(tvPlaque(tv)), "Ours");
});
