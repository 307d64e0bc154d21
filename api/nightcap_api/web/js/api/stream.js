// A night's stream, kept open through lost connections, restarts and locked phones.

import { nightPath, Refused, send } from "./requests.js";

// The server sends something every 15 seconds.
const SILENCE_MS = 35_000;
const LONGEST_PAUSE_MS = 3000;

/**
 * @param {string} night
 * @param {boolean} anonymous
 * @param {object} listener
 * @param {(view: View) => Promise<void>} listener.prepare Loads what it takes to show the view.
 * @param {(view: View) => void} listener.view Never gets a view from a connection that has ended.
 * @param {() => void} listener.lost
 * @param {(why: Refused) => void} listener.gone
 * @returns {{reconnect(): void, close(): void}}
 */
export function subscribe(night, anonymous, listener) {
  let connection = new AbortController();
  let timer = 0;
  let failures = 0;

  function hangUp() {
    clearTimeout(timer);
    connection.abort();
  }

  async function connect() {
    hangUp();
    // A browser has six connections to a host, and hidden tabs would use them up.
    if (document.hidden) return;
    connection = new AbortController();
    const { signal } = connection;
    try {
      expectMore();
      await read(await send(`${nightPath(night)}/stream`, { anonymous, signal }), signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refused && !error.code?.startsWith("too_many")) {
        close();
        listener.gone(error);
      }
    }
    if (!signal.aborted) retry();
  }

  /** @param {Response} response @param {AbortSignal} signal */
  async function read(response, signal) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    const decoder = new TextDecoder();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (signal.aborted) return;
      expectMore();
      failures = 0;
      const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      const newest = lines.filter((line) => line.startsWith("data: ")).pop();
      if (!newest) continue;
      const view = JSON.parse(newest.slice("data: ".length));
      await listener.prepare(view);
      // The next connection may be another guest's, and may have shown the same record already.
      if (!signal.aborted) listener.view(view);
    }
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
  }

  function retry() {
    hangUp();
    listener.lost();
    const pause = Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MS);
    timer = setTimeout(connect, pause * (0.5 + Math.random() / 2));
  }

  function close() {
    hangUp();
    watching.abort();
  }

  const watching = new AbortController();
  document.addEventListener("visibilitychange", connect, { signal: watching.signal });
  addEventListener("online", connect, { signal: watching.signal });
  addEventListener("offline", retry, { signal: watching.signal });
  connect();
  return { reconnect: connect, close };
}
