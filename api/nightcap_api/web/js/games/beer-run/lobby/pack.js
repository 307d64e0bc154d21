// The host's own cards, from a TOML file that the server reads.

import { call } from "../../../api/requests.js";
import { redraw } from "../../../app.js";
import { h } from "../../../dom.js";
import { icon } from "../../../ui/icons.js";
import { button, listed } from "../../../ui/parts.js";

const MAX_KILOBYTES = 256;

/** @param {import("./settings.js").Settings} settings @returns {() => Content} */
export function packPicker(settings) {
  let trouble = "";
  /** A view carries only the pack's name. @type {string[]} */
  let titles = [];

  /** @param {HTMLInputElement} input */
  async function read(input) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_KILOBYTES * 1024) throw new Error(`It is over ${MAX_KILOBYTES} KB.`);
      const { pack, warning } = await call(`/v1/games/${settings.session.game.id}/packs`, file);
      titles = [...pack.card, ...pack.drunk].map(({ title }) => title);
      trouble = warning ?? "";
      settings.change({ pack });
    } catch (error) {
      trouble = `${file.name} can't be used. ${/** @type {Error} */ (error).message}`;
    }
    input.value = "";
    redraw();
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
      h(
        "label.drop",
        null,
        icon("file"),
        pack ? "Choose another pack" : "Choose a pack: a TOML file",
        h("input", { type: "file", onchange: (/** @type {any} */ event) => read(event.target) }),
      ),
    ];
  };
}
