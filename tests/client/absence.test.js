import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setStored } from "/web/js/lib/storage.js";
import { noteRoles, resumeRoles } from "/web/js/pages/night/absence.js";
import { banner } from "/web/js/pages/night/banner.js";
import { buttons, night, press, text } from "./screens.js";

beforeEach(() => ["autopilot", "hosted", "replaced"].map((key) => setStored(key, "")));

function seen(changes) {
  const none = { claims: [], veiled: [], on_autopilot: [], absent_host: null, host: 0 };
  const session = night({ ...none, evening_code: "BCDFGH", ...changes });
  const sent = [];
  return Object.assign(session, { online: true, sent, send: async (one) => sent.push(one) });
}

/** As a phone that is opened again. */
function returned(changes) {
  const session = seen(changes);
  resumeRoles(session);
  noteRoles(session);
  return session;
}

test("everyone sees the call, and the host's one tap answers for all of a device's seats", async () => {
  const calling = { waiting: [1, 2], goes_on_at: Date.now() + 7900 };
  assert.equal(buttons(banner(seen({ ...calling, hosting: false }), true)).size, 0);
  const host = seen(calling);
  assert.match(text(banner(host, true)), /^Bo and Cy are out of reach\. Going on in \d/);
  await press(banner(host, true), "Autopilot");
  assert.deepEqual(
    host.sent,
    [1, 2].map((seat) => ({ type: "autopilot", seat })),
  );
});

test("an autopilot that came on in one's absence ends by itself, and one that was seen stays", () => {
  const off = [{ type: "set_autopilot", seat: 0, on: false }];
  noteRoles(seen());
  assert.deepEqual(returned({ on_autopilot: [0] }).sent, off);
  noteRoles(seen({ on_autopilot: [0] }));
  const stepsOut = returned({ on_autopilot: [0] });
  assert.deepEqual(stepsOut.sent, []);
  press(banner(stepsOut, true), "I'm back");
  assert.deepEqual(stepsOut.sent, off);
});

test("a second host who was replaced is told, once, and one who handed over is not", () => {
  const [asHost, replaced] = [1, 2].map((host) => ({
    ...{ yours: [1], absent_host: 0, host, hosting: host === 1 },
  }));
  noteRoles(seen(asHost));
  const told = banner(returned(replaced), true);
  assert.equal(text(told), "Cy became the host while you were gone.");
  press(told, "Leave it so");
  assert.equal(text(banner(returned(replaced), true)), "");
  noteRoles(seen(asHost));
  noteRoles(seen(replaced));
  assert.equal(text(banner(returned(replaced), true)), "");
});
