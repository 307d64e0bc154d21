// "How it works", for each version, made of the game's own pieces.

import { dialogs, faces, h, last, scenes, ui, words } from "/web/js/kit.js";
import { isParty, STAND_INS, scoreArt, sign } from "./art.js";
import { streetMap } from "./board/crawl.js";
import { track } from "./board/loop.js";
import { spaceArt } from "./board/pieces.js";

const LINE_UPS = [
  [[0], [1], [2], [3]],
  [
    [0, 2],
    [1, 3],
  ],
  [[1], [0, 2, 3]],
];

/** @param {number} team */
const pawn = (team) => faces.avatar(STAND_INS[team][0]);

/** @param {Content[]} content */
const pieces = (...content) => h("div.pieces", null, content);

/** @param {number} frame */
const sides = (frame) =>
  pieces(
    LINE_UPS[frame % LINE_UPS.length].map((side, at) => [
      at > 0 && h("em", null, "vs"),
      side.map(pawn),
    ]),
  );

/** @type {Slide} */
const TWO_FORMS = {
  title: "On phones, or for real",
  text: "Each card says how to win, and its rules are a tap away. On phones, the server deals and judges. At the table you play with cups and balls, and someone taps who won. The host can correct any result.",
  scene: () => pieces(ui.icon("phone"), scenes.chip("A♠"), h("em", null, "or"), sign("cup")),
};

/** @param {string} title @param {string} text @param {string[]} scores @param {(place: number) => Content} [face] @returns {Slide} */
const ending = (title, text, scores, face = pawn) => ({
  title,
  text,
  scene: () =>
    ui.podium(
      scores.map((score, at) => ({
        place: at + 1,
        face: face(at),
        name: face === pawn ? STAND_INS[at][0].name : "",
        score,
      })),
    ),
});

/** @param {RunBox} box @returns {Slide[]} */
const fullSlides = (box) => [
  {
    title: "Run for the beers",
    brief: `Roll, race to a beer, and buy it for ${box.beer_price} coins.`,
    text: `Four teams take turns to roll and move${box.crawl ? ", and pick their way at each fork" : ""}. When you reach a beer, you can buy it for ${box.beer_price} coins, and it moves to another site. You start with ${box.start_coins}.`,
    scene(frame) {
      const [layout, standing] = [box.crawl?.board ?? box.board, [(frame % 3) + 1, 12, 17, 31]];
      const board = layout && { layout, beers: [1, 3, 5], turn: 0 };
      return board && (layout.cells ? streetMap(board, standing) : track("wide", board, standing));
    },
  },
  {
    title: "Mind where you land",
    brief: "Blue spaces pay coins, red ones cost coins, and green ones bring surprises.",
    text: `Blue pays ${box.space_coins} coins, and red costs ${box.space_coins}. Green spaces do the rest. You can hold three items, and play one before you roll.`,
    scene: () =>
      h(
        "ul.legend",
        null,
        Object.entries({
          blue: "Coins",
          red: "Pay up",
          shop: "Shop",
          item: "Free item",
          drunk: "Drunk card",
          swap_a: "Swap",
          coin: "Coin toss",
          battle: "Battle",
        }).map(([space, name]) => h("li", null, spaceArt(space), name)),
      ),
  },
  {
    title: "A minigame ends each round",
    brief: `A minigame ends each round, and its winners get ${box.win_coins} coins.`,
    text: `The colours that the teams landed on make the sides, and green is wild. Each winning team gets ${box.win_coins} coins. Partners take turns to play.`,
    scene: sides,
  },
  TWO_FORMS,
  ending(
    "Most beers wins",
    "At the end, there is a bonus beer for the most minigames won, and one for the greatest distance. Coins break a tie.",
    ["4 beers", "3 beers", "2 beers"],
  ),
];

/** @returns {Slide[]} */
const miniSlides = () => [
  {
    title: "Minigames, and nothing else",
    brief: "Each round is one minigame, and dice make new sides every time.",
    text: "Four teams of one or two play a minigame each round. Dice make new sides every time, and partners take turns to play.",
    scene: sides,
  },
  TWO_FORMS,
  ending(
    "Most wins takes it",
    "Play a number of rounds, or be the first to a number of wins. Teams that finish level share the night.",
    ["5 wins", "4 wins", "2 wins"],
  ),
];

/** @returns {Slide[]} */
const partySlides = () => [
  {
    title: "Everyone plays at once",
    brief: "Everyone plays each minigame at once, for themselves, on phones or in the room.",
    text: "Ten games for a crowd of 4 to 99. On phones, a clock keeps things moving, and nobody waits for a phone in a pocket. Latecomers join with the code on the TV.",
    scene: () => pieces(ui.icon("phone"), ui.die(5), sign("cup"), scoreArt("points")),
  },
  {
    title: "The host keeps the score",
    brief: "Phones keep their own score. After a game in the room, the host taps the places.",
    text: "After a game at the table, the host taps the names in finishing order. Guests without a phone are added by name, and play those games too.",
    scene: () => pieces(["1", "2", "2", "4"].map(scenes.chip)),
  },
  ending(
    "Four styles",
    "Play to a number of wins, or a tournament for points, or just for fun with a forfeit for the losers, or by your own rules.",
    ["212", "198", "181"],
    (at) => faces.avatar({ name: "ABC"[at], homie: null, colour: at }),
  ),
];

/** @param {Game<RunBox>} game */
function slidesOf({ reference, options }) {
  const slides = reference.board ? fullSlides : isParty({ options }) ? partySlides : miniSlides;
  return slides(reference);
}

/** @param {Game<RunBox>} game */
export const howItWorks = (game) => dialogs.slides(slidesOf(game), ".even");

/** By this night's own options. @param {RunView} view */
function goal({ options, table: { board, rounds, to_wins } }) {
  const after = rounds ? ` after ${rounds} rounds` : "";
  if (board)
    return `Most beers${after} wins, with bonus beers for most minigames won and for distance.`;
  if (options.style === "fun") return "It is just for fun: win each game, or pay the forfeit.";
  if (options.style === "custom") return "Play by the host's own rules: most points wins.";
  if (options.style === "tournament")
    return `The higher you finish, the more points. Most points${after} wins.`;
  return to_wins
    ? `Be the first to win ${words.counted(to_wins, "minigame")}.`
    : `Win the most minigames${after.replace("after", "in")}.`;
}

/** The goal first, over the last slide's podium. @param {Session} session @returns {OpeningSlide[]} */
export function opening({ game, view }) {
  const all = slidesOf(game);
  const rest = all.flatMap(({ brief, scene }) => (brief ? { text: brief, scene } : []));
  const forms = "Play each on phones or at the table. Its card says how to win.";
  const more = rest.length < 2 ? [{ text: forms, scene: TWO_FORMS.scene }] : [];
  const isForWins = isParty(view) && view.options.style === "standard";
  const first = { text: goal(view), scene: last(isForWins ? miniSlides() : all).scene };
  return [first, ...rest, ...more].map((slide) => ({ ...slide, look: ".even" }));
}
