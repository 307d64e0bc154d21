// Links that work from another device, and their QR codes.

import { call } from "../api/requests.js";
import { notify, redraw } from "../app.js";
import { h } from "../dom.js";
import { getStored, setStored } from "../lib/storage.js";
import { copy, select } from "./parts.js";

const QUIET_ZONE = 3;
const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

/** @type {Map<string, {answer?: any, asking: Promise<unknown>}>} */
const requests = new Map();

/** Its `answer` is undefined until it has come. @param {string} path @param {object} [body] */
function cached(path, body) {
  const key = path + JSON.stringify(body);
  /** @type {{answer?: any, asking: Promise<unknown>}} */
  const request = requests.get(key) ?? {
    asking: call(path, body, { anonymous: true }).then(
      (answer) => {
        request.answer = answer;
        redraw();
      },
      () => requests.delete(key),
    ),
  };
  requests.set(key, request);
  return request;
}

/** @returns {{answer?: {urls: string[], public: string | null}, asking: Promise<unknown>}} */
export const reach = () => cached("/v1/reach");

/** A server that was started again may have other addresses. */
export const askReachAgain = () => requests.clear();

function publicOrigin() {
  const { answer } = reach();
  // "localhost" would send a phone to itself.
  const urls = isLocal && answer ? answer.urls : [];
  const picked = urls.find((url) => url === getStored("address"));
  return answer?.public ?? picked ?? urls[0] ?? location.origin;
}

/** @param {string} path */
export const publicLink = (path) => publicOrigin() + path;

/** What a guest types to get here. */
export const publicHost = () => (reach().answer ? new URL(publicOrigin()).host : "…");

export const isOnWifi = () => /^(10|172|192)\.[\d.:]+$/.test(publicHost());

/** @param {string} path */
export async function copyLink(path) {
  if (!reach().answer) await reach().asking;
  copy(publicLink(path));
  if (isUnreachable())
    notify("Link copied, but only this machine can open it: the server is not on the network.");
}

/** On the server's own machine, which may have addresses that no phone reaches, such as a VPN's. */
export function addressPicker() {
  const { answer } = reach();
  if (!isLocal || !answer || answer.public || answer.urls.length < 2) return null;
  const choices = answer.urls.map((url) => [url, new URL(url).host]);
  return select("Phones can't connect? Try another address", choices, publicOrigin(), (url) =>
    setStored("address", url),
  );
}

function isUnreachable() {
  const { answer } = reach();
  return isLocal && answer?.urls.length === 0 && !answer.public;
}

export function unreachableWarning() {
  if (!isUnreachable()) return null;
  return h(
    "p.warning.unreachable",
    null,
    "Phones can't reach this server yet. Stop it, and start it again with ",
    h("code", null, "--host 0.0.0.0"),
    " added. This page then goes on by itself.",
  );
}

/** @param {string} path @param {string} label */
export function qrCode(path, label) {
  const code = reach().answer && cached("/v1/qr", { text: publicLink(path) }).answer;
  /** @type {string[]} */
  const rows = code?.rows ?? [];
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h(
    "svg.qr",
    { viewBox, role: "img", "aria-label": label },
    h("path", { d: runs.join("") }),
  );
}

/** @param {string} code */
export const spacedCode = (code) => `${code.slice(0, 3)} ${code.slice(3)}`;

/** Beside the code in a TV's corner, while a running night can still be joined. @param {View} view */
export const lateInvitation = ({ night, code }) =>
  code &&
  h(
    "div.late",
    null,
    qrCode(`/n/${night}`, "QR code of this room's link"),
    h("p.soft", null, "Join at ", h("bdi.clip", { translate: "no" }, publicHost())),
  );
