// Homies as company: now and then one gloats or groans on the TV. None of it reaches the server.

import { redraw } from "../app.js";
import { h } from "../dom.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { avatar, colourOf, named, nameTag } from "../ui/players.js";
import { MANNERS } from "./manners.js";

/** @typedef {import("./manners.js").Occasion} Occasion */
/** @typedef {{seat: number, occasion: Occasion, about?: number}} Cause */

const SHOWN_MS = 4000;
// A change of the lead is worth a word sooner than a few points are.
/** @type {Record<Occasion, number>} */
const QUIET_MS = { won: 0, lost: 0, lead: 15_000, passed: 15_000, gain: 40_000, loss: 30_000 };

/** @param {number[]} scores */
function leaderOf(scores) {
  const best = Math.max(...scores);
  return scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : -1;
}

/** What there is to remark on, the best first. @param {number[]} before @param {number[]} after @returns {Cause[]} */
function causesOf(before, after) {
  const [led, leads] = [leaderOf(before), leaderOf(after)];
  const gains = after.map((score, seat) => score - before[seat]);
  const [most, least] = [Math.max(...gains), Math.min(...gains)];
  /** @type {(Cause | false)[]} */
  const causes = [
    leads !== led && { seat: leads, occasion: "lead" },
    leads !== led && leads >= 0 && { seat: led, occasion: "passed", about: leads },
    ...gains.map((gain, seat) => {
      if (gain < 0 && gain === least) return { seat, occasion: /** @type {const} */ ("loss") };
      return gain > 0 && gain === most && { seat, occasion: /** @type {const} */ ("gain") };
    }),
  ];
  return causes.flatMap((one) => one || []);
}

export class Company {
  /** @type {{seat: number, text: string} | undefined} */
  #remark;
  #spoke = { at: -Infinity, seat: -1 };
  /** How often each Homie has had each occasion, so that it goes through its lines. @type {Map<string, number>} */
  #counts = new Map();
  #closed = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Session} session */
  static async of(session) {
    await loadStylesheet("/web/css/company.css");
    return new Company(session);
  }

  /** By seat, where more is better. @param {number[]} before @param {number[]} after */
  scored(before, after) {
    this.#choose(causesOf(before, after));
  }

  /** For when the podium is up. */
  closingTime() {
    const { winners, seats } = this.session.view;
    if (this.#closed || !winners?.length) return;
    this.#closed = true;
    this.#choose([
      ...winners.map((seat) => /** @type {Cause} */ ({ seat, occasion: "won" })),
      ...seats.map(
        (_, seat) => /** @type {Cause} */ ({ seat, occasion: "lost", about: winners[0] }),
      ),
    ]);
  }

  /** @param {Cause[]} causes */
  #choose(causes) {
    const { seats, reactions, vacated, seq } = this.session.view;
    const quiet = Date.now() - this.#spoke.at;
    // Nobody puts words in the mouth of a friend who has left.
    const ready = causes.filter(
      ({ seat, occasion }) =>
        seats[seat]?.homie && !vacated.includes(seat) && quiet >= QUIET_MS[occasion],
    );
    const equals = ready.filter(({ occasion }) => occasion === ready[0].occasion);
    const cause = equals.find(({ seat }) => seat !== this.#spoke.seat) ?? equals[0];
    if (!cause || !reactions) return;
    const { seat, occasion, about = seat } = cause;
    const lines = MANNERS[(seats[seat].colour ?? 0) % MANNERS.length][occasion];
    const count = (this.#counts.get(`${seat} ${occasion}`) ?? seq) + 1;
    this.#counts.set(`${seat} ${occasion}`, count);
    const remark = { seat, text: lines[count % lines.length].split("#").join(named(seats[about])) };
    [this.#remark, this.#spoke] = [remark, { at: Date.now(), seat }];
    setTimeout(() => {
      if (this.#remark === remark) this.#remark = undefined;
      redraw();
    }, SHOWN_MS);
    redraw();
  }

  render() {
    if (!this.#remark) return null;
    const { seat, text } = this.#remark;
    const homie = this.session.view.seats[seat];
    return h(
      `p.remark.${colourOf(homie)}`,
      { key: text },
      avatar(homie),
      h("span.bubble", null, nameTag("", homie), text),
    );
  }
}
