// Something to do while others move: call where they land, what they catch, or who takes a minigame's next round.
// A call is for bragging rights, and never leaves the phone.

import { button, h, redraw } from "/web/js/kit.js";
import { isParty, TEAMS, token } from "../art.js";
import { lastTurn } from "../board/moments.js";
import { spaceArt } from "../board/pieces.js";
import { byHomies, teamName, teamNames, teamOf } from "../text.js";

const VERDICT_MS = 3000;
const GOOD_CATCH = 5;
const COLOURS = { blue: "Blue", red: "Red", item: "Other" };

/**
 * `judge` says whether a guess was right, or nothing while it is open.
 * @typedef {{key: string, question: string, options: Content[], judge: Judge}} Offer
 * @typedef {(guess: number, told: Numbered[], scene?: Scene | null) => boolean | undefined} Judge
 */

/** @param {RunView} view @param {Numbered[]} told @param {(event: Told) => boolean} wanted */
const firstSince = (view, told, wanted) =>
  told.find(({ event, number }) => number > view.table.told && wanted(event))?.event;

/** On the next person who has yet to roll. @param {RunView} view @returns {Offer | undefined} */
function onALanding(view) {
  const { board, feed, round } = view.table;
  if (!board || board.turn === null) return;
  const from = board.turn + Number(lastTurn(feed).some(({ type }) => type === "rolled"));
  const own = view.yours.map((seat) => teamOf(view, seat));
  const team = [...Array(TEAMS).keys()].find(
    (one) => one >= from && !own.includes(one) && !byHomies(view, [one]),
  );
  if (team === undefined) return;
  const spaces = Object.keys(COLOURS);
  return {
    key: `${round} ${team}`,
    question: `Where will ${teamName(view, team)} land?`,
    options: Object.entries(COLOURS).map(([space, name]) => [spaceArt(space), name]),
    judge(guess, told) {
      const landing = firstSince(view, told, (one) => one.type === "landed" && one.team === team);
      if (!landing) return;
      const { space } = landing;
      return spaces[guess] === (spaces.includes(space) ? space : "item");
    },
  };
}

/** @param {RunView} view @param {Minigame} minigame @returns {Offer | undefined} */
function onACatch(view, { sides: [[team]] }) {
  if (view.yours.some((seat) => teamOf(view, seat) === team)) return;
  return {
    key: `${view.table.round} ${team} catch`,
    question: `How many will ${teamName(view, team)} catch?`,
    options: [`Under ${GOOD_CATCH}`, `${GOOD_CATCH} or more`],
    judge(guess, told) {
      const toss = firstSince(view, told, ({ type }) => type === "decided");
      return toss && guess === Number((toss.gains[0]?.coins ?? 0) >= GOOD_CATCH);
    },
  };
}

/** @param {Move} move */
const worth = ({ gain, mark }) => gain ?? (mark === "good" ? 1 : mark ? -1 : 0);

/** For whoever is out of a minigame, or was never in it. @param {RunView} view @param {Minigame} minigame @returns {Offer | undefined} */
function onARound(view, { scene, players, sides, card }) {
  if (!scene?.revealed || isParty(view)) return;
  const isIn = (/** @type {number} */ seat) => !scene.out.includes(seat);
  const left = [...players.keys()].filter((side) => players[side].some(isIn));
  const playing = players.flat().filter(isIn);
  if (left.length < 2 || view.yours.some((seat) => playing.includes(seat))) return;
  return {
    key: card.id,
    question: "Who does best next?",
    options: left.map((side) => [token(view, sides[side][0]), teamNames(view, sides[side])]),
    judge(guess, _, now) {
      const fresh = (now?.revealed ?? 0) - scene.revealed;
      const moves = (fresh > 0 ? (now?.reveals.slice(-fresh) ?? []) : [])
        .map(({ moves = [], settled = 0 }) => moves.slice(settled))
        .find((list) => list.some(worth));
      if (!moves) return;
      const scores = left.map((side) =>
        moves.reduce((sum, one) => sum + (players[side].includes(one.seat) ? worth(one) : 0), 0),
      );
      return scores[guess] === Math.max(...scores) && scores[guess] > Math.min(...scores);
    },
  };
}

export class Calls {
  /** @type {(Offer & {guess: number})[]} */
  #open = [];
  #record = { right: 0, all: 0 };
  #verdict = { right: false, until: 0 };

  /** @param {RunView} view @param {Numbered[]} told What the screen has told. @param {boolean} isRevealing */
  settle({ table }, told, isRevealing) {
    const scene = isRevealing ? null : (table.minigame ?? table.last)?.scene;
    this.#open = this.#open.filter(({ key, guess, judge }) => {
      const right = judge(guess, told, scene);
      // A minigame can end with no more points.
      if (right === undefined) return isRevealing || key !== table.last?.card.id;
      this.#record = { right: this.#record.right + Number(right), all: this.#record.all + 1 };
      this.#verdict = { right, until: Date.now() + VERDICT_MS };
      setTimeout(redraw, VERDICT_MS + 50);
      return false;
    });
  }

  verdict() {
    const { right, all } = this.#record;
    const said = this.#verdict.right ? "You called it" : "You called it wrong";
    return (
      Date.now() < this.#verdict.until &&
      h("p.called.small", { key: all, role: "status" }, `${said} · ${right} of ${all}`)
    );
  }

  /** @param {RunView} view */
  offer(view) {
    const { minigame, closing } = view.table;
    if (view.prompts.length || view.paused || closing || view.phase !== "playing") return null;
    const onIt = minigame?.purpose === "coin" ? onACatch : onARound;
    const offer = minigame ? onIt(view, minigame) : onALanding(view);
    if (!offer || view.imported || this.#open.some(({ key }) => key === offer.key)) return null;
    const call = (/** @type {number} */ guess) => () => {
      this.#open.push({ ...offer, guess });
      redraw();
    };
    return h(
      "div.calls",
      { key: offer.key, role: "group", "aria-label": offer.question },
      h("p.small.soft", { "aria-hidden": true }, offer.question),
      h(
        "div.picks",
        null,
        offer.options.map((option, guess) => button("", call(guess), option)),
      ),
    );
  }
}
