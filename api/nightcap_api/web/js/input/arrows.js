// A TV's remote has four arrows and OK. They move the focus to the nearest control that way.

/** @type {Record<string, [number, number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// Elsewhere the arrows scroll, or step through a replay.
const STEERED = "dialog, .front, .narrow, .night.tv, .banner";
const CONTROLS = "button, a[href], input, select, summary";

export function steerWithArrows() {
  addEventListener("keydown", (event) => {
    const from = /** @type {HTMLInputElement} */ (event.target);
    if (event.key === "Enter" && from.matches("[type=radio], [type=checkbox]") && !from.form) {
      from.click();
    }
    const way = WAYS[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!way || modified || keepsArrow(from, way)) return;
    const dialog = document.querySelector("dialog");
    const all = [...(dialog ?? document).querySelectorAll(CONTROLS)].filter(
      (one) => one.closest(STEERED) && one.getClientRects().length > 0,
    );
    const first = all.find((one) => one.matches("[data-first]")) ?? all[0];
    const next = all.includes(from) ? nearest(from, all, way) : first;
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  });
}

/** @param {HTMLInputElement} control @param {number[]} way */
function keepsArrow(control, [x]) {
  if (control.matches("textarea, [type=number], [type=range]")) return true;
  if (control.matches("select")) return !x;
  if (!x || !control.matches("input")) return false;
  const caret = control.selectionStart;
  return caret === null ? control.type === "radio" : caret !== (x < 0 ? 0 : control.value.length);
}

/** @param {Element} from @param {Element[]} all @param {number[]} way */
function nearest(from, all, [x, y]) {
  const here = from.getBoundingClientRect();
  const costs = all.map((one) => {
    const there = one.getBoundingClientRect();
    const [across, down] = [
      Math.max(there.left - here.right, 0) - Math.max(here.left - there.right, 0),
      Math.max(there.top - here.bottom, 0) - Math.max(here.top - there.bottom, 0),
    ];
    const ahead = x * across + y * down;
    // Of a row of radio buttons, the chosen one comes first.
    const aside = Math.abs(y * across + x * down) + Number(!one.matches(":checked"));
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? all[costs.indexOf(least)] : undefined;
}
