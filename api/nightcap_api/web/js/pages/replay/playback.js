// A place in a finished night: which record, seen by whom, and whether it is playing.

import { attempt, redraw } from "../../app.js";
import { Beats } from "../../frame/beats.js";
import { play } from "../../lib/sound.js";
import { withMarks } from "../../ui/players.js";
import { nextShot } from "./shots.js";

const SPEEDS = [1, 2, 4];

/**
 * @typedef {object} Source
 * @property {() => Promise<string>} log
 * @property {(query: string, signal?: AbortSignal) => Promise<View>} view
 * @property {(what: "captions" | "review") => Promise<any>} study
 * @property {() => Promise<View>} [own]
 * @property {string} [night]
 */
/** @typedef {import("./shots.js").Shot} Shot */

export class Playback {
  /** @type {Map<string, Promise<View>>} */
  #views = new Map();
  /** @type {Map<string, AbortController>} */
  #underWay = new Map();
  #beats = new Beats(
    () => {},
    play,
    () => (this.reel ? 1 : 1 / this.speed),
  );
  /** The latest call of `show`, which alone may change the screen. */
  #asked = 0;
  playing = false;
  speed = 1;
  /** A seat's number, "all", or "" for a spectator. It changes only together with `view`. */
  viewer = "";
  /** The same, once its view has come. */
  #wantedViewer = "";
  /** @type {Captions} */
  captions = { steps: [], chapters: [] };
  /** @type {Review | undefined} */
  review;
  /** The highlights, while they are on. @type {Shot[] | undefined} */
  reel;
  /** The one of them that is up. @type {Shot | undefined} */
  shot;

  /** @param {Source} source @param {LogRecord[]} records @param {View} last A spectator's. */
  constructor(source, records, last) {
    this.source = source;
    this.records = records;
    this.last = last;
    this.view = last;
    /** Where the slider is. `view` can lag a moment behind. */
    this.step = last.seq;
  }

  /** Of what is on the screen. */
  get query() {
    return queryOf(this.view.seq, this.viewer);
  }

  /** Whether it got there. If the view does not come, all stays as it was. @param {number} step */
  async show(step, viewer = this.#wantedViewer) {
    this.step = Math.min(Math.max(step, 1), this.records.length);
    this.#wantedViewer = viewer;
    const [asked, query] = [++this.#asked, queryOf(this.step, viewer)];
    redraw();
    this.#abortAllBut(query);
    const view = await attempt(() =>
      this.#fetch(query).catch((error) => {
        if (asked === this.#asked) throw error;
      }),
    );
    if (asked !== this.#asked) return false;
    if (!view) {
      [this.step, this.#wantedViewer] = [this.view.seq, this.viewer];
      this.stop();
      return false;
    }
    [this.view, this.viewer] = [withMarks(view), viewer];
    redraw();
    if (!this.playing) this.#fetchAhead(this.step + 1);
    return true;
  }

  /** @param {number} step */
  jump(step) {
    this.stop();
    return this.show(step);
  }

  /** @param {string} viewer */
  async lookThrough(viewer) {
    if (this.playing) this.#beats.keep(() => false);
    if ((await this.show(this.step, viewer)) && this.playing) this.#tell(this.#after(this.step));
  }

  /** To the nearest of these steps, or else to an end. @param {{step: number}[]} stops @param {1 | -1} direction */
  jumpAmong(stops, direction) {
    const steps = [1, ...stops.map(({ step }) => step), this.records.length];
    const ahead = steps.filter((step) => (step - this.step) * direction > 0);
    return this.jump(ahead[direction > 0 ? 0 : ahead.length - 1] ?? this.step);
  }

  toggle() {
    if (this.playing) this.stop();
    else if (this.reel) this.run(this.reel, this.shot?.kind === "ending" ? 0 : this.shot?.part);
    else this.#start(this.#after(this.step) ?? this.#after(0));
  }

  /** Plays the highlights, from one of their parts. @param {Shot[]} reel */
  run(reel, part = 0) {
    const shot = reel.find((one) => one.part === part);
    if (!shot) return;
    this.reel = reel;
    this.#start(shot);
  }

  leaveHighlights() {
    [this.reel, this.shot] = [undefined, undefined];
    this.stop();
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    redraw();
  }

  stop() {
    this.#beats.keep(() => false);
    this.playing = false;
    redraw();
  }

  close() {
    this.stop();
    this.#asked++;
    this.#abortAllBut("");
  }

  /** @param {Shot | undefined} shot */
  #start(shot) {
    this.stop();
    this.playing = true;
    this.#tell(shot);
  }

  /** A shot's time begins once its view has come. @param {Shot | undefined} shot */
  async #tell(shot) {
    if (!shot) return this.stop();
    if (!(await this.show(shot.step))) return;
    this.shot = this.reel?.includes(shot) ? shot : undefined;
    redraw();
    const following = () =>
      this.reel ? this.reel[this.reel.indexOf(shot) + 1] : this.#after(shot.step);
    const next = following();
    if (!this.playing || !(next || this.reel)) return this.stop();
    if (next) this.#fetchAhead(next.step);
    const end = () => queueMicrotask(() => this.playing && this.#tell(following()));
    this.#beats.add([{ wait: shot.wait, sound: shot.sound, end }]);
  }

  /** @param {number} step */
  #after(step) {
    const { captions, records, last } = this;
    return nextShot(captions.steps, step, records.length, this.#wantedViewer, last.seats.length);
  }

  /** @param {number} step */
  #fetchAhead(step) {
    if (step <= this.records.length) this.#fetch(queryOf(step, this.viewer)).catch(() => {});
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

/** @param {number} step @param {string} viewer */
const queryOf = (step, viewer) => `step=${step}${viewer && `&seat=${viewer}`}`;
