// The finale's slides. Each is one thing, as large as the screen.

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { avatar, nameTag } from "../ui/players.js";
import { ordinal } from "../ui/podium.js";
import { championPodium, chart, exhibit, heads, lengthOf, podiumSteps, told } from "./pieces.js";
import { boardOf } from "./running-order.js";
import * as words from "./words.js";

const IN_THE_ROW = 5;

/** @typedef {{label: string, body: Content}} FinaleSlide */

/** @param {string} text */
const lights = (text) => h("h2.neon", { class: lengthOf(text) }, text);

/** @param {string} text @param {string} [under] @returns {FinaleSlide} */
export const interlude = (text, under) => ({
  label: "The end of the evening",
  body: [lights(text), h("p.under.soft", null, under ?? "\u00a0")],
});

export const OPENING = "What an evening";

/** @type {Record<string, (recap: Recap, at: number) => FinaleSlide>} */
export const SLIDES = {
  opening: (recap) => interlude(OPENING, words.extent(recap)),
  counting: () => interlude("One moment", "The jury is still out."),
  drum: () => interlude("And tonight's champion…"),
  board,
  game,
  award,
  answer: (recap, at) => favourite(recap, recap.answers[at], "answers"),
  drawing: (recap, at) => favourite(recap, recap.drawings[at], "drawings"),
  champion,
};

/** @param {Recap} recap @param {number} first */
function board(recap, first) {
  const games = boardOf(recap, first);
  const rows = games.map((one) => {
    const [winner, ...others] = words.winnersOf(one);
    return h(
      "li",
      null,
      h("span.soft", null, one.title),
      winner ? [avatar(winner), nameTag("", winner)] : h("span", null, "No winner"),
      others.length > 0 && h("span.more", null, `+${others.length}`),
    );
  });
  const span = games.length > 1 ? `games ${first + 1} to ${first + games.length}` : "the last game";
  return { label: `Who won ${span}`, body: h("ol.winners-board", null, rows) };
}

/** @param {Recap} recap @param {number} at */
function game({ games }, at) {
  const [one, turn] = [games[at], words.turnOf(games[at])];
  const story = h(
    "div.story",
    null,
    chart(one, turn ? [turn] : []),
    turn && h("div.stack", null, h("h3.label", null, "What turned it"), told(turn, one.seats)),
  );
  return {
    label: games.length > 1 ? `Game ${at + 1} of ${games.length} · ${one.title}` : one.title,
    body: [
      h("div.headline", null, heads(words.winnersOf(one)), lights(words.result(one))),
      one.story && story,
    ],
  };
}

/** @param {Recap} recap @param {number} at */
function award({ awards, standings }, at) {
  const { title, who, evidence } = awards[at];
  const players = who.map((one) => standings[one]);
  return {
    label: awards.length > 1 ? `Award ${at + 1} of ${awards.length}` : "Tonight's award",
    body: [
      h("p.prize", null, icon(words.signOf(awards[at])), title),
      heads(players),
      lights(words.names(players)),
      h("p.under", null, evidence),
    ],
  };
}

/** @param {Recap} recap @param {Favourite} one @param {string} what */
const favourite = (recap, one, what) => ({
  label: `The best ${what} · ${recap.games[one.game].title}`,
  body: exhibit(recap, one, !one.exhibit.text),
});

/** @param {Recap} recap */
function champion(recap) {
  const others = recap.standings.slice(podiumSteps(recap).length);
  const shown = others.slice(0, others.length > IN_THE_ROW ? IN_THE_ROW - 1 : IN_THE_ROW);
  const rows = shown.map((one) =>
    h(
      "li",
      null,
      h("span.soft", null, ordinal(one.place)),
      avatar(one),
      nameTag("", one),
      h("strong", null, one.points),
    ),
  );
  const more = others.length - shown.length;
  return {
    label: `Points after ${words.extent({ ...recap, standings: [] })}`,
    body: [
      championPodium(recap),
      h("ol.also-ran", null, rows, more > 0 && h("li.soft", null, `and ${more} more`)),
    ],
  };
}
