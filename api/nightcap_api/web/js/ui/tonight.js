// Tonight's standings, over all the evening's finished nights.

import { call } from "../api/requests.js";
import { redraw } from "../app.js";
import { h } from "../dom.js";
import { card, counted, unseen } from "./parts.js";
import { avatar, named, nameTag, toldApart } from "./players.js";

const MOST_ROWS = 8;

/** @type {WeakMap<Session, {phase: string, evening?: Evening}>} */
const asked = new WeakMap();

/** @param {Session} session */
function eveningOf(session) {
  const { phase, rematch_of } = session.view;
  if (rematch_of && asked.get(session)?.phase !== phase) {
    asked.set(session, { phase });
    call(`${session.path}/evening?tonight=true`, undefined, { anonymous: true }).then(
      (evening) => asked.set(session, { phase, evening }) && redraw(),
      () => asked.delete(session),
    );
  }
  return asked.get(session)?.evening;
}

/** Null until an earlier night of this evening has had a winner. @param {Session} session */
function soFar(session) {
  const { nights = [], standings = [] } = eveningOf(session) ?? {};
  const played = nights.filter(({ winners }) => winners?.length);
  if (!played.some(({ night }) => night !== session.view.night)) return null;
  return { title: `Tonight, after ${counted(played.length, "game")}`, standings };
}

/** In an earlier night of this evening. @param {Session} session */
export const hasHadAWinner = (session) => soFar(session) !== null;

/** For a screen that lists the players already. @param {Session} session */
export function leaderLine(session) {
  const { title, standings = [] } = soFar(session) ?? {};
  const leaders = standings.filter(({ place, points }) => place === 1 && points > 0);
  if (!leaders.length) return title && h("span.leader-line", null, title);
  const who =
    leaders.length > 1 ? `${leaders.length} share the lead` : `${named(leaders[0])} leads`;
  return h(
    "span.leader-line",
    null,
    `${title}, ${who} with ${counted(leaders[0].points, "point")}`,
  );
}

/** @param {Session} session */
export function tonight(session) {
  const { view } = session;
  const { title, standings = [] } = soFar(session) ?? {};
  if (!title) return null;
  const rows = toldApart(standings).flatMap((one, rank) => {
    // In a lobby, seats may have moved since the standings were fetched.
    const seat = one.seat === null ? -1 : view.seats.findIndex(({ name }) => name === one.name);
    const yours = view.yours.includes(seat);
    if (rank >= MOST_ROWS && !yours) return [];
    return h(
      "li.seat-row",
      { class: yours && "yours" },
      h("span.rank.soft", null, one.place),
      avatar(one),
      nameTag(".grow", one),
      one.wins > 0 && h("span.small.soft", null, counted(one.wins, "win")),
      h("strong", null, one.points, unseen(one.points === 1 ? " point" : " points")),
    );
  });
  return card(
    ".tonight",
    title,
    h("ol", null, rows),
    h("p.small.soft", null, "3, 2 and 1 points for the best people, and none for the last."),
  );
}
