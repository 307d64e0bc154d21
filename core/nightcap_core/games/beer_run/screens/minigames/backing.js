// Those who sit a minigame out back a side, for bragging rights. It travels as a reaction, and is in no log.

import { button, device, dialogs, faces, h, words } from "/web/js/kit.js";
import { isParty, token } from "../art.js";
import { few, teamNames, teamOf } from "../text.js";

const MOST_SIDES = 2;
const EVENTS_IN_A_ROUND = 5;

/** @typedef {{seat: number | null, backs: number}} Call */
/**
 * @typedef {object} Book
 * @property {string} night
 * @property {number} told
 * @property {Call[]} open On the minigame under way.
 * @property {Call[]} closed On the last one, in case its result is taken back.
 * @property {boolean} correcting
 * @property {{number: number, right: Call[]}[]} results Only those that someone had a call on.
 */

/** Whether the minigame's sides can still be backed. @param {RunView} view */
function isOpen({ reactions, phase, table: { minigame } }) {
  if (!reactions || phase !== "playing" || !minigame || minigame.sides.length < 2) return false;
  return minigame.step !== "correction" && !minigame.scene?.revealed;
}

/** In a party, whoever is there when the game begins plays it. @param {RunView} view @param {Minigame | null} minigame @param {number | null} seat */
function plays(view, minigame, seat) {
  if (seat === null || !minigame) return false;
  if (isParty(view) && minigame.step === "intro") return !view.table.teams[seat]?.presence;
  return minigame.players.some((side) => side.includes(seat));
}

/** @param {RunView} view @param {Call[]} calls */
function callers(view, calls) {
  const names = calls.flatMap(({ seat }) => (seat === null ? [] : faces.name(view.seats[seat])));
  const unseated = calls.length - names.length;
  return few([...names, ...(unseated ? [words.counted(unseated, "spectator")] : [])]);
}

/** A TV follows everyone's calls, and a phone its own. */
export class Backing {
  /** @type {Book} */
  #book;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.tv = session.screen === "tv";
    const kept = !this.tv && JSON.parse(device.load("backing") || "null");
    const { night, view } = session;
    const empty = { open: [], closed: [], correcting: false, results: [] };
    this.#book = kept?.night === night ? kept : { ...empty, night, told: view.table.told };
  }

  /** @param {RunView} view @param {{event: Told, number: number}[]} feed */
  notice(view, feed) {
    const book = this.#book;
    const fresh = feed.filter(({ number }) => number > book.told);
    if (!fresh.length) return;
    // A phone that slept through a whole round cannot tell which result was its own.
    if (fresh[0].number > book.told + EVENTS_IN_A_ROUND) book.open = [];
    for (const { event, number } of fresh) {
      if (event.type === "decided") this.#settle(view, event, number);
      if (event.type === "minigame_called") book.open = [];
      if (event.type === "voided") book.correcting = false;
      if (event.type === "taken_back") {
        book.correcting = true;
        if (book.closed.length) book.results.pop();
      }
    }
    book.open = book.open.filter(({ seat }) => !plays(view, view.table.minigame, seat));
    book.told = view.table.told;
    this.#keep();
  }

  /** A call is final, so a seat's second is ignored. @param {Reaction} reaction */
  hear({ seat, backs }) {
    /** @type {RunView} */
    const view = this.session.view;
    const { minigame } = view.table;
    if (backs === undefined || !isOpen(view) || plays(view, minigame, seat)) return;
    if (seat !== null && this.#book.open.some((call) => call.seat === seat)) return;
    this.#book.open.push({ seat, backs });
  }

  /** For a phone's dock. */
  offer() {
    /** @type {RunView} */
    const view = this.session.view;
    const [call] = this.#book.open;
    if (!view.table.minigame || view.table.minigame.step === "correction") return null;
    if (call) {
      const side = teamNames(view, this.#sideOf(view, call));
      return h("p.small.soft.backed", { role: "status" }, `You back ${side}`, this.#record());
    }
    const open = () => dialogs.open("Who will win?", () => this.#sides());
    return this.#mayBack && button(".quiet.slim", open, "Back a side", this.#record());
  }

  /** For a TV: who backs whom, in a line. */
  board() {
    /** @type {RunView} */
    const view = this.session.view;
    return (view.table.minigame?.sides ?? [])
      .map((side) => ({
        side,
        calls: this.#book.open.filter(({ backs }) => side.includes(teamOf(view, backs))),
      }))
      .filter(({ calls }) => calls.length)
      .sort((a, b) => b.calls.length - a.calls.length)
      .slice(0, MOST_SIDES)
      .map(({ side, calls }) => {
        const verb = calls.length > 1 ? "back" : "backs";
        return `${callers(view, calls)} ${verb} ${teamNames(view, side)}.`;
      })
      .join(" ");
  }

  /** Who called it. @param {number} number The result's. */
  verdict(number) {
    const right = this.#book.results.find((one) => one.number === number)?.right;
    if (!right) return null;
    const text = this.tv
      ? `${right.length ? callers(this.session.view, right) : "Nobody"} called it`
      : [right.length ? "You called it" : "You backed the wrong side", this.#record()];
    return h("p.called", null, text);
  }

  get #mayBack() {
    /** @type {RunView} */
    const view = this.session.view;
    const playing = view.yours.some((seat) => plays(view, view.table.minigame, seat));
    return isOpen(view) && !playing && !view.imported;
  }

  /** @param {RunView} view @param {Call} call */
  #sideOf(view, { backs }) {
    const team = teamOf(view, backs);
    return view.table.minigame?.sides.find((side) => side.includes(team)) ?? [team];
  }

  #record() {
    const { results } = this.#book;
    const right = results.filter((one) => one.right.length).length;
    return results.length > 0 && ` · called ${right} of ${results.length}`;
  }

  #sides() {
    /** @type {RunView} */
    const view = this.session.view;
    const { minigame } = view.table;
    if (!minigame || !this.#mayBack) return h("p.soft", null, "It is too late for this one.");
    const buttons = minigame.sides.map((side, at) => {
      const tokens = side.map((team) => token(view, team));
      const back = () => this.#back(minigame.players[at][0]);
      return button(".winner", back, h("span.row", null, tokens), teamNames(view, side));
    });
    return [
      h("p.small.soft", null, "It is for bragging rights only, and you can't change it."),
      h("div.pair", null, buttons),
    ];
  }

  /** @param {number} backs */
  async #back(backs) {
    const { session } = this;
    const call = { seat: session.view.yours[0] ?? null, backs };
    dialogs.close();
    // It counts from the tap, as the result may come before the server's answer.
    this.#book.open = [call];
    if (!(await dialogs.attempt(() => session.react({ reaction: "cheers", backs }))))
      this.#book.open = this.#book.open.filter((one) => one !== call);
    this.#keep();
  }

  /** @param {RunView} view @param {Told} result @param {number} number */
  #settle(view, { places: [winners = []] }, number) {
    const book = this.#book;
    if (!book.correcting) [book.closed, book.open] = [book.open, []];
    book.correcting = false;
    const right = book.closed.filter(({ backs }) => winners.includes(teamOf(view, backs)));
    if (book.closed.length) book.results.push({ number, right });
  }

  #keep() {
    if (!this.tv) device.save("backing", JSON.stringify(this.#book));
  }
}
