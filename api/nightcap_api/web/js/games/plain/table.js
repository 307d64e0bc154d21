// Any game's table, drawn from its JSON. docs/authors/screens.md lists the conventions.

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { card, dataTable, figure, humanized, unseen } from "../../ui/parts.js";
import { avatar, named, nameTag } from "../../ui/players.js";

const MOST_ROWS = 12;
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

/** The name that goes for one entry of a list. @param {string} name */
const entryOf = (name) => (name.endsWith("_seats") ? "seat" : "");

/** A seat is shown as its player, so the label follows. @param {string} name */
export const labelOf = (name) => humanized(name.replace(/(^|_)seat(s?)(?=_|$)/g, "$1player$2"));

/** A face and a name, if the value is a seat. @param {Player[]} players @param {string} name @param {unknown} seat */
export function playerTag(players, name, seat) {
  if (!namesASeat(name) || typeof seat !== "number" || !players[seat]) return undefined;
  return h("span.plain-player", null, avatar(players[seat]), nameTag("", players[seat]));
}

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
    ? value.map((one) => textOf(players, entryOf(name), one))
    : present(value).map(
        ([key, one]) => `${labelOf(key).toLowerCase()} ${textOf(players, key, one)}`,
      );
  return parts.join(", ") || "Empty";
}

/** @param {View} view @param {string} name @param {any} value @returns {Content} */
function drawn(view, name, value) {
  if (value === null || value === undefined) return null;
  if (isScalar(value))
    return playerTag(view.seats, name, value) ?? h("bdi", null, textOf(view.seats, name, value));
  const bySeat = entriesBySeat(view, name, value);
  if (bySeat) return seatTable(view, bySeat);
  if (isObject(value)) return facts(view, value);
  if (!value.length) return h("span.soft", null, "Empty");
  if (entryOf(name) && value.every(isScalar)) {
    const player = (/** @type {unknown} */ one) => h("li", null, drawn(view, "seat", one));
    return h("ul.plain-players", null, value.map(player));
  }
  if (value.every(isScalar)) {
    const tile = (/** @type {unknown} */ one) => h("li", null, drawn(view, "", one) ?? "–");
    return h("ul.plain-tiles", null, value.map(tile));
  }
  const rows = (/** @type {number} */ from, /** @type {number} */ to) =>
    rowsOf(view, value.slice(from, to), from);
  // A long list is most often a history, whose end matters. One with an entry for each player and
  // a few more is a round's result, all of which does.
  const cut = value.length > view.seats.length + MOST_ROWS ? value.length - MOST_ROWS : 0;
  return [
    cut > 0 &&
      h("details", null, h("summary.small.soft", null, `${cut} before these`), rows(0, cut)),
    rows(cut, value.length),
  ];
}

/** Each under its own `seat`, or else under its number. @param {View} view @param {any[]} items @param {number} before */
function rowsOf(view, items, before) {
  const heads = items.map((item) => playerTag(view.seats, "seat", item?.seat));
  if (!heads.every(Boolean))
    return grid(view, items, (at) => h("span.soft", null, before + at + 1));
  const rest = items.map((item) => ({ ...item, seat: null }));
  return grid(
    view,
    rest,
    (at) => heads[at],
    () => false,
  );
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

/** A row for each seat, if the value is meant so. @param {View} view @param {string} name @param {any} value @returns {any[] | undefined} */
function entriesBySeat(view, name, value) {
  if (isPerSeat(view, name, value)) return value;
  const [, what] = name.match(/^(.+)_by_seat$/) ?? [];
  if (!what || !Object.keys(value).every((key) => view.seats[Number(key)])) return undefined;
  return view.seats.map((_, seat) =>
    isObject(value[seat]) ? value[seat] : { [what]: value[seat] },
  );
}

/** @param {View} view @param {any[]} items */
const seatTable = (view, items) =>
  grid(
    view,
    items,
    (seat) =>
      h(
        "span.row",
        null,
        playerTag(view.seats, "seat", seat),
        view.waiting.includes(seat) && unseen(", to play"),
        view.winners?.includes(seat) && [icon("crown"), unseen(", won")],
      ),
    (seat) => view.waiting.includes(seat) && "awaited",
  );

/** Single values and small groups of them go on the chalkboard, and all else on cards. @param {View} view */
export function table(view) {
  const fields = present(view.table);
  const small = fields.filter(
    ([name, value]) =>
      isScalar(value) ||
      (isObject(value) &&
        Object.values(value).every(isScalar) &&
        !entriesBySeat(view, name, value)),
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
