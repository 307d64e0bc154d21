// What everyone sees of a minigame: its card with its sides, and then the show that every script gets.

import { faces, h, scenes, ui } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { cast, teamOf } from "../text.js";
import { cardView } from "./card.js";
import { isKnown } from "./reading.js";

const ROOM_FOR_RULES = 240;
// Chinese, Japanese, Korean and the like count twice.
const WIDE_LETTERS = /[\u2e80-\ud7af\uff00-\uff60]/g;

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

/** A TV has three lines for them, over the card. @param {RunView} view */
function ourRules({ options: { style, own_rules } }) {
  const text = style === "custom" && own_rules.trim().replace(/\s*\n\s*/g, " · ");
  if (!text) return null;
  const fits = text.length + (text.match(WIDE_LETTERS)?.length ?? 0) <= ROOM_FOR_RULES;
  const said = fits ? h("bdi", null, text) : "read them on your phone.";
  return h("p.our-rules", null, h("strong", null, "Our rules: "), said);
}

/** @param {RunView} view @param {Minigame} minigame @param {{session?: Session, status?: Content}} [parts] */
export function cardStage(view, minigame, { session, status } = {}) {
  const { step, forms, card } = minigame;
  const onPhones = step === "phone" || (step === "intro" && forms.includes("phone"));
  const hasExample = session && onPhones && !isKnown(view, card);
  const tv = session?.screen === "tv";
  const over = isParty(view) ? tv && ourRules(view) : lineUp(view, minigame, tv);
  return h(
    "div.contest.carded",
    { key: "card", class: hasExample ? "by-example" : "in-words" },
    (over || status) && h("div.billing", null, over, status),
    cardView(view, minigame, session),
  );
}

/** @param {RunView} view @param {Minigame} minigame @param {Scene} scene @param {{tv?: boolean, told?: boolean, touched?: Content, below?: Content}} [parts] */
export const questionSlots = (view, minigame, scene, { tv = false, ...parts } = {}) =>
  scenes.question(actOf(view, minigame, scene, tv), parts);
