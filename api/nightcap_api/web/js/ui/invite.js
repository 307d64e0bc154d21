// Links that work from another device, and their QR codes.

import { call } from "../api/requests.js";
import { redraw } from "../app.js";
import { h } from "../dom.js";

const QUIET_ZONE = 3;
const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

/** @type {Map<string, any>} */
const answers = new Map();

/** Undefined until the answer has come. @param {string} path @param {object} [body] */
function cached(path, body) {
  const key = path + JSON.stringify(body);
  if (!answers.has(key)) {
    answers.set(key, undefined);
    call(path, body).then(
      (answer) => {
        answers.set(key, answer);
        redraw();
      },
      () => answers.delete(key),
    );
  }
  return answers.get(key);
}

/** "localhost" would send a phone to itself. @returns {string} */
export const publicOrigin = () => (isLocal && cached("/v1/reach")?.urls[0]) || location.origin;

export function unreachableWarning() {
  if (!isLocal || cached("/v1/reach")?.urls.length !== 0) return null;
  const flag = h("code", null, "--host 0.0.0.0");
  return h(
    "p.warning",
    null,
    "Phones can't reach this server yet. Start it again with ",
    flag,
    ".",
  );
}

/** @param {string} path @param {string} label */
export function qrCode(path, label) {
  /** @type {string[]} */
  const rows = cached("/v1/qr", { text: publicOrigin() + path })?.rows ?? [];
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

/** For a TV, while a running night can still be joined. @param {View} view */
export const lateInvitation = ({ night, code }) =>
  code &&
  h(
    "section.card.late",
    { "aria-label": "Invitation" },
    qrCode(`/n/${night}`, "QR code of this room's link"),
    h(
      "div",
      null,
      h("p.soft.clip", null, "Join at ", h("strong", null, new URL(publicOrigin()).host)),
      h("p.big-code", null, spacedCode(code)),
    ),
  );
