// What everyone sees of a minigame: its card with its sides, and then the show that every script gets.

import { faces, h, scenes, ui } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { cast, teamOf } from "../text.js";
import { cardView } from "./card.js";
import { isKnown } from "./reading.js";

/** @param {RunView} view @param {Minigame} minigame @param {Scene} scene @param {boolean} tv @returns {Act} */
export const actOf = (view, { players, card }, scene, tv) => ({
  cast: cast(view),
  sides: players,
  scene,
  pitch: card.title,
  tv,
});

/** Who plays whom, and in Mini the dice that said so. @param {RunView} view @param {Minigame} minigame @param {boolean} tv */
function lineUp(view, { sides, players, purpose, step, sitting_out }, tv) {
  const called = view.table.feed.filter(({ type }) => type === "minigame_called").pop();
  const wasRolled = purpose === "round" && step === "intro" && !sitting_out.length;
  const dice = wasRolled && !tv ? (called?.dice ?? []) : [];
  const { teams } = view.table;
  /** A TV has the names in its row. @param {number} seat */
  function entrant(seat) {
    const face = dice[dice.length - teams.length + teamOf(view, seat)];
    const player = view.seats[seat];
    return h(
      "span.entrant",
      null,
      faces.avatar(player),
      tv ? ui.unseen(player.name) : faces.nameTag("", player),
      face && [ui.unseen("rolled"), h("strong.d12", null, face)],
    );
  }
  return h(
    "div.versus",
    { class: sides.length === 2 && "two" },
    players.map((side, number) => [
      number > 0 && (tv || sides.length === 2) && h("em", null, "vs"),
      h("p", null, side.map(entrant)),
    ]),
  );
}

/** @param {RunView} view @param {Minigame} minigame @param {{session?: Session, status?: Content}} [parts] */
export function cardStage(view, minigame, { session, status } = {}) {
  const { step, forms, card } = minigame;
  const onPhones = step === "phone" || (step === "intro" && forms.includes("phone"));
  const hasExample = session && onPhones && !isKnown(view, card);
  const sides = !isParty(view) && lineUp(view, minigame, session?.screen === "tv");
  return h(
    "div.contest.carded",
    { key: "card", class: hasExample ? "by-example" : "in-words" },
    (sides || status) && h("div.billing", null, sides, status),
    cardView(view, minigame, session),
  );
}

/** @param {RunView} view @param {Minigame} minigame @param {Scene} scene @param {{tv?: boolean, touched?: Content, below?: Content}} [parts] */
export const questionSlots = (view, minigame, scene, { tv = false, ...parts } = {}) =>
  scenes.question(actOf(view, minigame, scene, tv), parts);
