// Which group a room belongs to.

import { call } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { rememberGroup } from "../../lib/groups.js";
import { loadStylesheet } from "../../lib/stylesheet.js";

// The server doesn't announce that a room has become a group's, so screens ask now and then.
const AGAIN_MS = { tv: 4000, phone: 15_000 };
// Its members can be renamed or erased while their names are on the screen.
const KNOWN_AGAIN_MS = 30_000;
const MOST_TIMES = { tv: 900, phone: 40 };

/** @typedef {{state: string, times: number, group?: RoomGroup | null, shown?: boolean, timer?: number}} Asked */
/** @type {WeakMap<Session, Asked>} */
const asked = new WeakMap();

export const groupStyles = () => loadStylesheet("/web/css/group-parts.css");

/** Null if the room has none, and undefined until that is known. @param {Session} session */
export function groupOf(session) {
  const { phase, locked, hosting, fork_of, imported } = session.view;
  if (fork_of || imported) return null;
  const state = [phase, locked, hosting, session.isMember].join();
  if (asked.get(session)?.state !== state) {
    asked.set(session, { state, times: 0, group: asked.get(session)?.group });
    askForGroup(session);
  }
  const now = /** @type {Asked} */ (asked.get(session));
  now.shown = true;
  return now.group;
}

/** @param {Session} session */
export async function askForGroup(session) {
  const { screen, path } = session;
  const now = asked.get(session);
  if (!now) return;
  try {
    const { group } = await call(`${path}/group`, undefined, { anonymous: screen === "tv" });
    if (group) await groupStyles();
    if (group?.code && (screen === "tv" || session.isMember)) rememberGroup(group);
    now.group = group;
  } catch {
    // The room does without, and its banner says if the connection is down.
  }
  clearTimeout(now.timer);
  now.shown = false;
  redraw();
  if (++now.times > MOST_TIMES[screen]) return;
  const again = () => now.shown && asked.get(session) === now && askForGroup(session);
  now.timer = setTimeout(again, now.group ? KNOWN_AGAIN_MS : AGAIN_MS[screen]);
}
