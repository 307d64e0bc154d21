// Keeps the screen on. Plain http:// has no Wake Lock, but browsers also stay awake for a live video.

import { listen } from "./listening.js";
import { getStored, setStored } from "./storage.js";

const FRAME_MS = 1000;
const REWIND_SECONDS = 5;

const mixes = "audioSession" in navigator;
const isSafari = mixes || "webkitSetPresentationMode" in HTMLVideoElement.prototype;
const clip = isSafari && !("wakeLock" in navigator) ? silentClip() : undefined;

/** Before iOS 16.4, the one video that keeps the screen on also stops the phone's music. */
export const costsTheMusic = clip !== undefined && !mixes;

export const keepsMusic = () => getStored("music") === "kept";

/** @param {boolean} kept */
export function keepMusic(kept) {
  setStored("music", kept ? "kept" : "");
  if (kept) clip?.pause();
  else clip?.play().catch(() => {});
}

/** @returns {() => void} Lets the screen sleep again. */
export function stayAwake() {
  const hold = "wakeLock" in navigator ? byWakeLock() : clip ? byClip(clip) : byCanvas();
  const again = () => document.hidden || hold.take().catch(() => {});
  again();
  // Hiding the page ends it, and a phone that saves power grants it only on a tap.
  const stop = listen(
    [document, "visibilitychange", again],
    [window, "click", again],
    [window, "touchend", again],
  );
  return () => {
    stop();
    hold.release();
  };
}

function byWakeLock() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const release = () => lock?.then((held) => held?.release());
  async function take() {
    // Safari grants one only just after a tap, so one that is held is never given up for another.
    const request = () => navigator.wakeLock.request("screen").catch(() => undefined);
    lock = lock?.then((held) => (held && !held.released ? held : request())) ?? request();
  }
  return { take, release };
}

/** @param {Partial<HTMLVideoElement>} settings */
function backdrop(settings) {
  const video = document.createElement("video");
  video.setAttribute("aria-hidden", "true");
  return Object.assign(video, { className: "awake", playsInline: true }, settings);
}

/** WebKit stays awake only for a video that has a sound track, is not muted, and does not loop. */
function silentClip() {
  if (mixes) /** @type {any} */ (navigator).audioSession.type = "ambient";
  const video = backdrop({});
  // An iPhone may not count a video that is wholly transparent.
  video.style.opacity = "0.01";
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_SECONDS) video.currentTime = 0;
  });
  // A tap that loads it allows it to play later, so the one that joins a night is enough.
  addEventListener("click", () => video.isConnected || video.load(), true);
  return video;
}

/** @param {HTMLVideoElement} video */
function byClip(video) {
  // Safari asks for a video's URL in ranges, which the server does not offer.
  async function load() {
    const answer = await fetch("/web/awake.mp4");
    const file = await answer.blob();
    if (answer.ok) video.src ||= URL.createObjectURL(file);
  }
  async function take() {
    if (!video.src) await load();
    if (video.isConnected && !keepsMusic()) await video.play();
  }
  document.body.append(video);
  return { take, release: () => video.remove() };
}

/** It is muted, so it stops nobody's music. It fills the screen behind the page, as Chromium asks. */
function byCanvas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = getComputedStyle(document.body).backgroundColor;
  const paint = () => pen.fillRect(0, 0, canvas.width, canvas.height);
  const video = backdrop({ muted: true, srcObject: canvas.captureStream() });
  document.body.append(video);
  paint();
  const frames = setInterval(paint, FRAME_MS);
  function release() {
    clearInterval(frames);
    video.remove();
  }
  return { take: () => video.play(), release };
}
