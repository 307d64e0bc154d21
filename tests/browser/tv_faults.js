// What someone in front of a TV cannot read. Evaluates to a function that lists it.

async () => {
  // Of the screen's height: 16 pixels at 1080.
  const LEAST_TYPE = 0.0148;
  // Longer runs of letters are no words, and may be broken.
  const LONGEST_WORD = 24;
  const PICTURES = "svg, img, canvas, .avatar";
  // These are meant to pass over the rest, or are for screen readers.
  const LEFT_OUT = ".shower, .notices, .unseen, video, option, details:not([open]) > :not(summary)";

  // Whatever fits itself to a new size does so before the next frame. A test's clock has no say in this.
  await new Promise((done) => new ResizeObserver(done).observe(document.body));
  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  scrollTo(0, 0);

  const styles = new Map();
  const style = (one) => styles.get(one) ?? styles.set(one, getComputedStyle(one)).get(one);
  const lineage = (one) => (one && one !== document.body ? [one, ...lineage(one.parentElement)] : []);
  const isShown = (one) =>
    !one.closest(LEFT_OUT) &&
    style(one).visibility === "visible" &&
    lineage(one).every((above) => style(above).opacity !== "0");
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isWithin = (box, frame, [from, to]) => box[from] > frame[from] - 1.5 && box[to] < frame[to] + 1.5;
  const [ACROSS, DOWN] = [["left", "right"], ["top", "bottom"]];

  function linesOf(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    // A line's box has room above and below its letters.
    return [...range.getClientRects()]
      .filter(({ width }) => width > 1)
      .map(({ left, right, top, bottom, height }) => ({
        left, right, top: top + height / 5, bottom: bottom - height / 5,
      }));
  }

  const root = document.querySelector("dialog[open]") ?? document.getElementById("app");
  const things = [];
  for (const element of root.querySelectorAll("*")) {
    if (element.parentElement.closest(".avatar") || !isShown(element)) continue;
    const box = element.getBoundingClientRect();
    if (element.matches(PICTURES) && box.width && !element.parentElement.closest("svg"))
      things.push({ element, label: `a picture (${element.getAttribute("class")})`, boxes: [shared(box, box)] });
    for (const node of element.matches(".avatar") ? [] : element.childNodes)
      if (node instanceof Text && node.data.trim() && linesOf(node).length)
        things.push({ element, node, label: `“${node.data.slice(0, 40)}”`, boxes: linesOf(node) });
  }

  const faults = new Set();
  const fault = ({ label }, what) => faults.add(`${label} ${what}`);
  const nameOf = (one) => [one.localName, ...one.classList].join(".");

  function checkEdges(thing) {
    const { element, node } = thing;
    const isName = node && (element.closest("bdi[translate=no]") || /^\u2068.*\u2069$/.test(node.data));
    for (const above of lineage(element).slice(node ? 0 : 1)) {
      const { overflow, textOverflow, display, fontSize } = style(above);
      if (overflow === "visible" || display === "inline" || display === "contents") continue;
      const frame = above.getBoundingClientRect();
      const name = (element.closest("bdi") ?? above).getBoundingClientRect();
      const mayEnd = isName && textOverflow === "ellipsis" && name.width >= 2 * parseFloat(fontSize);
      if (thing.boxes.some((box) => !isWithin(box, frame, DOWN) || !(mayEnd || isWithin(box, frame, ACROSS))))
        fault(thing, `is cut by ${nameOf(above)}`);
      thing.boxes = thing.boxes.map((box) => shared(box, frame)).filter((box) => box.right > box.left && box.bottom > box.top);
    }
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    if (thing.boxes.some((box) => !isWithin(box, screen, ACROSS) || !isWithin(box, screen, DOWN)))
      fault(thing, "is off the screen");
  }

  /** A line that is drawn inside a box cuts nothing off, and takes no taps. */
  function checkLines(thing) {
    for (const above of lineage(thing.element)) {
      const inset = style(above).outlineStyle === "none" ? 0 : -parseFloat(style(above).outlineOffset);
      if (inset < 1) continue;
      const { left, right, top, bottom } = above.getBoundingClientRect();
      const frame = { left: left + inset, right: right - inset, top: top + inset, bottom: bottom - inset };
      if (thing.boxes.some((box) => !isWithin(box, frame, ACROSS) || !isWithin(box, frame, DOWN)))
        fault(thing, `crosses the border of ${nameOf(above)}`);
    }
  }

  function checkType(thing) {
    const { element, node } = thing;
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const zooms = lineage(element).filter((one) => !(one instanceof SVGElement));
    const scale = zooms.map((one) => new DOMMatrix(style(one).transform)).reduce((all, one) => all * Math.hypot(one.a, one.b), 1);
    const zoom = zooms.reduce((all, one) => all * Number(style(one).zoom ?? 1), scale);
    const size = parseFloat(style(element).fontSize) * (element instanceof SVGElement ? Math.hypot(a, b) : zoom);
    if (size < LEAST_TYPE * innerHeight) fault(thing, `is too small, at ${size.toFixed(1)}px`);
    for (const { 0: word, index } of node.data.matchAll(/[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d']{2,}/gu)) {
      const lines = thing.boxes.length > 1 ? linesOf(node, index, index + word.length) : [];
      if (word.length <= LONGEST_WORD && lines.some(({ top }) => top >= lines[0].bottom))
        faults.add(`the word “${word}” is broken`);
    }
  }

  function isOpaque(one) {
    const { backgroundColor, backgroundImage, fill, fillOpacity } = style(one);
    const alpha = (colour) => Number(/^rgba\(.*, (.*)\)$/.exec(colour)?.[1] ?? 1);
    if (one instanceof SVGGeometryElement) return fill !== "none" && alpha(fill) * fillOpacity > 0.6;
    return one.matches("img, canvas") || alpha(backgroundColor) > 0.6 || backgroundImage !== "none";
  }

  /** Pieces may overlap, so a picture is covered only where its middle is. */
  function checkCover(thing) {
    const { element, node, boxes } = thing;
    for (const { left, right, top, bottom } of boxes)
      for (const along of node ? [0.1, 0.5, 0.9] : [0.5]) {
        const stack = document.elementsFromPoint(left + along * (right - left), (top + bottom) / 2);
        const over = stack.slice(0, Math.max(stack.findIndex((one) => one.contains(element)), 0));
        const cover = over.find((one) => !element.contains(one) && isShown(one) && isOpaque(one));
        if (cover && (node || !cover.closest(PICTURES))) fault(thing, `is covered by ${nameOf(cover)}`);
      }
  }

  // `elementsFromPoint` passes over what takes no taps.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  const texts = things.filter(({ node }) => node);
  things.forEach(checkEdges);
  things.forEach(checkCover);
  texts.forEach(checkLines);
  texts.forEach(checkType);
  document.adoptedStyleSheets = [];
  const meet = (a, b) => ((both) => both.right - both.left > 2 && both.bottom - both.top > 2)(shared(a, b));
  texts.forEach((one, at) => {
    for (const other of texts.slice(at + 1))
      if (one.boxes.some((a) => other.boxes.some((b) => meet(a, b)))) fault(one, `runs into ${other.label}`);
  });
  const spare = innerHeight - document.documentElement.scrollHeight;
  return [...faults, ...(spare < -1 ? [`the TV scrolls by ${-spare}`] : [])];
};
