// A scene as large as its box allows, whether that is a phone's card or a whole TV.

import { h } from "../dom.js";

// In rem. A narrow box does best with a narrow scene.
const WIDTHS = [15, 19, 24, 30, 37];
const MOST_ZOOM = 3;

/** @param {HTMLElement} box */
function keepFilled(box) {
  const scene = /** @type {HTMLElement} */ (box.firstElementChild);
  /** @param {number} width */
  function zoomAt(width) {
    scene.style.width = `${width}rem`;
    const [wide, high] = [scene.scrollWidth, scene.offsetHeight];
    return Math.min(box.clientWidth / wide, box.clientHeight / high, MOST_ZOOM);
  }
  function fill() {
    const zooms = WIDTHS.map(zoomAt);
    // Of those that are about as large, the widest breaks the fewest lines.
    const best = Math.max(...zooms);
    const width = Math.max(...WIDTHS.filter((_, at) => zooms[at] >= 0.93 * best));
    if (best) scene.style.transform = `translate(-50%, -50%) scale(${zoomAt(width)})`;
  }
  fill();
  new ResizeObserver(fill).observe(box);
}

/** It is measured once for each `key`. @param {unknown} key @param {Content[]} content */
export const filling = (key, ...content) =>
  h("div.filling", { key, created: keepFilled }, h("div", null, content));
