// The host's own questions in a script's lobby. A game of ten becomes a game of those ten.

import * as questions from "../../dialogs/questions/kept.js";
import { open as openQuestions } from "../../dialogs/questions/open.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, counted } from "../../ui/parts.js";

/** @typedef {import("../../games/plain/schema.js").Field} Field */

/** @param {number} own @param {number} asked */
function howMany(own, asked) {
  if (own === asked) return "The game asks just these, in this order.";
  if (own > asked) return `The game asks the first ${asked}, and a rematch goes on from there.`;
  return `The game asks these, and then ${asked - own} of its own.`;
}

/**
 * @param {Session} session @param {Field | undefined} counter The house rule that counts questions.
 * @param {(field: Field) => Content} control
 */
export function ownQuestions(session, counter, control) {
  const key = session.game.id;
  const { pack } = session.view.options;
  const [{ count }, trouble] = [questions.kept(key), questions.trouble(session, key)];

  /** @param {{question: unknown[]} | null} own */
  function use(own) {
    /** @type {Record<string, unknown>} */
    const options = { pack: own };
    const size = own?.question.length ?? 0;
    // Mending a word must not undo a length that the host has set.
    const isNew = !session.view.options.pack || size !== questions.kept(key).count;
    if (counter && isNew) {
      const { minimum = 1, maximum = Infinity, default: usual } = counter.schema;
      options[counter.name] = size >= minimum && size <= maximum ? size : usual;
    }
    return session.send({ type: "set_options", options });
  }

  const extra = (/** @type {number} */ own) =>
    counter &&
    session.view.options.pack &&
    h(
      "div.pair",
      null,
      h("p.small", null, howMany(own, session.view.options[counter.name])),
      control(counter),
    );
  const inUse = Boolean(pack) && count > 0;
  const open = () => openQuestions(session, { key, use, extra, inUse });
  const remove = async () => (await use(null)) && questions.keep(key, { trouble: "" });
  const label = inUse ? `Your own ${counted(count, "question")}` : "Your own questions";
  return [
    h(
      "div.spread",
      null,
      button(".grow", open, icon(pack ? "check" : "plus"), label),
      pack && button(".quiet", remove, "Remove"),
    ),
    trouble && h("p.warning", null, trouble),
  ];
}
