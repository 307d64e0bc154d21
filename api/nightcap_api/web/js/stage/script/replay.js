// One step of a script's replay: what it revealed, what is asked next, and what each seat holds.

import { h } from "../../dom.js";
import { card } from "../../ui/parts.js";
import { nameTag } from "../../ui/players.js";
import { spoken } from "../cast.js";
import { ownTiles } from "../hand.js";
import { given, givenDrawing } from "../phone-form.js";
import { revealed } from "../revealed.js";
import { question } from "../show/question.js";
import { actOf } from "./act.js";
import { lastStep } from "./news.js";

const MOST_SEATS = 12;

/** @param {ReplayStep} step */
export function replay({ view, game, brief }) {
  if (!view.table) {
    return { stage: h("section.chalkboard", null, h("h2", null, "In the lobby")), side: null };
  }
  /** @type {ScriptTable} */
  const table = view.table;
  const { scene } = table;
  const act = actOf(view, game, false);
  const { cast } = act;
  const result = revealed(cast, scene, view.waiting, brief);
  const told = Boolean(result || (brief && table.crowd));
  const open = question(act, { told, news: lastStep(table).lines });
  const next = game.screens.table?.(view, game) || (scene.asked.length > 0 && open.stage);
  return {
    layout: "of-script",
    stage: [result, !(brief && result) && next],
    side: [open.standings, ownParts(cast, scene)],
  };
}

/** @param {Cast} cast @param {Scene} scene */
function ownParts(cast, { yours, headline }) {
  const rows = yours.flatMap((part) => {
    const question = part.ask && spoken(cast, part.ask.question);
    const own = question !== spoken(cast, headline) && question;
    const answer = givenDrawing(cast, part) || given(cast, part);
    if (!part.hand.length && !own && !answer) return [];
    return h(
      "li",
      { key: part.seat },
      h("p.row", null, cast.token(part.seat), nameTag("", cast.seats[part.seat])),
      ownTiles(cast, part),
      own && h("p.soft", null, own),
      answer && h("strong", null, answer),
    );
  });
  const list = h("ol.rows", null, rows.slice(0, MOST_SEATS));
  const rest = rows.length - MOST_SEATS;
  const more = rest > 0 && h("p.soft", null, `and ${rest} more`);
  return rows.length > 0 && card(".own-parts", "On their phones", list, more);
}
