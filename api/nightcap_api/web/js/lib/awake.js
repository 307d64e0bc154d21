// Keeps the screen on. Plain http:// has no Wake Lock, but browsers also stay awake for a live video.

import { listen } from "./listening.js";

const FRAME_MS = 1000;

/** @returns {() => void} Lets the screen sleep again. */
export function stayAwake() {
  const hold = "wakeLock" in navigator ? byWakeLock() : byVideo();
  const again = () => document.hidden || hold.take().catch(() => {});
  again();
  // Hiding the page ends it, and a phone that saves power grants it only on a tap.
  const stop = listen([document, "visibilitychange", again], [window, "click", again]);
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
    release();
    lock = navigator.wakeLock.request("screen").catch(() => undefined);
  }
  return { take, release };
}

/** It is silent, so it stops nobody's music. It fills the screen behind the page, as Chromium asks. */
function byVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = getComputedStyle(document.body).backgroundColor;
  const paint = () => pen.fillRect(0, 0, canvas.width, canvas.height);
  const video = Object.assign(document.createElement("video"), {
    className: "awake",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  paint();
  const frames = setInterval(paint, FRAME_MS);
  function release() {
    clearInterval(frames);
    video.remove();
  }
  return { take: () => video.play(), release };
}
