// The show while a question is open.

import { h } from "../../dom.js";
import { named } from "../../ui/players.js";
import { lying, tableTiles } from "../baize.js";
import { spoken } from "../cast.js";
import { FACE_DOWN } from "../chips.js";
import { beside } from "../drawings/easel.js";
import { scene as drawn } from "../scenes.js";
import { isOneAnswer, lyingOn } from "../script/news.js";
import { besideAQuestion, unsaid } from "./captions.js";
import { baize, castFor, headline, LAYOUT } from "./felt.js";
import { players } from "./players.js";

/** @param {Cast} cast @param {NewsLine[]} lines In the order in which it happened. */
export const newsList = (cast, lines) =>
  lines.length > 0 &&
  h(
    "ol.news",
    { "aria-live": "polite" },
    lines.map(({ line, fresh }) => h("li", { class: fresh && "fresh" }, spoken(cast, line))),
  );

/** Reveals side by side, as they stand when they are over. @param {Cast} cast @param {Picture[]} pictures */
export const settled = (cast, pictures) =>
  pictures.length > 0 &&
  h(
    "div.settled",
    null,
    pictures.map((picture) =>
      h("div.lying", { class: isOneAnswer(picture) && "said-too" }, drawn(cast, picture)),
    ),
  );

/** A TV has the players in its row, and no room for a round that is over. @param {Scene} scene @param {Picture} picture */
function forATv(scene, picture) {
  const isOver = !scene.picture && picture.round?.[0] !== scene.round?.[0];
  // A grid is a board, which lasts.
  if (isOver && picture.kind !== "grid") return undefined;
  const says = (/** @type {Move} */ { at, note, mark, gain, cards = [] }) =>
    at !== undefined || note || mark || gain || cards.some((card) => card !== FACE_DOWN);
  if (picture.moves?.some(says)) return picture;
  return picture.spots?.length ? { ...picture, moves: [] } : undefined;
}

/** @param {Cast} cast @param {number} seat */
const turnOf = (cast, seat) => [
  cast.token(seat),
  cast.yours.length === 1 && cast.yours[0] === seat
    ? "Your turn"
    : `${named(cast.seats[seat])}'s turn`,
];

/**
 * @param {Act} act
 * @param {object} [parts]
 * @param {Content} [parts.touched] The picture to answer in, from `PhoneForm.ask`.
 * @param {Content} [parts.below]
 * @param {NewsLine[]} [parts.news] In place of the last step's.
 * @param {Picture[]} [parts.untold] Reveals that a race has cut short.
 * @param {boolean} [parts.told] The last step is shown elsewhere.
 * @returns {Slots}
 */
export function question(act, { touched, below, news, untold = [], told } = {}) {
  const { scene, tv, pitch } = act;
  const cast = castFor(act);
  const whole = told || untold.length ? scene.picture : lyingOn(scene);
  const picture = whole && tv ? forATv(scene, whole) : whole;
  const announced = spoken(cast, scene.headline);
  const only = scene.asked.length === 1 ? scene.asked[0] : undefined;
  const lines = told ? [] : unsaid(act, news ?? besideAQuestion(act));
  const turn =
    only !== undefined &&
    h(announced ? "p.turn" : "h2.headline.turn", { key: only }, turnOf(cast, only));
  const isBare = !picture && !lines.length && !untold.length;
  const asked = announced
    ? [headline(announced), turn]
    : [
        turn || headline(pitch || "Time to choose"),
        turn && isBare && pitch && h("p.aside", null, pitch),
      ];
  const content = [
    !touched && asked,
    tableTiles(cast, scene),
    touched ?? (picture && lying(cast, scene, picture)),
    settled(cast, untold),
    newsList(cast, lines),
  ];
  const stage = h(
    "div.contest",
    {
      key: "board",
      class: [scene.race && lines.length && "racing", picture && "pictured"]
        .filter(Boolean)
        .join(" "),
    },
    // A race leaves no time to scroll.
    baize(
      (tv || scene.race) && !touched,
      beside(cast, scene.drawing, content, { fresh: !scene.picture }),
      below,
    ),
  );
  return { stage, standings: players(act), layout: LAYOUT };
}
