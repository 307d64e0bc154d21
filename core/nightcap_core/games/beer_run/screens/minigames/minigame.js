// What everyone sees of a minigame: its card, its sides, and its scene.

import { dialogs, h, scenes, ui } from "/web/js/kit.js";
import { isParty, token } from "../art.js";
import { cast, teamName } from "../text.js";
import { cardView, rules } from "./card.js";

export { rules };

/** The dice that made Mini's sides, or a battle's stake. @param {RunView} view @param {Minigame} minigame */
function sideDice(view, { purpose, step }) {
  const called = view.table.feed.filter(({ type }) => type === "minigame_called").pop();
  if (purpose !== "round" || step !== "intro" || !called?.dice.length) return null;
  const dice = called.dice.slice(-view.table.teams.length);
  return h(
    "p.side-dice",
    null,
    "Rolled for sides:",
    dice.map((/** @type {number} */ face, /** @type {number} */ team) =>
      h(
        "span.row",
        null,
        token(view, team),
        ui.unseen(teamName(view, team)),
        h("strong.d12", null, face),
      ),
    ),
  );
}

/**
 * @param {RunView} view @param {Minigame} minigame
 * @param {{status?: Content, touched?: Content, unread?: boolean}} extras `touched` is a picture to answer in.
 */
export function minigameStage(view, minigame, { status, touched, unread } = {}) {
  const { scene, card, players } = minigame;
  if (!scene) {
    return h(
      "div.contest",
      { key: "card" },
      scenes.lineUp(cast(view), players, null),
      sideDice(view, minigame),
      cardView(view, minigame),
      status,
    );
  }
  const reminder = () => rules(card, ["phone"], isParty(view));
  return scenes.stage(cast(view), scene, {
    title: card.title,
    sides: players,
    help: () => dialogs.open(card.title, reminder),
    opening: !unread && (isParty(view) ? card.crowd : card.phone)[0],
    touched,
    below: [
      (unread || !scene.revealed) && h("div.reminder", { class: unread && "unread" }, reminder()),
      status,
    ],
  });
}
