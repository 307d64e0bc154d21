// The host's own cards, from a TOML file that the server reads.

import { call } from "../../../api/requests.js";
import { h } from "../../../dom.js";
import { button, filePicker, listed } from "../../../ui/parts.js";

const MAX_KILOBYTES = 256;

/** @param {import("./settings.js").Settings} settings @returns {() => Content} */
export function packPicker(settings) {
  let trouble = "";
  /** A view carries only the pack's name. @type {string[]} */
  let titles = [];

  /** @param {File} file */
  async function read(file) {
    try {
      if (file.size > MAX_KILOBYTES * 1024) throw new Error(`It is over ${MAX_KILOBYTES} KB.`);
      const { pack, warning } = await call(`/v1/games/${settings.session.game.id}/packs`, file);
      titles = [...pack.card, ...pack.drunk].map(({ title }) => title);
      trouble = warning ?? "";
      settings.change({ pack });
    } catch (error) {
      trouble = `${file.name} can't be used. ${/** @type {Error} */ (error).message}`;
    }
  }

  function remove() {
    [trouble, titles] = ["", []];
    settings.change({ pack: null });
  }

  return () => {
    const { pack } = settings.values;
    return [
      pack &&
        h(
          "div.spread",
          null,
          h(
            "p.grow",
            null,
            h("bdi", null, h("strong", null, pack.name)),
            h("br"),
            h("span.small.soft", null, listed(titles)),
          ),
          button("", remove, "Remove"),
        ),
      h("p", { role: "status", class: trouble ? "warning" : "unseen" }, trouble),
      filePicker(pack ? "Choose another pack" : "Choose a pack: a TOML file", read),
    ];
  };
}
