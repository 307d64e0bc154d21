// A replay of a log file. The server checks the file, and stores nothing.

import { call, text } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { filePicker, link, message } from "../../ui/parts.js";
import { replayPage } from "./replay.js";

const MAX_MEGABYTES = 8;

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
      const log = await text("/v1/logs/check", file);
      const body = new Blob([log]);
      const view = (/** @type {string} */ query) => call(`/v1/logs/replay?${query}`, body);
      if (!closed) replay = replayPage({ log: async () => log, view }, new URLSearchParams());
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
