// A tap counts only if it can have been meant: not on a control that has just appeared or moved,
// and not as the second half of a double tap. Controls for tapping again and again say `data-repeats`.

const CONTROLS = "button, a, label, input, select, summary, dialog";
const TYPED_IN = "textarea, input:not([type=radio]):not([type=checkbox]):not([type=file])";
const SAME_SPOT_PX = 32;
const MOVED_PX = 20;
const DOUBLE_TAP_MS = 350;
// A control that changes this soon after a tap or a key was changed by it, and is no surprise.
const OWN_DOING_MS = 100;
const KEYBOARD = { clientX: -1000, clientY: -1000 };

/** @type {WeakMap<Element, {label: string, box: DOMRect, since: number}>} */
const shown = new WeakMap();
let last = { ...KEYBOARD, at: -Infinity, control: /** @type {Element | null} */ (null) };
let actedAt = -Infinity;
let uncoveredAt = -Infinity;

const settleMs = () => parseFloat(getComputedStyle(document.body).getPropertyValue("--settle"));

/** A count in it may change, and it is still the same control. @param {Element} control */
const labelOf = (control) =>
  control.matches("button, a")
    ? `${control.getAttribute("aria-label") ?? control.textContent}`.replace(/\d/g, "")
    : "";

/** @param {Element} root @param {MutationRecord[]} changes */
function noteChanges(root, changes) {
  const now = performance.now();
  const removed = changes.flatMap(({ removedNodes }) => [...removedNodes]);
  if (removed.some((node) => node instanceof HTMLDialogElement)) uncoveredAt = now;
  for (const control of root.querySelectorAll(CONTROLS)) {
    const [before, label] = [shown.get(control), labelOf(control)];
    const box = control.getBoundingClientRect();
    const same = before?.label === label && !hasMoved(before.box, box);
    const expected = before && (same || now - actedAt < OWN_DOING_MS);
    shown.set(control, { label, box, since: expected ? before.since : now });
  }
}

/** @param {DOMRect} from @param {DOMRect} to */
const hasMoved = (from, to) => Math.hypot(to.x - from.x, to.y - from.y) > MOVED_PX;

/** Whoever scrolls or turns their phone expects things to move. @param {Element} root */
function notePlaces(root) {
  for (const control of root.querySelectorAll(CONTROLS)) {
    const before = shown.get(control);
    if (before) before.box = control.getBoundingClientRect();
  }
}

/** @param {Event} event @param {{clientX: number, clientY: number}} spot */
function isMeant({ target, timeStamp: at }, { clientX, clientY }) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  const settle = settleMs();
  const near = Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_SPOT_PX;
  const repeats =
    (control === last.control && control?.matches(TYPED_IN)) ||
    [control, last.control].every((one) => one?.matches("[data-repeats]"));
  const doubled = near && at - last.at < DOUBLE_TAP_MS && !repeats;
  const since = Math.max((control && shown.get(control)?.since) ?? -Infinity, uncoveredAt);
  if (settle && (doubled || at - since < settle)) {
    if (!control?.matches("dialog")) control?.animate({ opacity: [0.4, 1] }, 200);
    return false;
  }
  last = { clientX, clientY, at, control };
  return true;
}

/** @param {Element} root */
export function guardTaps(root) {
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver((changes) => noteChanges(root, changes)).observe(root, everything);
  for (const type of ["scroll", "resize", "toggle"])
    addEventListener(type, () => notePlaces(root), true);
  let meant = true;
  // It is judged when the finger comes down, as that is when its owner last looked.
  addEventListener("pointerdown", (event) => (meant = isMeant(event, event)), true);
  addEventListener("mousedown", (event) => meant || event.preventDefault(), true);
  addEventListener("input", () => (actedAt = performance.now()), true);
  /** @param {MouseEvent} event */
  function onClick(event) {
    const target = /** @type {Element} */ (event.target);
    const passedOnByLabel = last.control?.matches("label") && last.control.contains(target);
    // Arrow keys click their way through radio buttons.
    const harmless = passedOnByLabel || target.matches("[type=radio]");
    if (!event.isTrusted || (event.detail ? meant : harmless || isMeant(event, KEYBOARD))) {
      actedAt = performance.now();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", onClick, true);
}
