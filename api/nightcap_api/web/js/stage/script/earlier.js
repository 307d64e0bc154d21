// What has happened, for whoever wants to look back.

import { openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { button } from "../../ui/parts.js";
import { spoken } from "../cast.js";
import { baize } from "../show/felt.js";
import { newsList, settled } from "../show/question.js";
import { lastStep } from "./news.js";

const LAST_LINES = 6;

/** Opens all the news. A TV has nobody to press it. @param {Session} session */
export function earlier(session) {
  const lines = () => [...session.view.table.scene.news].reverse();
  const item = (/** @type {Line} */ line) => h("li", null, spoken(session.view, line));
  const open = () =>
    openDialog("What happened, latest first", () => h("ol.rows.recalled", null, lines().map(item)));
  const isWanted = session.screen !== "tv" && lines().length > 0;
  return isWanted && button(".quiet.slim.earlier", open, "Earlier");
}

/** The last step, beside the podium on a phone. @param {Session} session @param {Cast} cast */
export function howItEnded(session, cast) {
  const { pictures, lines } = lastStep(session.view.table);
  if (!pictures.length && !lines.length) return earlier(session);
  return h(
    "div.contest.ended",
    null,
    baize(
      false,
      h("h2.label", null, "How it ended"),
      settled(cast, pictures),
      newsList(cast, lines.slice(-LAST_LINES)),
      earlier(session),
    ),
  );
}
