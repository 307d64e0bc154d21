// The one player of beats. The server answers at once, so each device tells what happened at a
// pace that people can follow.

const READING_MS = { glance: 1500, letter: 32, least: 2600, most: 5500 };

/** How long a text takes to read. @param {string} text */
export function readingMs(text) {
  const { glance, letter, least, most } = READING_MS;
  return Math.min(Math.max(glance + letter * text.length, least), most);
}

/** @param {Beat} beat */
const waitOf = ({ wait, say }) => wait ?? (say ? readingMs(say) : 0);

/** @template {Beat} [B=Beat] */
export class Beats {
  /** @type {B[]} */
  #queue = [];
  /** The beat that has begun, and when. @type {{beat?: B, since: number}} */
  #up = { since: 0 };
  #timer = 0;
  /** @type {number[]} */
  #sounds = [];
  #changed;
  #play;
  #scale;
  /** The share of its `wait` that each beat gets: by the host's speed, and so that the telling catches up. */
  pace = 1;
  /** How long the beat that is up really gets. */
  ms = 0;

  /**
   * @param {() => void} changed Another beat is up, or none.
   * @param {(sound: Sound) => void} play
   * @param {() => number} scale What the host's speed multiplies times by.
   */
  constructor(changed, play, scale = () => 1) {
    this.#scale = scale;
    this.#changed = changed;
    this.#play = play;
  }

  /** @returns {B | undefined} */
  get now() {
    return this.#queue[0];
  }

  /** From the one that is up. @returns {readonly B[]} */
  get queue() {
    return this.#queue;
  }

  /** @param {B[]} beats @param {number} within The most milliseconds that all the queue may take at the normal speed. */
  add(beats, within = Infinity) {
    this.#queue.push(...beats);
    const hurry = this.#hurriedMs > within ? Math.max(within, 0) / (this.#hurriedMs || 1) : 1;
    this.pace = hurry * this.#scale();
    this.#schedule();
  }

  /** Takes the other beats out, as if they had never been added. @param {(beat: B) => unknown} wanted */
  keep(wanted) {
    this.#queue = this.#queue.filter(wanted);
    this.#schedule();
  }

  next() {
    this.#drop();
    this.#schedule();
  }

  /** To the next beat of another `part`. */
  skip() {
    const part = this.now?.part;
    while (this.now && this.now.part === part) this.#drop();
    this.#schedule();
  }

  /** To the present. */
  finish() {
    while (this.now) this.#drop();
    this.#schedule();
  }

  get #hurriedMs() {
    const waits = this.#queue.map(waitOf).filter(Number.isFinite);
    return /** @type {number[]} */ (waits).reduce((sum, ms) => sum + ms, 0);
  }

  /** @param {B} beat */
  #msOf(beat) {
    const wait = waitOf(beat);
    if (typeof wait === "number") return wait === Infinity ? wait : wait * this.pace;
    const shown = beat === this.#up.beat ? Date.now() - this.#up.since : 0;
    return wait(shown, this.#hurriedMs * this.pace);
  }

  #drop() {
    this.#queue.shift()?.end?.();
  }

  #schedule() {
    clearTimeout(this.#timer);
    while (this.now && this.#msOf(this.now) <= 0) this.#drop();
    const beat = this.now;
    const isNew = beat !== this.#up.beat;
    if (isNew) this.#up = { beat, since: Date.now() };
    this.ms = beat ? this.#msOf(beat) : 0;
    if (beat && this.ms < Infinity)
      this.#timer = setTimeout(() => this.next(), this.#up.since + this.ms - Date.now());
    if (!isNew) return;
    for (const timer of this.#sounds.splice(0)) clearTimeout(timer);
    for (const cue of [beat?.sound ?? []].flat()) {
      if (typeof cue === "string") this.#play(cue);
      else this.#sounds.push(setTimeout(() => this.#play(cue.sound), cue.at * this.ms));
    }
    this.#changed();
    beat?.begin?.();
  }
}
