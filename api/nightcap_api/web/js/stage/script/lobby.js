// A script's lobby: what the game is about, its house rules, its teams and the host's questions.

import { seatList, seatRow } from "../../dialogs/seats.js";
import { swapping } from "../../dialogs/swapping.js";
import { h } from "../../dom.js";
import { options as plainOptions } from "../../games/plain/options.js";
import { fieldsOf } from "../../games/plain/schema.js";
import { capital, numberSelect, select, toggle } from "../../ui/parts.js";
import { ownQuestions } from "./own-questions.js";
import { lobbySides } from "./sides.js";

const NOT_HOUSE_RULES = ["pack", "heard"];
const TIMERS = [null, 10, 15, 20, 30, 45, 60, 90];
const [MOST_LISTED, SHORT_LIST] = [50, 8];

/** @typedef {import("../../games/plain/schema.js").Field} Field */

/** @param {Field} field @returns {any[] | undefined} Its values, if a list can hold them. */
function listOf({ name, nullable, schema: { type, minimum, maximum, enum: all } }) {
  if (name === "timer") return TIMERS;
  if (type === "boolean") return [false, true];
  if (all) return nullable ? [null, ...all] : all;
  if (type !== "integer" || nullable || !(maximum - minimum < MOST_LISTED)) return undefined;
  return Array.from({ length: maximum - minimum + 1 }, (_, at) => minimum + at);
}

/** @param {Field} field @param {unknown} value */
function textOf({ name }, value) {
  if (name === "timer") return value ? `${value} seconds` : "None";
  if (name === "teams" && !value) return "To suit the table";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return capital(typeof value === "string" ? value.replaceAll("-", " ") : `${value ?? "none"}`);
}

/** @param {Session} session */
export function options(session) {
  const { view, game } = session;
  const all = fieldsOf(game.options_schema).filter(({ name }) => !NOT_HOUSE_RULES.includes(name));
  const listed = all
    .filter(listOf)
    .map((one) => (one.name === "timer" ? { ...one, label: "Timer" } : one));
  const others = plainOptions(
    session,
    all.filter((one) => !listOf(one)),
  );
  const set = (/** @type {object} */ options) => session.send({ type: "set_options", options });
  const { pack } = view.options;
  if (!view.hosting || view.phase !== "lobby") {
    const summary = listed.map((one) => `${one.label}: ${textOf(one, view.options[one.name])}`);
    if (pack) summary.push("With the host's own questions");
    return [h("p.small.soft", null, summary.join(" · ")), others];
  }

  /** @param {Field} field */
  function control(field) {
    const { name, label, schema } = field;
    const [value, values] = [session.view.options[name], listOf(field) ?? []];
    const change = (/** @type {unknown} */ to) => set({ [name]: to });
    const text = (/** @type {unknown} */ one) => textOf(field, one);
    if (schema.type === "boolean") return toggle(label, value, change);
    if (!schema.enum) return numberSelect(label, values, value, change, text);
    const choices = values.map((one) => [JSON.stringify(one), text(one)]);
    return select(label, choices, JSON.stringify(value), (one) => change(JSON.parse(one)));
  }

  const counter = listed.find(({ name }) => name === game.reference.question_counter);
  return [
    h("h2.label", null, "House rules"),
    h("div.house-rules", null, listed.map(control)),
    others,
    "pack" in view.options && ownQuestions(session, counter, control),
  ];
}

/** @param {Session} session */
export function seating(session) {
  const { view, game } = session;
  const { sides, sittingOut } = lobbySides(view, game);
  const players = sides.flat().length;
  const benched = sittingOut.length > 0 && h("p.small.soft", null, "Homies sit this game out.");
  if (sides.length < 2 || sides.length === players) return [seatList(session), benched];
  const swap = swapping(session);
  const badge = (/** @type {number} */ side) =>
    h(
      `span.team-badge.hue-${side % 8}`,
      { role: "img", "aria-label": `Team ${side + 1}` },
      side + 1,
    );
  if (players > SHORT_LIST) {
    const rows = sides.flatMap((seats, side) =>
      seats.map(
        (seat) =>
          seat < view.seats.length && seatRow(session, seat, [badge(side), swap.button(seat)]),
      ),
    );
    const props = { tabindex: 0, "aria-label": "Seats", style: `--seats: ${players}` };
    return [h("ol.throng.in-teams", props, rows), swap.hint];
  }
  const row = (/** @type {number} */ seat) =>
    seat < view.seats.length
      ? seatRow(session, seat, swap.button(seat))
      : h("li.seat-row.small.soft", null, "Free. At the start, a Homie fills in.");
  const boxes = sides.map((seats, side) =>
    h("li", null, badge(side), h("ol.grow", null, seats.map(row))),
  );
  const bench = sittingOut.map((seat) => seatRow(session, seat));
  return [
    h("ol.sides", { "aria-label": "Teams" }, boxes),
    benched && [h("ol.rows", null, bench), benched],
    swap.hint,
  ];
}
