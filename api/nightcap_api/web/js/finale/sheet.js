// The recap's one layout, for its page and for the file that is saved from it.

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { card, listed } from "../ui/parts.js";
import { avatar, named, nameTag } from "../ui/players.js";
import { ordinal } from "../ui/podium.js";
import { championPodium, chart, exhibit, heads, told } from "./pieces.js";
import * as words from "./words.js";

const [MOST_PLACED, MOST_STANDINGS] = [8, 10];

/** What only the page has. @typedef {{game?(game: RecapGame): Content, favourite?(one: Favourite): Content}} Extras */

/** @param {Recap} recap @param {Extras} [extras] */
export function sheet(recap, extras = {}) {
  /** @param {string} title @param {string} look @param {Content[]} items */
  const part = (title, look, items) =>
    items.length > 0 && h("section", null, h("h2", null, title), h(`ol.tiles${look}`, null, items));
  /** @param {Favourite} one */
  const favourite = (one) =>
    h(
      "li.card",
      null,
      h("h3.label", null, recap.games[one.game].title),
      exhibit(recap, one),
      extras.favourite?.(one),
    );
  return h(
    "main.evening-recap",
    { key: "recap" },
    h(
      "header",
      null,
      h("h1", null, words.dayOf(recap)),
      h("p.soft", null, `An evening of Nightcap: ${words.extent(recap)}`),
    ),
    h("div.crowning", null, h("div", null, championPodium(recap)), standings(recap)),
    part(
      "The games",
      ".wide",
      recap.games.map((one, at) => game(one, at, extras.game?.(one))),
    ),
    part(
      "Awards",
      ".small-ones",
      recap.awards.map((one) => award(recap, one)),
    ),
    part("The best answers", "", recap.answers.map(favourite)),
    part("The best drawings", ".small-ones", recap.drawings.map(favourite)),
  );
}

/** @param {Recap} recap */
function standings({ standings }) {
  const rows = standings.map((one) =>
    h(
      "li.seat-row",
      null,
      h("span.rank.soft", null, one.place),
      avatar(one),
      nameTag(".grow", one),
      h("span.small", null, words.tally(one)),
    ),
  );
  const rule =
    "A game gives 3, 2 and 1 points to its best people, and none to the last. A tie counts as one place.";
  const rest = rows.splice(MOST_STANDINGS);
  const list = [
    h("ol", null, rows),
    rest.length > 0 &&
      h("details", null, h("summary", null, `${rest.length} more`), h("ol", null, rest)),
  ];
  return rows.length > 0 && card(".tonight", "Standings", list, h("p.small.soft", null, rule));
}

/** @param {RecapGame} one @param {number} at @param {Content} extra */
function game(one, at, extra) {
  const { title, seats, story } = one;
  const [turn, moments] = [words.turnOf(one), story?.moments ?? []];
  const others = moments.filter((moment) => moment !== turn);
  /** @param {Moment} moment */
  const item = (moment) =>
    h("li", null, avatar(seats[moment.seat]), h("div", null, told(moment, seats)));
  return h(
    "li.card",
    null,
    h(
      "div.stack",
      null,
      h("h3.label", null, `Game ${at + 1} · ${title}`),
      h("p.winner-line", null, heads(words.winnersOf(one)), h("strong", null, words.result(one))),
      placings(one),
      chart(one, moments),
    ),
    h(
      "div.stack",
      null,
      turn && [h("h4.label", null, "What turned it"), h("ul.turns.decisive", null, item(turn))],
      others.length > 0 && [
        h("h4.label", null, others.length > 1 ? "Other big moments" : "Another big moment"),
        h("ul.turns", null, others.map(item)),
      ],
      extra,
    ),
  );
}

/** @param {RecapGame} game */
function placings({ seats, places }) {
  const behind = places
    .map((place, seat) => ({ place, seat }))
    .filter(({ place }) => place > 1)
    .sort((a, b) => a.place - b.place);
  const all = behind.map(({ place, seat }) => `${named(seats[seat])} (${ordinal(place)})`);
  const shown = all.slice(0, MOST_PLACED);
  if (all.length > shown.length) shown.push(`${all.length - shown.length} more`);
  return all.length > 0 && h("p.small.soft", null, `Ahead of ${listed(shown)}.`);
}

/** @param {Recap} recap @param {EveningAward} one */
function award({ standings }, one) {
  const players = one.who.map((at) => standings[at]);
  return h(
    "li.card.stack",
    null,
    h("h3.label.row", null, icon(words.signOf(one)), one.title),
    h("p.winner-line", null, heads(players), h("strong", null, words.names(players))),
    h("p.soft", null, one.evidence),
  );
}
