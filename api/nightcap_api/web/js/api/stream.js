// A night's event stream, for where a proxy lets no socket through.

import { send } from "./requests.js";

/**
 * Resolves when the stream ends.
 * @param {string} path
 * @param {boolean} anonymous
 * @param {AbortSignal} signal
 * @param {(view?: View) => void} heard Without a view, it is only a sign of life.
 */
export async function readStream(path, anonymous, signal, heard) {
  const response = await send(`${path}/stream`, { anonymous, signal });
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    const newest = lines.filter((line) => line.startsWith("data: ")).pop();
    heard(newest && JSON.parse(newest.slice("data: ".length)));
  }
}
