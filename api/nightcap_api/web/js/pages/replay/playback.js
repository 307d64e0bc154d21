// A place in a finished night: which record, seen by whom, and whether it is playing.

import { notify, redraw } from "../../app.js";
import { withMarks } from "../../ui/players.js";

const AUTOPLAY_MS = 700;
const CHAPTER_MS = 3500;

/** @typedef {{log(): Promise<string>, view(query: string, signal?: AbortSignal): Promise<View>, review?(): Promise<Review>, own?(): Promise<View>, night?: string}} Source */

export class Playback {
  /** @type {Map<string, Promise<View>>} */
  #views = new Map();
  /** @type {Map<string, AbortController>} */
  #underWay = new Map();
  #timer = 0;
  playing = false;
  /** The newest view that has arrived. It can lag a moment behind `step`. @type {View} */
  view;

  /**
   * @param {Source} source
   * @param {LogRecord[]} records
   * @param {View} last
   * @param {{step: number, name: string}[]} chapters
   */
  constructor(source, records, last, chapters) {
    this.source = source;
    this.records = records;
    this.last = last;
    this.chapters = chapters;
    this.view = last;
    this.step = last.seq;
    /** A seat's number, "all", or "" for a spectator. */
    this.viewer = "all";
  }

  get query() {
    return this.#query(this.step);
  }

  /** @param {number} step */
  async show(step, viewer = this.viewer) {
    this.step = Math.min(Math.max(step, 1), this.records.length);
    this.viewer = viewer;
    const { query } = this;
    redraw();
    this.#abortAllBut(query);
    const view = await this.#fetch(query).catch((error) => {
      if (error.name !== "AbortError") notify(error.message);
    });
    if (!view || query !== this.query) return;
    this.view = withMarks(view);
    redraw();
    if (this.step < this.records.length) this.#fetch(this.#query(this.step + 1)).catch(() => {});
  }

  /** @param {number} step */
  jump(step) {
    this.stop();
    return this.show(step);
  }

  /** @param {1 | -1} direction */
  jumpChapter(direction) {
    const steps = [1, ...this.chapters.map(({ step }) => step), this.records.length];
    const ahead = steps.filter((step) => (step - this.step) * direction > 0);
    return this.jump(ahead[direction > 0 ? 0 : ahead.length - 1] ?? this.step);
  }

  toggle() {
    if (this.playing) return this.stop();
    this.playing = true;
    this.#play(this.step < this.records.length ? this.step + 1 : 1);
  }

  stop() {
    clearTimeout(this.#timer);
    this.playing = false;
    redraw();
  }

  close() {
    this.stop();
    this.#abortAllBut("");
  }

  /** @param {number} step */
  async #play(step) {
    await this.show(step);
    if (!this.playing || step !== this.step) return;
    if (step >= this.records.length) return this.stop();
    const lingers = this.chapters.slice(1).some((chapter) => chapter.step === step);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#play(step + 1), lingers ? CHAPTER_MS : AUTOPLAY_MS);
  }

  /** @param {number} step */
  #query(step) {
    return `step=${step}${this.viewer && `&seat=${this.viewer}`}`;
  }

  /** @param {string} query */
  #fetch(query) {
    const known = this.#views.get(query);
    if (known) return known;
    const asking = new AbortController();
    const view = this.source.view(query, asking.signal);
    this.#views.set(query, view);
    this.#underWay.set(query, asking);
    // After an abort, the same query may be under way anew.
    view.then(
      () => asking.signal.aborted || this.#underWay.delete(query),
      () => asking.signal.aborted || this.#forget(query),
    );
    return view;
  }

  /** The server drops the work for a request that is aborted. @param {string} wanted */
  #abortAllBut(wanted) {
    for (const query of this.#underWay.keys()) if (query !== wanted) this.#forget(query);
  }

  /** @param {string} query */
  #forget(query) {
    this.#underWay.get(query)?.abort();
    this.#underWay.delete(query);
    this.#views.delete(query);
  }
}
