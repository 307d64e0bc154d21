// The answer that is being typed or drawn. When its time is up, it is sent as it stands.

import { now } from "../api/requests.js";
import { notify } from "../app.js";
import { getStored, setStored } from "../lib/storage.js";

// Rules without a grace of their own leave no time for the way, so it comes off the player's.
const LEAST_GRACE_S = 2;

export class Draft {
  text = "";
  /** @type {Strokes} */
  strokes = [];
  timeIsUp = false;
  /** @type {Prompt | undefined} */
  #prompt;
  #sent = false;
  #dueAt = Infinity;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** With every redraw, which a running timer causes twice a second. */
  check() {
    const { prompt, view } = this.session;
    const open = prompt?.kind === "say" || prompt?.kind === "sketch" ? prompt : undefined;
    if (open?.key !== this.#prompt?.key) this.#goOnTo(open);
    const deadline = open?.deadline || Infinity;
    this.#dueAt = deadline - 1000 * Math.max(view.table.grace ?? 0, LEAST_GRACE_S);
    const was = this.timeIsUp;
    this.timeIsUp = now() >= this.#dueAt;
    if (was || !this.timeIsUp || this.#sent) return;
    const [did, done] = this.#isSketch() ? ["drew", "drawn"] : ["typed", "typed"];
    if (this.#isBlank()) return notify(`Time ran out, and you had ${done} nothing.`, "status");
    this.send().then((taken) => taken && notify(`Time ran out. What you ${did} counts.`, "status"));
  }

  /** A drawing outlasts a reload. @param {Strokes} strokes */
  keep(strokes) {
    this.strokes = strokes;
    const kept = strokes.length ? JSON.stringify({ for: this.#id(), strokes }) : "";
    setStored(`sketch.${this.#prompt?.seat}`, kept);
  }

  /** An empty drawing passes. A blank text is not sent. */
  async send() {
    const prompt = this.#prompt;
    if (!prompt || this.#sent || (this.#isBlank() && !this.#isSketch())) return false;
    this.#sent = true;
    const command = this.#isSketch()
      ? { type: "sketch", strokes: this.strokes.map((stroke) => [...stroke]) }
      : { type: "say", text: this.text };
    const taken = await this.session.send(command, prompt.key);
    if (prompt === this.#prompt) this.#sent = taken;
    return taken;
  }

  #isSketch() {
    return this.#prompt?.kind === "sketch";
  }

  #isBlank() {
    return !this.text.trim() && !this.strokes.length;
  }

  #id() {
    return `${this.session.view.night} ${this.#prompt?.key}`;
  }

  /** A phone that slept through the timer, or a host who moved on, must not go unexplained. @param {Prompt} [prompt] */
  #goOnTo(prompt) {
    const { prompts } = this.session.view;
    const closed = this.#prompt && !prompts.some(({ key }) => key === this.#prompt?.key);
    const missed = !this.#sent && !this.timeIsUp && (!this.#isBlank() || now() >= this.#dueAt);
    if (closed && missed) notify("That question closed without your answer.", "status");
    if (closed && this.#isSketch()) this.keep([]);
    [this.#prompt, this.text, this.#sent, this.timeIsUp] = [prompt, "", false, false];
    const kept = this.#isSketch() && JSON.parse(getStored(`sketch.${prompt?.seat}`) || "{}");
    this.strokes = kept.for === this.#id() ? kept.strokes : [];
  }
}
