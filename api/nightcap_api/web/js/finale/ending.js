// The way into the finale and out of it.

import { call } from "../api/requests.js";
import { attempt } from "../app.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";

/** Whoever may pick the next game. @param {Session} session */
export const mayEnd = ({ view, isMember }) =>
  !(view.rematch || view.fork_of || view.imported) &&
  (view.hosting || (isMember && view.host_away && view.phase === "over"));

/** For every screen. Resolves to nothing if it is refused. @param {Session} session @param {boolean} on */
export const setFinale = ({ path }, on, slide = "") =>
  attempt(() => call(`${path}/finale`, { on, slide }));

/** @param {Session} session */
export const endButton = (session) =>
  mayEnd(session) && button("", () => setFinale(session, true), icon("away"), "End the evening");
