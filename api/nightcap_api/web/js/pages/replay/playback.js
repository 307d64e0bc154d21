// A place in a finished night: which record, seen by whom, and whether it is playing.

import { attempt, redraw } from "../../app.js";

const AUTOPLAY_MS = 700;
const CHAPTER_MS = 3500;

/** @typedef {{log(): Promise<string>, view(query: string): Promise<View>, review?(): Promise<Review>, night?: string}} Source */

export class Playback {
  /** @type {Map<string, Promise<View>>} */
  #views = new Map();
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
    const view = await attempt(() => this.#fetch(query));
    if (view && query === this.query) this.view = view;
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
    return this.jump(ahead.at(direction > 0 ? 0 : -1) ?? this.step);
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
    const view = this.#views.get(query) ?? this.source.view(query);
    this.#views.set(query, view);
    view.catch(() => this.#views.delete(query));
    return view;
  }
}
