// How a script is won: in its lobby, at its start, and in full.

import { openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { exampleOf } from "../../teaching/example.js";
import { lessonOf } from "../../teaching/lessons.js";
import { lineUpOf, sidesOf } from "./sides.js";

const USUAL_TABLE = 3;

/** @param {string[]} rules */
const steps = (rules) =>
  rules.length > 0 &&
  h(
    "ol.plain-rules",
    null,
    rules.map((rule) => h("li", null, rule)),
  );

/** @param {ScriptGame} game */
export function howItWorks({ pitch, reference: { rules, crowd_rules, crowd_from } }) {
  openDialog("How it works", () => [
    h("p.soft", null, pitch),
    steps(rules),
    crowd_rules.length > 0 && h("h3", null, `With ${crowd_from} or more players`),
    steps(crowd_rules),
  ]);
}

/** The table as it is, or in a lobby as it would be. @param {Session} session */
function formOf({ view, game }) {
  if (view.table) return view.table;
  const { teams, crowd_from, people_only } = /** @type {ScriptGame} */ (game).reference;
  const seated = view.seats.filter(({ homie }) => !(homie && people_only)).length;
  const here = seated > 1 ? seated : USUAL_TABLE;
  const players = Math.min(Math.max(here, game.min_seats), game.max_seats);
  const sides = sidesOf(view.options.teams ?? lineUpOf(teams, players), players);
  return { sides, crowd: players >= (crowd_from ?? Infinity) };
}

/** @param {Session} session @returns {OpeningSlide[]} */
export function opening(session) {
  const { view, game } = session;
  const { sides, crowd } = formOf(session);
  const lesson = lessonOf(view.rules, { sides, crowd });
  const scene = () => lesson?.example && exampleOf(lesson.example, view, Boolean(view.table));
  return [{ text: lesson ? lesson.sentence || game.pitch : "", scene, fills: true }];
}

/** @param {Session} session */
export function about(session) {
  const [{ text, scene }] = opening(session);
  return h(
    "section.card.about.taught",
    { "aria-label": "The game" },
    h("p.how-to-win", null, text),
    scene?.(0),
  );
}
