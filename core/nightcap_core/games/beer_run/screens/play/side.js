// What a phone has below the stage, for whoever scrolls. A TV has none of it.

import { button, dialogs, h, ui } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { wares } from "../board/spotlight.js";
import { lastResult } from "../minigames/result.js";
import { homieWarning } from "./presence.js";
import { leaders, logLines, ranked, rankList } from "./standings.js";

/** @param {View} view */
function ownRules({ options, seats }) {
  const { style, own_rules, forfeit } = options;
  const [title, text] =
    style === "fun"
      ? [
          `Just for fun · ${seats.length} players`,
          `The forfeit: ${forfeit || "the group names it."}`,
        ]
      : ["Our rules", style === "custom" && own_rules];
  return text && ui.card(".own-rules", title, h("p", null, text));
}

/** @param {Session} session @param {RunView} view @param {Numbered[]} log @param {boolean} isCaughtUp */
export function sideCards(session, view, log, isCaughtUp) {
  const box = session.game.reference;
  const warning = homieWarning(session.view);
  const everyone = () =>
    dialogs.open("Standings", () => rankList(session.view, ranked(session.view)));
  return [
    warning && h("p.warning", null, warning),
    ownRules(view),
    isCaughtUp && lastResult(view),
    isParty(view) && leaders(view, button(".quiet", everyone, "Show everyone")),
    ui.card(".log", "What happened", logLines(view, box, log, false)),
    view.table.board && ui.card(".shop", "In the shop", wares(box, view.table.board.shop)),
  ];
}
