// Queues the beats of each step of a script, and keeps track of what they have told.

import { titled } from "../show/felt.js";
import { gainsOf } from "../show/scores.js";
import { tell } from "../show/tell.js";
import { lastNumbers, Recent } from "./recent.js";

// A long reveal may take this share of the time to answer, on top of its lead-in.
const SLACK = { share: 0.15, leastMs: 1000, untimedMs: 6000 };
const BEFORE_THE_PODIUM_MS = 30_000;

export class Telling {
  #table;
  /** The step that was queued last. Its table is kept new, since the host may hide an answer. */
  #latest = { after: /** @type {ScriptTable | undefined} */ (undefined) };

  /**
   * @param {Session} session @param {Beats} beats
   * @param {(table: ScriptTable) => Act} actOf
   * @param {(table: ScriptTable) => Content} controls What a phone has meanwhile.
   */
  constructor(session, beats, actOf, controls) {
    this.#table = /** @type {ScriptTable} */ (session.view.table);
    this.recent = new Recent(this.#table);
    this.session = session;
    this.beats = beats;
    this.actOf = actOf;
    this.controls = controls;
  }

  /** @param {ScriptView} view */
  follow({ table }) {
    const before = this.#table;
    this.#table = table;
    if (before.step !== table.step) {
      this.recent.add(before, table);
      // A race is on every screen at once, so its table shows what is untold.
      if (table.scene.race) this.beats.keep(() => false);
      else this.beats.add(this.#beatsOf(before, table), msFor(table));
    } else if (before !== table) {
      const { after } = this.#latest;
      const reworded = JSON.stringify(wordsOf(before)) !== JSON.stringify(wordsOf(table));
      if (reworded) this.beats.keep(({ part }) => part === this.#latest);
      if (after?.step === table.step) this.#latest.after = table;
    }
    if (!this.beats.now) this.recent.isUp();
  }

  /** @param {ScriptTable} before @param {ScriptTable} table @returns {Beat[]} */
  #beatsOf({ scene: before }, table) {
    const { session, recent } = this;
    const { scene, lead_in } = table;
    const part = { after: table };
    this.#latest = part;
    const dwells = gainsOf(before, scene).size > 0 || lead_in > 1 || !scene.asked.length;
    const beats = tell(before, () => this.actOf(part.after), { dwells, within: msFor(table) });
    const coming = beats.flatMap(({ told }) => told?.pictures ?? []);
    const fresh = lastNumbers(scene.revealed, scene.revealed - before.revealed);
    recent.pictures.shown(fresh.filter((number) => !coming.includes(number)));
    return beats.map(({ show, told, scores, round, ...beat }) => ({
      ...beat,
      part,
      show: (ms) => ({
        ...show(ms),
        title: titled(session.game.title, round),
        timer: null,
        controls: this.controls(part.after),
      }),
      begin: () => scores && session.scored(...scores),
      end() {
        recent.pictures.shown(told?.pictures ?? []);
        recent.lines.shown(told?.lines ?? []);
      },
    }));
  }
}

/** @param {ScriptTable} table */
const wordsOf = ({ scene: { news, reveals, picture } }) => [news, reveals, picture];

/** How long the telling may take before the open question needs the screen. @param {ScriptTable} table */
function msFor({ lead_in, seconds, scene }) {
  if (!scene.asked.length) return BEFORE_THE_PODIUM_MS;
  const slack = seconds ? 1000 * SLACK.share * seconds : SLACK.untimedMs;
  return 1000 * lead_in + Math.max(slack, SLACK.leastMs);
}
