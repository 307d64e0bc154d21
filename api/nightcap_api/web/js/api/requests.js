// Requests to the public API. Each is safe to repeat, so a lost one is sent again.

import { getStored, setStored } from "../lib/storage.js";

const RETRY_MS = [300, 700, 1500, 2500, 3000, 3000, 3000, 3000];
const TIMEOUT_MS = 10_000;
// The Date header counts whole seconds, so a smaller difference says nothing.
const TRUSTED_SKEW_MS = 2000;

let skew = 0;

export class Refused extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/** The server's time, whatever this device's clock says. */
export const now = () => Date.now() + skew;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const hasToken = () => getStored("token") !== "";

/**
 * One try. A server that has lost this guest is asked again, as by a stranger.
 * @param {string} path
 * @param {RequestInit & {headers?: Record<string, string>, anonymous?: boolean}} init
 * @returns {Promise<Response>}
 */
export async function send(path, init) {
  const token = init.anonymous ? "" : getStored("token");
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { ...init, headers });
  const difference = Date.parse(response.headers.get("date") ?? "") + 1000 - Date.now();
  skew = Math.abs(difference) > TRUSTED_SKEW_MS ? difference : 0;
  if (response.ok) return response;
  if (response.status >= 500) throw new Error("The server is busy.");
  const problem = await response.json().catch(() => ({ detail: "The request was refused." }));
  if (problem.code !== "bad_token" || !token) throw new Refused(problem.code, problem.detail);
  if (getStored("token") === token) setStored("token", "");
  return send(path, init);
}

/** @param {string} path @param {object | Blob} [body] */
export async function text(path, body, anonymous = false) {
  const init = body && {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body),
    headers: { "Idempotency-Key": randomKey() },
  };
  for (const pause of RETRY_MS) {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), TIMEOUT_MS);
    try {
      return await (await send(path, { ...init, anonymous, signal: limit.signal })).text();
    } catch (error) {
      if (error instanceof Refused) throw error;
    } finally {
      clearTimeout(timer);
    }
    await sleep(pause);
  }
  throw new Error("The server can't be reached. Check your connection, and try again.");
}

/** @param {string} path @param {object | Blob} [body] @returns {Promise<any>} */
export const call = async (path, body, anonymous = false) =>
  JSON.parse(await text(path, body, anonymous));

/** @param {string} path @param {object} body @returns {Promise<string>} The night's id. */
export async function takeSeat(path, body) {
  const seated = await call(path, body);
  setStored("token", seated.token);
  return seated.night;
}

/** @param {string} night */
export const nightPath = (night) => `/v1/nights/${encodeURIComponent(night)}`;

/** @param {string} rules Such as "beer-run/1". A bare id means the newest. @returns {Promise<GameInfo>} */
export async function gameInfo(rules) {
  if (rules.includes("/"))
    return call(`/v1/games/${rules.split("/").map(encodeURIComponent).join("/")}`);
  const game = (await call("/v1/games")).games.find(
    (/** @type {GameInfo} */ { id }) => id === rules,
  );
  if (!game) throw new Refused("unknown_game", "This server does not know that game.");
  return game;
}

// Plain http:// has no crypto.randomUUID.
const randomKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");
