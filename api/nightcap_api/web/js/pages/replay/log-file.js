// A replay of a log file. The server checks the file, and holds it in memory for a while.

import { call, Refused, request } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { filePicker, link, message } from "../../ui/parts.js";
import { replayPage } from "./replay.js";

const MAX_MEGABYTES = 8;
// Each server behind one address holds its own files.
const MOST_MISSES = 3;

/** @param {File} file @returns {Promise<import("./playback.js").Source>} */
async function checked(file) {
  const check = (/** @type {Blob} */ body) => request("/v1/logs/check", body);
  let held = await check(file);
  const log = held.text;
  /** @type {ReturnType<typeof check> | undefined} */
  let checking;

  /** @param {string} path @param {AbortSignal} [signal] */
  async function ask(path, signal) {
    for (let misses = 0; ; misses++) {
      const asked = held;
      try {
        return await call(`${asked.headers.get("location")}/${path}`, undefined, {
          signal,
        });
      } catch (error) {
        const forgotten = error instanceof Refused && error.code === "no_such_log";
        if (!forgotten || misses === MOST_MISSES) throw error;
      }
      if (asked !== held) continue;
      // One upload serves every step that is asked for meanwhile, so no step aborts it.
      checking ??= check(new Blob([log])).finally(() => (checking = undefined));
      held = await checking;
    }
  }

  return {
    log: async () => log,
    view: (query, signal) => ask(`replay?${query}`, signal),
    study: ask,
  };
}

/** @returns {Page} */
export function filePage() {
  /** @type {Page | undefined} */
  let replay;
  let status = "";
  let closed = false;

  /** @param {File} file */
  async function open(file) {
    status = "Checking…";
    redraw();
    try {
      if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`It is over ${MAX_MEGABYTES} MB.`);
      const source = await checked(file);
      if (!closed) replay = replayPage(source, new URLSearchParams());
    } catch (error) {
      status = `${file.name} can't be replayed. ${/** @type {Error} */ (error).message}`;
    }
  }

  const picker = () =>
    message(
      "Replay a log file",
      h("p.soft", null, "It is checked against its seed, shown here, and stored nowhere."),
      filePicker("Choose a file, or drop it here", open),
      h("p", { role: "status", class: status && "warning" }, status),
      link(".button.quiet", "/", "Back to the bar"),
    );

  return {
    title: () => "Replay · Nightcap",
    render: () => replay?.render() ?? picker(),
    close() {
      closed = true;
      replay?.close?.();
    },
  };
}
