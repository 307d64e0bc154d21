// A night's event stream, for where a proxy lets no socket through.

import { send } from "./requests.js";

/**
 * Resolves when the stream ends.
 * @param {string} path
 * @param {boolean} anonymous
 * @param {AbortSignal} signal
 * @param {(view?: View) => void} heard Without a view, it is only a sign of life.
 * @param {(reaction: Reaction) => void} [reacted]
 * @param {string} [code]
 */
export async function readStream(path, anonymous, signal, heard, reacted, code) {
  const asked = { screen: "true", ...(reacted && { reactions: "true" }), ...(code && { code }) };
  const response = await send(`${path}/stream?${new URLSearchParams(asked)}`, {
    anonymous,
    signal,
  });
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (rest + decoder.decode(part.value, { stream: true })).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) if (event.startsWith("event: reaction")) reacted?.(dataOf(event));
    const newest = events.filter((event) => event.startsWith("id: ")).pop();
    heard(newest && dataOf(newest));
  }
}

/** @param {string} event */
const dataOf = (event) => JSON.parse(event.slice(event.indexOf("data: ") + "data: ".length));
