const [SMALLEST_PERCENT, CLOSE_ENOUGH] = [22, 2];
// One endless word must not shrink all the rest, and is broken instead.
const LEAST_FOR_A_WORD = 0.4;
const TEXTS = "h2, h3, strong, li, .chip, .caption > span:not(.clip)";

/** The largest whole percentage that fits, or else `low`. @param {number} low @param {number} high @param {(percent: number) => boolean} fits */
function largest(low, high, fits) {
  if (fits(high)) return high;
  while (high - low > CLOSE_ENOUGH) {
    const middle = Math.round((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Shrinks the type of a frame's one child, for as long as the frame would cut it off or break a word. @param {HTMLElement} frame */
export function keepFitting(frame) {
  const content = /** @type {HTMLElement} */ (frame.firstElementChild);
  /** @param {number} percent */
  function isLowEnough(percent) {
    content.style.fontSize = `${percent}%`;
    return content.offsetHeight <= frame.clientHeight;
  }
  /** @param {number} percent */
  const isWhole = (percent) =>
    isLowEnough(percent) &&
    [...content.querySelectorAll(TEXTS)].every((one) => one.scrollWidth <= one.clientWidth + 1);

  function fit() {
    frame.classList.remove("unbroken");
    const tallest = largest(SMALLEST_PERCENT, 100, isLowEnough);
    const least = Math.max(LEAST_FOR_A_WORD * tallest, SMALLEST_PERCENT);
    frame.classList.add("unbroken");
    const whole = largest(least, tallest, isWhole);
    if (isWhole(whole)) return;
    frame.classList.remove("unbroken");
    isLowEnough(tallest);
  }
  fit();
  new ResizeObserver(fit).observe(frame);
  new MutationObserver(fit).observe(content, {
    subtree: true,
    childList: true,
    characterData: true,
  });
}
