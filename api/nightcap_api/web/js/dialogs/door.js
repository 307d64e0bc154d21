// The host's say over who joins: the lock, and the guests who were removed.

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";

/** @param {Session} session */
export function doorButton(session) {
  const { hosting, phase, code, locked } = session.view;
  // Most games take nobody after the start, and then there is nothing to lock.
  const matters = phase === "lobby" || (phase === "playing" && (code || locked));
  if (!hosting || !matters) return null;
  const turn = () => session.send({ type: "set_door", locked: !locked });
  return button("", turn, icon("lock"), locked ? "Unlock the door" : "Lock the door");
}

/** @param {Session} session */
export function keptOut(session) {
  const { hosting, kept_out } = session.view;
  if (!hosting || !kept_out.length) return null;
  const rows = kept_out.map((name, index) => {
    const onclick = () => session.send({ type: "let_back", index });
    return h(
      "li.spread",
      // The next row moves up under the finger, and so must count as new.
      { key: `${index} ${name}` },
      h("bdi.grow.clip", null, name),
      h("button", { onclick, "aria-label": `Let back in: ${name}` }, "Let back in"),
    );
  });
  return h(
    "section.kept-out",
    null,
    h("h3.label", null, "Removed guests"),
    h("ul.rows", null, rows),
  );
}
