// Every sound is made here with Web Audio, from tones and bursts of noise.

import { redraw } from "../app.js";
import { getStored, setStored } from "./storage.js";

const BUZZ_MS = [60, 60, 120];
const STALE_MS = 1500;

/** @typedef {[start: number, hertz: number, seconds: number, wave?: OscillatorType | "noise"]} Note */

/** @param {number} semitones Above the middle C. */
const pitch = (semitones) => 261.63 * 2 ** (semitones / 12);

/** @param {number[]} semitones @param {number} gap @param {number} seconds @param {OscillatorType} wave @returns {Note[]} */
const run = (semitones, gap, seconds, wave, start = 0) =>
  semitones.map((one, at) => [start + at * gap, pitch(one), seconds, wave]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  dice: [0, 0.07, 0.16, 0.22, 0.33, 0.48].map(
    (start, at) => /** @type {Note} */ ([start, 1500 + 700 * (at % 3), 0.06, "noise"]),
  ),
  coins: run([35, 40, 35, 40, 43], 0.07, 0.3, "sine"),
  tick: run([21], 0, 0.12, "triangle"),
  soldOut: [0, 0.3].flatMap((start) => run([24, 36, 39.2], 0, 1.4, "sine", start)),
  spilled: run([7, 3, -2, -9], 0.11, 0.3, "triangle"),
  won: run([12, 16, 19], 0.1, 0.5, "triangle"),
  fanfare: [
    ...run([7, 7, 7], 0.14, 0.16, "sawtooth"),
    ...run([12, 16], 0.32, 0.4, "sawtooth", 0.42),
    ...run([0, 12, 16, 19], 0, 1.8, "triangle", 1.06),
  ],
  arrival: run([12, 19], 0.09, 0.25, "sine"),
  turn: run([19, 24], 0.16, 0.7, "sine"),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;
let wasHidden = false;

export const isMuted = () => getStored("sound") === "off";

/** @param {boolean} muted */
export const setMuted = (muted) => setStored("sound", muted ? "off" : "");

/** A browser lets a page make sound only after a tap or a key. */
export const isAllowed = () => audio !== undefined;

/** Starts the sound at the first tap, and again whenever the browser has stopped it. */
export function allowSound() {
  addEventListener("click", ({ isTrusted }) => {
    if (!isTrusted) return;
    // A redraw in the middle of a click would undo the tick of a radio button.
    if (!audio) setTimeout(redraw);
    // After a lock or a call, Safari's can be stuck for good, even while it says that it runs.
    if (!audio || wasHidden || `${audio.state}` === "interrupted") {
      audio?.close();
      [audio, wasHidden] = [new AudioContext(), false];
    }
    wake();
  });
  // An iPhone sends no click for a touch beside the controls.
  addEventListener("touchend", wake);
  document.addEventListener("visibilitychange", () => {
    wasHidden ||= document.hidden;
    wake();
  });
}

/** An iPhone stops the sound when it is locked, and may refuse to start it again without a touch. */
function wake() {
  if (audio && audio.state !== "running" && !document.hidden) audio.resume().catch(() => {});
}

/** @param {Sound} sound */
export function play(sound) {
  if (isMuted() || !audio) return;
  // An iPhone has no buzz.
  if (sound === "turn" && "vibrate" in navigator) navigator.vibrate(BUZZ_MS);
  sing(audio, SOUNDS[sound]);
}

/** @param {AudioContext} audio @param {Note[]} notes */
async function sing(audio, notes) {
  const asked = Date.now();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  // All that waited for a touch would else sound at once.
  if (audio.state !== "running" || Date.now() - asked > STALE_MS) return;
  for (const note of notes) strike(audio, note);
}

/** @param {AudioContext} audio @param {Note} note */
function strike(audio, [start, frequency, seconds, wave]) {
  const at = audio.currentTime + start;
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(wave === "noise" ? 0.9 : 0.16, at + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  const source =
    wave === "noise" ? noise(audio, seconds) : new OscillatorNode(audio, { type: wave, frequency });
  const colour = wave === "noise" ? { type: "bandpass", frequency, Q: 3 } : { frequency: 5000 };
  const filter = new BiquadFilterNode(audio, /** @type {BiquadFilterOptions} */ (colour));
  source.connect(filter).connect(volume).connect(audio.destination);
  source.start(at);
  source.stop(at + seconds);
}

/** @param {AudioContext} audio @param {number} seconds */
function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, at, samples) => {
    samples[at] = 2 * Math.random() - 1;
  });
  return new AudioBufferSourceNode(audio, { buffer });
}
