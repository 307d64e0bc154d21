// Turns the feed's new events into beats, and keeps the log of those that have been told.

import { device, dialogs, last, redraw, scenes } from "/web/js/kit.js";
import { isCorrection, scenesOf, sentence } from "../text.js";
import { ceremony } from "./bonuses.js";
import { happeningsOf, lingering, numbered, revealsOf } from "./happenings.js";

const SIP_MS = 7000;
// The longest that the telling may lag: at leisure, with a clock running, in a phone game, and with both.
const LAG_MS = { free: 20_000, timed: 7000, playing: 12_000, racing: 5000 };
const LOG_LENGTH = 200;

export class EventQueue {
  #session;
  /** @type {Beats<Happening>} */
  #beats;
  /** The phone minigame, as far as it is told or queued. @type {Scene | null} */
  #scene;
  /** The latest key of a happening that is no event of the feed. */
  #key = 0;
  /** The bonus beers that were handed out last, as a correction need not change them. */
  #handedOut = "";
  /** What has been told so far. @type {Numbered[]} */
  log = [];
  /** @type {{event: Told, until: number}[]} */
  #sips = [];
  /** The number of the latest sip that has been announced. */
  #sipped = 0;

  /** @param {Session} session @param {Beats<Happening>} beats @param {import("../minigames/reading.js").Reading} reading */
  constructor(session, beats, reading) {
    this.#session = session;
    this.#beats = beats;
    /** @type {RunView} */
    this.view = session.view;
    this.tv = session.screen === "tv";
    this.reading = reading;
    this.log = numbered(this.view.table);
    const scene = this.view.table.minigame?.scene ?? null;
    this.#scene = scene;
    const unanswered = scene?.yours.every(({ answer }) => answer === null);
    if (!this.tv && !scene?.revealed && unanswered) beats.add(this.#card(this.view.table));
  }

  get sips() {
    return this.#sips.filter(({ until }) => until > Date.now()).map(({ event }) => event);
  }

  /** @param {RunView} view */
  notice(view) {
    const [beats, before] = [this.#beats, this.view.table];
    if (view === this.view) return;
    this.view = view;
    const { table } = view;
    const { minigame: live } = table;
    for (const { shown } of beats.queue)
      if (shown) shown.minigame = scenes.withoutHidden(shown.minigame, scenesOf(table));
    const fresh = numbered(table).filter(({ number }) => number > before.told);
    const hasMoved = fresh.length > 0 || table.question !== before.question;
    const hasRevealed = (live?.scene?.revealed ?? 0) > (this.#scene?.revealed ?? 0);
    if (!table.bonuses) this.#handedOut = "";
    beats.keep(({ event, shown, lingers }) => {
      if (event.type === "bonus") return table.bonuses !== null;
      if (event.type !== "card") return !(lingers === "at leisure" && hasMoved);
      return live?.scene && live.card.id === shown?.minigame.card.id && !(this.tv && hasRevealed);
    });
    if (!hasMoved) return;
    for (const queued of beats.queue) queued.lingers = undefined;
    const happenings = this.#happenings(before, fresh);
    const corrections = fresh.filter(({ event }) => isCorrection(event)).slice(-2);
    const { reference } = this.#session.game;
    if (corrections.length)
      dialogs.notify(corrections.map(({ event }) => sentence(view, reference, event)).join(" "));
    // A result that has been taken back must not stay up.
    if (fresh.some(({ event }) => event.type === "taken_back") || view.ended_early) {
      beats.finish();
      for (const happening of happenings) happening.end?.();
      this.#sips = [];
      return;
    }
    const [untimed, timed] =
      live?.step === "phone" ? [LAG_MS.playing, LAG_MS.racing] : [LAG_MS.free, LAG_MS.timed];
    beats.add(lingering(happenings, table), view.deadline ? timed : untimed);
  }

  /** @param {RunTable} before @param {Numbered[]} fresh @returns {Happening[]} */
  #happenings(before, fresh) {
    const { view } = this;
    const { minigame: live } = view.table;
    const has = (/** @type {string} */ type) => fresh.some(({ event }) => event.type === type);
    const told = happeningsOf(this.#session, before, this.#scene, fresh);
    const isNew =
      has("play_began") || (fresh[0]?.number > before.told + 1 && !before.minigame?.scene);
    const reveals = live
      ? revealsOf(this.#session, isNew ? null : this.#scene, live, view.table)
      : [];
    this.#scene = live?.scene ?? (isNew ? null : this.#scene);
    return [
      ...told.map((happening) => this.#logged(happening)),
      ...(isNew ? this.#card(view.table) : []),
      ...(has("closing_began") ? this.#bonuses() : []),
      ...reveals,
    ];
  }

  /** @param {Happening} happening @returns {Happening} */
  #logged({ begin, ...happening }) {
    const { events = [] } = happening;
    return {
      ...happening,
      begin: () => {
        this.#announceSips(events);
        begin?.();
      },
      end: () => {
        this.#announceSips(events);
        const news = events.filter(({ number }) => number > (last(this.log)?.number ?? 0));
        this.log = [...this.log, ...news].slice(-LOG_LENGTH);
      },
    };
  }

  /** @param {RunTable} table @returns {Happening[]} */
  #card(table) {
    const { minigame } = table;
    const plays = minigame?.players.flat().some((seat) => this.view.yours.includes(seat));
    const ms = minigame?.scene && (plays || this.tv) && this.reading.msToGo(minigame);
    if (!ms || this.#beats.queue.some(({ event }) => event.type === "card")) return [];
    /** @type {Happening} */
    const card = {
      event: { type: "card" },
      number: --this.#key,
      table,
      shown: { minigame },
      part: "card",
    };
    card.wait = (shown, others) => this.reading.spared(ms, shown, others);
    // A phone in a pocket rings for its card.
    card.begin = () => this.view.prompts.length && device.play("turn");
    return [card];
  }

  /** @returns {Happening[]} */
  #bonuses() {
    const bonuses = JSON.stringify(this.view.table.bonuses);
    if (bonuses === this.#handedOut) return [];
    this.#handedOut = bonuses;
    this.#beats.keep(({ event }) => event.type !== "bonus");
    return ceremony(this.view).map((step) => ({
      ...step,
      number: --this.#key,
      part: "bonus",
      // A table without a TV gets the bell too.
      begin: () => device.play("team" in step.event ? "soldOut" : "dice"),
    }));
  }

  /** A notice comes with what caused it, and does not hold up the screen. @param {Numbered[]} events */
  #announceSips(events) {
    for (const { event, number } of events) {
      if (event.type !== "sipped" || number <= this.#sipped) continue;
      this.#sipped = number;
      this.#sips = [...this.#sips.slice(-2), { event, until: Date.now() + SIP_MS }];
      setTimeout(redraw, SIP_MS + 50);
    }
  }
}
