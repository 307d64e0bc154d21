// The frame around every page: the address bar, redrawing, one dialog and the notices.

import { draw, h } from "./dom.js";
import { icon } from "./ui/icons.js";

const NOTICE_MS = 6000;
const PATIENCE_MS = 2000;
const WAITING = "Waiting for the server…";

/** @type {(url: URL) => Page} */
let route;
/** @type {Page | undefined} */
let page;
/** @type {{title: string, body: () => Content, look?: string, closed?: () => unknown, opener: Element | null} | null} */
let dialog = null;
const notices = { alert: { text: "", timer: 0 }, status: { text: "", timer: 0 } };
// A dialog has an entry in the browser's history, so that Back closes it.
let onDialogsEntry = false;
let shownPath = "";
let visits = 0;
let drawing = false;
let slowAttempts = 0;
// A page whose code is still loading has nothing to give the focus to.
let owesFocus = false;

/** @param {(url: URL) => Page} routes */
export function start(routes) {
  route = routes;
  addEventListener("popstate", wentBack);
  for (const type of ["click", "submit"]) document.addEventListener(type, triesAgain, true);
  show();
}

/** An alert is about the last try. If the next one fails too, it says so itself. @param {Event} event */
function triesAgain({ type, target }) {
  const acts = type === "submit" || (target instanceof Element && target.closest("button"));
  if (acts && notices.alert.text) notify("");
}

function wentBack() {
  if (!onDialogsEntry || location.pathname !== shownPath) return show();
  onDialogsEntry = false;
  if (dialog) closeDialog();
  else history.back();
}

/** @param {string} path */
export function go(path, { replace = false } = {}) {
  history[replace || onDialogsEntry ? "replaceState" : "pushState"](null, "", path);
  show();
}

function show() {
  page?.close?.();
  dialog = null;
  visits += 1;
  page = route(new URL(location.href));
  [onDialogsEntry, shownPath] = [false, location.pathname];
  scrollTo(0, 0);
  redraw();
}

export function redraw() {
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    drawing = false;
    if (!page) return;
    const hadFocus = owesFocus || document.activeElement !== document.body;
    const texts = {
      alert: notices.alert.text,
      status: slowAttempts ? WAITING : notices.status.text,
    };
    const noticeView = h(
      "div.notices",
      { class: shownPath.endsWith("/tv") && "from-afar" },
      Object.entries(texts).map(([role, text]) =>
        h("div", { role }, text && h(`p.notice.${role}`, null, text)),
      ),
    );
    draw(/** @type {Element} */ (document.getElementById("app")), [
      h("div.page", { key: visits }, page.render()),
      // An open dialog covers the page, and so must hold the notice itself.
      dialog ? dialogView(dialog, noticeView) : noticeView,
    ]);
    document.title = page.title();
    owesFocus = hadFocus && document.activeElement === document.body && !refocus();
  });
}

/** The control in use is gone, and a keyboard would have to start again from the top. */
function refocus() {
  const scope = document.querySelector("dialog") ?? document.getElementById("app");
  const next = scope?.querySelector("[data-focus]") ?? scope?.querySelector("h1, h2");
  if (!(next instanceof HTMLElement)) return false;
  if (next.tabIndex < 0) next.tabIndex = -1;
  next.focus({ preventScroll: true });
  return true;
}

/** An alert is about what the user did, and a status about others. @param {string} text @param {keyof typeof notices} role */
export function notify(text, role = "alert") {
  clearTimeout(notices[role].timer);
  notices[role] = { text, timer: text ? setTimeout(() => notify("", role), NOTICE_MS) : 0 };
  redraw();
}

/**
 * Runs something that the server may refuse, and says why if it does, or that it takes long.
 * @template T
 * @param {() => Promise<T>} action
 */
export async function attempt(action) {
  let slow = false;
  const timer = setTimeout(() => {
    [slow, slowAttempts] = [true, slowAttempts + 1];
    redraw();
  }, PATIENCE_MS);
  try {
    return await action();
  } catch (error) {
    notify(error instanceof Error ? error.message : String(error));
    return undefined;
  } finally {
    clearTimeout(timer);
    if (slow) slowAttempts -= 1;
    redraw();
  }
}

/** @param {string} title @param {() => Content} body @param {string} [look] A class. */
export function openDialog(title, body, look) {
  if (!onDialogsEntry) history.pushState(null, "", location.href);
  onDialogsEntry = true;
  dialog = { title, body, look, opener: dialog?.opener ?? document.activeElement };
  redraw();
}

/** Calls `closed` however the open dialog is closed, unless another takes its place. @param {() => unknown} closed */
export function whenClosed(closed) {
  if (dialog) dialog.closed = closed;
}

/** @param {string} title */
export const isOpen = (title) => dialog?.title === title;

export function closeDialog() {
  const { opener, closed } = dialog ?? {};
  dialog = null;
  closed?.();
  document.querySelector("dialog")?.close();
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  redraw();
}

/** @param {{title: string, body: () => Content, look?: string}} shown @param {Content} noticeView */
function dialogView({ title, body, look }, noticeView) {
  return h(
    "dialog",
    {
      key: title,
      class: look,
      "aria-labelledby": "dialog-title",
      created: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      oncancel: closeDialog,
      onclick: (/** @type {Event} */ event) => {
        if (event.target === event.currentTarget) closeDialog();
      },
    },
    h(
      "div.dialog-body",
      null,
      h(
        "div.spread",
        null,
        h("h2", { id: "dialog-title" }, title),
        h("button.round", { "aria-label": "Close", onclick: closeDialog }, icon("close")),
      ),
      body(),
    ),
    noticeView,
  );
}
