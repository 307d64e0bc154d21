// The pieces that the finale shows one at a time, and the recap all together.

import { h } from "../dom.js";
import { last } from "../lib/lists.js";
import { chancesChart } from "../pages/replay/chances.js";
import { inked } from "../stage/drawings/easel.js";
import { unseen } from "../ui/parts.js";
import { avatar } from "../ui/players.js";
import { podium } from "../ui/podium.js";
import {
  aboutOf,
  captionOf,
  championLine,
  championsOf,
  creditOf,
  quoteOf,
  swingLine,
} from "./words.js";

const PODIUM = 3;
const MOST_FACES = 4;
// So many fit beside a TV's chart at their full size.
const CAPTION_LETTERS = 100;
const LENGTHS = { short: 24, middling: 70, long: 170 };

/** A class by which type gets smaller as there is more of it. @param {string} text */
export const lengthOf = (text) =>
  `${Object.entries(LENGTHS).find(([, most]) => text.length <= most)?.[0] ?? "longest"}-text`;

/** @param {Player[]} players */
export const heads = (players) => h("span.heads", null, players.slice(0, MOST_FACES).map(avatar));

/** Only people with a point stand on it. @param {Recap} recap */
export const podiumSteps = ({ standings }) =>
  standings
    .slice(0, PODIUM)
    .filter(({ points }) => points > 0)
    .map((one) => ({ ...one, players: [one], face: avatar(one), score: one.points }));

/** @param {Recap} recap */
export const championPodium = (recap) =>
  podium(championsOf(recap).length ? podiumSteps(recap) : [], championLine(recap));

/** @param {RecapGame} game @param {Moment[]} moments Those to mark. */
export function chart({ story, seats }, moments) {
  if (!story) return null;
  const steps = last(story.chances).step;
  return h(
    "figure.recap-chart",
    null,
    chancesChart({ review: { ...story, moments }, seats, steps, step: steps }),
    h("figcaption.soft", null, "Each band is a chance to win, from the start to the end."),
  );
}

/** @param {Moment} moment @param {Player[]} seats */
export function told(moment, seats) {
  const caption = captionOf(moment, seats);
  const fit = Math.min(Math.sqrt(CAPTION_LETTERS / caption.length), 1).toFixed(2);
  return [
    caption && h("p.what-happened", { style: `--fit: ${fit}` }, caption),
    h("p.swing.soft", null, swingLine(moment, seats)),
  ];
}

/** @param {Recap} recap @param {Favourite} favourite @param {boolean} [fresh] A drawing draws itself. */
export function exhibit(recap, favourite, fresh) {
  const { text, strokes, seats } = favourite.exhibit;
  const about = aboutOf(recap, favourite);
  const main = text ? quoteOf(favourite) : about;
  return h(
    "div.favourite",
    { class: strokes.length > 0 && "with-drawing" },
    strokes.length > 0 && h("span.napkin", null, inked(strokes, fresh), unseen("A drawing")),
    h(
      "div.stack",
      null,
      text && about && h("p.its-question.soft", { class: lengthOf(about), dir: "auto" }, about),
      main && h("p.quotation", { class: lengthOf(main) }, main),
      h(
        "p.by-line",
        null,
        heads(seats.map((seat) => recap.games[favourite.game].seats[seat])),
        h("span", null, creditOf(recap, favourite)),
      ),
    ),
  );
}
