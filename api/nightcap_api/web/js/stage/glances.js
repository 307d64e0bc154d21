// Who looks at whom, for a wide screen: the faces in a line, and an arc from each to its target.

import { h } from "../dom.js";
import { colourOf } from "../ui/players.js";
import { standing } from "./movers.js";

const [STEP, FLOOR] = [100, 62];

/** Arcs leave from a face's side and land nearer its middle, so two that meet both show. @param {number} from @param {number} to @param {number} count */
function arc(from, to, count) {
  const [way, far] = [Math.sign(to - from) || 1, Math.abs(to - from)];
  const start = STEP * (from + 0.5) + 30 * way;
  const end = STEP * (to + 0.5) - way * (far ? 20 - (16 * far) / count : 0);
  const top = FLOOR - (far ? 38 + (34 * far) / count + 5 * way : 40);
  return `M${start} ${FLOOR}C${start} ${top} ${end} ${top} ${end} ${FLOOR - 3}m-7-9l7 9l7-9`;
}

/** @type {import("./scenes.js").Drawing} */
export function glances(cast, _, movers) {
  const seats = movers.map(({ seat }) => seat);
  const arcs = movers.flatMap(({ seat, at = -1, style }, from) => {
    if (!seats.includes(at)) return [];
    const d = arc(from, seats.indexOf(at), seats.length);
    return h(`path.early.${colourOf(cast.seats[seat])}`, { style, d });
  });
  const viewBox = `0 0 ${STEP * seats.length} ${FLOOR}`;
  return h(
    "div.glancing",
    { style: `--faces: ${seats.length}` },
    arcs.length > 0 && h("svg", { viewBox, "aria-hidden": true }, arcs),
    movers.map((one) => standing(one)),
  );
}
