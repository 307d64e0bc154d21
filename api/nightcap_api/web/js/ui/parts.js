// Small pieces that several pages use.

import { Refused } from "../api/requests.js";
import { closeDialog, go, notify, openDialog, redraw } from "../app.js";
import { h } from "../dom.js";
import { icon } from "./icons.js";
import { named } from "./players.js";

// The server takes 64 characters, and a browser counts some of them twice.
const MAX_NAME = 128;
const MOST_NAMES = 4;
const MOST_PASTED = 1000;

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** A name from JSON, such as `dice_left`, as words. @param {string} name */
export const humanized = (name) => capital(name.replaceAll("_", " "));

/** @param {number} number @param {number} decimals At most. */
export const figure = (number, decimals) => `${Number(number.toFixed(decimals))}`.replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {View} view */
export const awaitedNames = ({ waiting, seats }) =>
  waiting.length > MOST_NAMES
    ? `${waiting.length} players`
    : listed(waiting.map((seat) => named(seats[seat])));

/** @param {Content[]} content */
export const unseen = (...content) => h("span.unseen", null, content);

/** @param {string} name Classes, as for `h`. @param {string} href @param {Content[]} content */
export function link(name, href, ...content) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  };
  return h(`a${name}`, { href, onclick }, content);
}

/** @param {string} name @param {() => unknown} onclick @param {Content[]} content */
export const button = (name, onclick, ...content) =>
  h(`button${name}`, { type: "button", onclick }, content);

/** @param {import("./icons.js").IconName} name @param {string} label @param {() => unknown} onclick @param {object} [props] */
export const iconButton = (name, label, onclick, props) =>
  h(
    "button.round",
    { type: "button", "aria-label": label, title: label, onclick, ...props },
    icon(name),
  );

/** For a control that is meant to be tapped again and again. */
export const REPEATS = { "data-repeats": true };

/** @param {string} name @param {() => unknown} submit @param {Content[]} content */
export function form(name, submit, ...content) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${name}`, { onsubmit, novalidate: true }, content);
}

/** A listener that passes a control's new state on. @param {(state: any) => unknown} change */
const changed =
  (change, property = "value") =>
  (/** @type {any} */ event) => {
    change(event.target[property]);
    redraw();
  };

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {Record<string, any>} [props] With `rows`, it takes several lines.
 */
export function field(label, value, change, props) {
  const plain = !props?.rows && { autocomplete: "off", spellcheck: "false", maxlength: MAX_NAME };
  const all = { ...plain, dir: "auto", value, oninput: changed(change), ...props };
  return h(
    "label.field",
    { class: !plain && "lines" },
    label,
    h(plain ? "input" : "textarea", all),
  );
}

/** For a code's letters, or a pasted link. @param {string} label @param {string} value @param {(value: string) => void} change */
export const codeField = (label, value, change) =>
  field(label, value, change, {
    class: "code",
    autocapitalize: "characters",
    maxlength: MOST_PASTED,
  });

/**
 * @param {string} label
 * @param {string[][]} choices Each is a value and its text.
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function select(label, choices, value, change) {
  const options = choices.map(([one, text]) => h("option", { value: one }, text));
  return h("label.field", null, label, h("select", { value, onchange: changed(change) }, options));
}

/**
 * A list of the usual numbers, and the present one.
 * @param {string} label @param {(number | null)[]} usual @param {number | null} value
 * @param {(value: number | null) => void} change @param {(value: number | null) => string} [text]
 */
export function numberSelect(label, usual, value, change, text = String) {
  const all = [...new Set([...usual, value])].sort((a, b) => (a ?? 0) - (b ?? 0));
  const choices = all.map((one) => [`${one}`, text(one)]);
  return select(label, choices, `${value}`, (one) => change(JSON.parse(one)));
}

/** @param {string} label @param {Player[]} seats @param {number} seat @param {(seat: number) => void} change */
export function seatSelect(label, seats, seat, change) {
  const choices = seats.map(({ name }, number) => [`${number}`, name]);
  return select(label, choices, `${seat}`, (number) => change(Number(number)));
}

/** @param {string} label @param {(file: File) => Promise<unknown>} open */
export function filePicker(label, open) {
  const onchange = async (/** @type {any} */ { target }) => {
    if (target.files[0]) await open(target.files[0]);
    target.value = "";
    redraw();
  };
  return h("label.drop", null, icon("file"), label, h("input", { type: "file", onchange }));
}

/**
 * A row of radio buttons.
 * @param {string} label
 * @param {Content[][]} choices Each is a value and its text.
 * @param {string} value
 * @param {(value: string) => unknown} change
 */
export function segments(label, choices, value, change) {
  const radios = choices.map(([one, text]) => {
    const radio = { type: "radio", name: label, checked: one === value };
    const input = h("input", { ...radio, onchange: changed(() => change(`${one}`)) });
    return h("label", { class: one === value && "on" }, input, text);
  });
  return h("fieldset.segments", null, h("legend.unseen", null, label), radios);
}

/** @param {Content} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function toggle(label, checked, change) {
  const onchange = changed(change, "checked");
  return h("label.toggle", null, h("input", { type: "checkbox", checked, onchange }), label);
}

/** @param {string} name Classes, as for `h`. @param {Content} title @param {Content[]} content */
export const card = (name, title, ...content) =>
  h(`section.card${name}`, null, h("h2.label", null, title), content);

/** @param {string} name @param {Content[]} heads Over all columns but the first. @param {Content} rows */
export function dataTable(name, heads, rows) {
  const cells = heads.map((head) => h("th", { scope: "col" }, head));
  const head = h("thead", null, h("tr", null, h("td"), cells));
  return h(`table${name}`, null, head, h("tbody", null, rows));
}

/** @param {string} name Classes, as for `h`. @param {Content} middle @param {Content[]} right */
export const topBar = (name, middle, ...right) =>
  h(
    `header.top${name}`,
    null,
    link(".home", "/", h("img", { src: "/web/icon.svg", alt: "Nightcap's home page" })),
    middle,
    h("div.row", null, right),
  );

/** A page with one thing to say. @param {string} heading @param {Content[]} content */
export const message = (heading, ...content) =>
  h(
    "main.narrow.centred",
    { key: "message" },
    h("img.mark", { src: "/web/icon.svg", alt: "" }),
    h("h1", null, heading),
    content,
  );

/** @param {string} heading @param {string} why */
export const errorPage = (heading, why) =>
  message(heading, h("p.soft", null, why), link(".button.primary", "/", "Back to the bar"));

/** A lost connection does not mean that a thing is not there. @param {string} heading For a refusal. @param {Error} error */
export function failurePage(heading, error) {
  if (error instanceof Refused) return errorPage(heading, error.message);
  const again = () => go(location.pathname + location.search, { replace: true });
  return message(
    "This page could not be loaded",
    h("p.soft", null, error.message),
    button(".primary", again, "Try again"),
    link(".button.quiet", "/", "Back to the bar"),
  );
}

/** @param {string} question @param {string} why @param {string} yes @param {() => unknown} act */
export function confirm(question, why, yes, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  openDialog(question, () => [
    h("p", null, why),
    h("div.pair", null, button("", closeDialog, "Cancel"), button(".primary", agree, yes)),
  ]);
}

/** Plain http:// has no clipboard API. @param {string} text */
export function copy(text) {
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  holder.className = "unseen";
  (document.querySelector("dialog") ?? document.body).append(holder);
  holder.select();
  notify(document.execCommand("copy") ? "Link copied." : `Copy this link: ${text}`);
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
