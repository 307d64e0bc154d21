// Drawings on show: beside a question or a reveal, or as the spots of a picture.

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/players.js";
import { GRID, lengthOf, pathOf } from "./strokes.js";

// Lifting the pen takes as long as a line of this length, so that dots come one by one too.
const LIFT = 30;

/** @param {Strokes} strokes @param {boolean} [fresh] It draws itself. */
export function inked(strokes, fresh) {
  const lengths = strokes.map((stroke) => (fresh ? lengthOf(stroke) + LIFT : 0));
  const whole = lengths.reduce((sum, length) => sum + length, 0);
  let done = 0;
  const paths = strokes.map((stroke, at) => {
    const timing = fresh && {
      pathLength: 1,
      style: `--from: ${done / whole}; --share: ${lengths[at] / whole}`,
    };
    done += lengths[at];
    return h("path", { class: `ink-${Number(stroke[0])}`, d: pathOf(stroke), ...timing });
  });
  const props = { viewBox: `0 0 ${GRID} ${GRID}`, class: fresh && "fresh", "aria-hidden": true };
  return h("svg.inked", props, paths);
}

/** @param {Cast} cast @param {string} id @param {{fresh?: boolean, label?: string}} [how] */
export function napkin(cast, id, { fresh, label = "A drawing" } = {}) {
  const { strokes, hidden } = cast.drawings.find((one) => one.id === id) ?? {};
  const note = hidden ? "Hidden by the host" : strokes?.length === 0 && "Nothing drawn";
  return h(
    "span.napkin",
    { key: id, role: "img", "aria-label": note ? `${label}: ${note}` : label },
    inked(strokes ?? [], fresh),
    note && h("span.blank", null, note),
  );
}

/**
 * The drawing as large as there is room for, with `content` beside or under it.
 * @param {Cast} cast @param {string | null | undefined} id Without one, the content is alone.
 * @param {Content} content @param {{fresh?: boolean}} [how]
 * @returns {Content}
 */
export const beside = (cast, id, content, how) =>
  id
    ? h(
        "div.beside-drawing",
        { class: !how?.fresh && "seen-before" },
        napkin(cast, id, how),
        h("div.about-it", null, content),
      )
    : content;

/** Spots that are drawings, each with those who gave or chose it. @type {import("../scenes.js").Drawing} */
export function gallery(cast, { spots = [] }, movers) {
  const frames = spots.map(({ drawing = "", mark, crowd = 0, by = [] }, at) =>
    h(
      "div.exhibit",
      null,
      napkin(cast, drawing, { fresh: true }),
      mark === "good" && h("span.scored.tick", null, icon("check")),
      h(
        "p",
        null,
        crowd > 0 && h("strong", null, crowd),
        movers
          .filter((one) => one.at === at)
          .map(({ seat, style, face, verdict }) =>
            h("span.early", { key: seat, style }, face, verdict),
          ),
        by.map((seat) => h("span.scored", null, "by ", nameTag("", cast.seats[seat]))),
      ),
    ),
  );
  const columns = spots.length > 3 ? Math.ceil(Math.sqrt(2 * spots.length)) : spots.length;
  const rows = Math.ceil(spots.length / columns);
  return h("div.gallery", { style: `--columns: ${columns}; --rows: ${rows}` }, frames);
}
