// One WebSocket to a night, from its first message to its end.

import { patched } from "./patches.js";
import { Refused } from "./requests.js";

const GREETING_MS = 5000;
// Longer than a server gives a game that hangs.
const ANSWER_MS = 8000;
// A screen is out of reach after 10 seconds without one.
const HEARTBEAT_MS = 4000;

/** @template T @param {T} value @returns {T} */
const copied = (value) => JSON.parse(JSON.stringify(value));

/**
 * @param {string} path
 * @param {string} token Empty for a spectator.
 * @param {AbortSignal} signal
 * @param {(view?: View) => void} heard Without a view, it is only a sign of life.
 * @param {(reaction: Reaction) => void} [reacted]
 * @param {string} [code]
 */
export function openSocket(path, token, signal, heard, reacted, code) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {View | undefined} */
  let view;
  /** @type {Map<number, (answer?: {problem?: Problem}) => void>} */
  const unanswered = new Map();
  let lastId = 0;
  /** @type {Promise<unknown>} */
  let steps = Promise.resolve();
  /** @type {(problem?: Problem) => void} */
  let resolveEnded;
  /** @type {Promise<{spoke: boolean, problem?: Problem}>} */
  const ended = new Promise((resolve) => {
    resolveEnded = (problem) => resolve({ spoke: view !== undefined, problem });
  });
  const greeting = setTimeout(end, GREETING_MS);
  const heartbeat = setInterval(() => token && view && socket?.send("{}"), HEARTBEAT_MS);

  /** It does not wait for the close event, which a dead network holds up. @param {Problem} [problem] */
  function end(problem) {
    clearTimeout(greeting);
    clearInterval(heartbeat);
    socket?.close();
    socket = undefined;
    for (const answered of unanswered.values()) answered();
    resolveEnded(problem);
  }

  /** Inflating takes a moment, and later messages must not overtake. @param {() => unknown} step */
  function inTurn(step) {
    steps = steps.then(step).catch((error) => {
      end();
      console.error(error);
    });
  }

  /** @param {any} message */
  function receive(message) {
    if (!socket) return;
    clearTimeout(greeting);
    // The server answers in order, and has no id for a message that it could not read.
    if ("id" in message) unanswered.get(message.id ?? [...unanswered.keys()][0])?.(message);
    else if (message.problem) return end(message.problem);
    if (message.reaction) reacted?.(message.reaction);
    const changed = message.view ?? (message.changes && patched(view, message.changes));
    view = changed ?? view;
    // Screens get copies, so that neither side can change what the other holds.
    heard(changed && copied(changed));
  }

  /**
   * Resolves to the view after the command, or to nothing if its fate is unknown.
   * @param {{command: Command, prompt?: string, key: string}} message
   * @returns {Promise<View | undefined>}
   */
  async function send(message) {
    if (!socket || !view) return;
    const id = ++lastId;
    const timer = setTimeout(end, ANSWER_MS);
    socket.send(JSON.stringify({ id, ...message }));
    const answer = await new Promise((resolve) => unanswered.set(id, resolve));
    clearTimeout(timer);
    unanswered.delete(id);
    if (!answer || answer.problem?.status >= 500) return;
    if (answer.problem) throw new Refused(answer.problem.code, answer.problem.detail);
    return copied(view);
  }

  signal.addEventListener("abort", () => end());
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket`);
    const deflate = "DecompressionStream" in window;
    const asked = { changes: true, pings: true, heartbeats: true, reactions: Boolean(reacted) };
    const hello = {
      token: token || undefined,
      code: code || undefined,
      deflate,
      screen: true,
      ...asked,
    };
    socket.onopen = () => socket?.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => inTurn(async () => receive(await decoded(data)));
    socket.onclose = () => inTurn(() => end());
  } catch {
    // Safari throws where a policy forbids the socket.
    end();
  }
  return { ended, send };
}

/** @param {string | Blob} data */
function decoded(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
