// Any game's table, drawn from its JSON. docs/hosts/web.md lists the conventions.

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { card, dataTable, figure, humanized, unseen } from "../../ui/parts.js";
import { avatar, named, nameTag } from "../../ui/players.js";

const MOST_ROWS = 8;
const IDENTIFIER = /^[a-z]+(_[a-z0-9]+)+$/;

/** @param {unknown} value @returns {value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
const isScalar = (value) => typeof value !== "object" || value === null;

/** Whether a table is drawn for it, or for a part of it. @param {any} value @returns {boolean} */
const holdsRows = (value) =>
  Array.isArray(value)
    ? !value.every(isScalar)
    : isObject(value) && Object.values(value).some(holdsRows);

/** Whether its table needs the whole width of a TV. @param {any} value */
const isBroad = (value) =>
  Array.isArray(value) && value.some((one) => isObject(one) && present(one).length > 3);

/** @param {Record<string, any>} object */
const present = (object) => Object.entries(object).filter(([, value]) => value !== null);

/** @param {string} name */
export const namesASeat = (name) => /(^|_)seat$/.test(name);

/** A seat is shown as its player, so the label follows. @param {string} name */
export const labelOf = (name) => humanized(name.replace(/(^|_)seat$/, "$1player"));

/** An object's `type` says what it is, so it joins the label. @param {string} name @param {any} value @returns {[string, any]} */
function labelled(name, value) {
  if (!isObject(value) || typeof value.type !== "string") return [labelOf(name), value];
  const { type, ...fields } = value;
  return [`${labelOf(name)} · ${humanized(type).toLowerCase()}`, fields];
}

/** A value on one line. @param {Player[]} players @param {string} name @param {any} value @returns {string} */
export function textOf(players, name, value) {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string") return IDENTIFIER.test(value) ? humanized(value) : value;
  if (typeof value === "number") {
    return namesASeat(name) && players[value] ? named(players[value]) : figure(value, 3);
  }
  const parts = Array.isArray(value)
    ? value.map((one) => textOf(players, "", one))
    : present(value).map(
        ([key, one]) => `${labelOf(key).toLowerCase()} ${textOf(players, key, one)}`,
      );
  return parts.join(", ") || "Empty";
}

/** @param {View} view @param {string} name @param {any} value @returns {Content} */
function drawn(view, name, value) {
  if (value === null || value === undefined) return null;
  if (isScalar(value)) return h("bdi", null, textOf(view.seats, name, value));
  if (isObject(value)) return facts(view, value);
  if (isPerSeat(view, name, value)) return seatTable(view, value);
  if (!value.length) return h("span.soft", null, "Empty");
  if (value.every(isScalar)) {
    const tile = (/** @type {unknown} */ one) => h("li", null, drawn(view, "", one) ?? "–");
    return h("ul.plain-tiles", null, value.map(tile));
  }
  const rows = (/** @type {number} */ from, /** @type {number} */ to) =>
    grid(view, value.slice(from, to), (at) => h("span.soft", null, from + at + 1));
  // A long list is most often a history, whose end matters.
  const cut = Math.max(value.length - MOST_ROWS, 0);
  return [
    cut > 0 &&
      h("details", null, h("summary.small.soft", null, `${cut} before these`), rows(0, cut)),
    rows(cut, value.length),
  ];
}

/** An object's fields, each under its label. @param {View} view @param {Record<string, any>} object */
export function facts(view, object) {
  const fact = (/** @type {[string, any]} */ [name, whole]) => {
    const [label, value] = labelled(name, whole);
    const parts = [h("dt", null, label), h("dd", null, drawn(view, name, value))];
    return h(
      "div",
      {
        class:
          !isScalar(value) &&
          `nested ${isObject(value) ? "group" : ""} ${holdsRows(value) ? "rows-within" : ""}`,
      },
      parts,
    );
  };
  return h("dl.plain-facts", null, present(object).map(fact));
}

/** One row an item. @param {View} view @param {any[]} items @param {(at: number) => Content} heading @param {(at: number) => string | false} marks Its row's class. */
function grid(view, items, heading, marks = () => "numbered") {
  const records = items.map((item) => (isObject(item) ? item : { value: item }));
  // A column is left out if it is empty, or holds the same `type` all the way down.
  const saysNothing = (/** @type {string} */ name) =>
    records.every(
      (one) =>
        (one[name] ?? null) === (name === "type" && items.length > 1 ? records[0].type : null),
    );
  const names = [...new Set(records.flatMap(Object.keys))].filter((name) => !saysNothing(name));
  const rows = records.map((record, at) =>
    h(
      "tr",
      { class: marks(at) },
      h("th", { scope: "row" }, heading(at)),
      names.map((name) => h("td", null, drawn(view, name, record[name]))),
    ),
  );
  const heads = names.map((name) => (items.some(isObject) ? labelOf(name) : unseen("Value")));
  return h("div.plain-grid", { tabindex: 0 }, dataTable("", heads, rows));
}

/** @param {View} view @param {string} name @param {unknown} value */
const isPerSeat = (view, name, value) =>
  name === "seats" && Array.isArray(value) && value.length === view.seats.length;

/** @param {View} view @param {any[]} items */
const seatTable = (view, items) =>
  grid(
    view,
    items,
    (seat) =>
      h(
        "span.row",
        null,
        avatar(view.seats[seat], seat),
        nameTag("", view.seats[seat]),
        view.waiting.includes(seat) && unseen(", to play"),
        view.winners?.includes(seat) && [icon("crown"), unseen(", won")],
      ),
    (seat) => view.waiting.includes(seat) && "awaited",
  );

/** Single values and small groups of them go on the chalkboard, and all else on cards. @param {View} view */
export function table(view) {
  const fields = present(view.table);
  const small = fields.filter(
    ([, value]) => isScalar(value) || (isObject(value) && Object.values(value).every(isScalar)),
  );
  const perSeat = fields.find(([name, value]) => isPerSeat(view, name, value));
  const rest = fields.filter((field) => field !== perSeat && !small.includes(field));
  return [
    small.length > 0 && h("section.chalkboard", null, facts(view, Object.fromEntries(small))),
    h(
      "section.card.plain-seats",
      { "aria-label": "Players" },
      seatTable(view, perSeat?.[1] ?? view.seats.map(() => ({}))),
    ),
    rest.map(([name, whole]) => {
      const [label, value] = labelled(name, whole);
      return card(isBroad(value) ? ".broad" : "", label, drawn(view, name, value));
    }),
  ];
}
