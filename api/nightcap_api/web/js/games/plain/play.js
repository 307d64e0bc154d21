// A night of any game in play, and its closing time.

import { h } from "../../dom.js";
import { awaitedNames, button, humanized } from "../../ui/parts.js";
import { named } from "../../ui/players.js";
import { answers } from "./answers.js";
import { lastMove, moveList } from "./moves.js";

const SMALLEST_PERCENT = 30;

/** @param {Session} session @returns {PlayScreen} */
export function play(session) {
  const { game } = session;
  /** @type {{id: string, render(): Content} | undefined} */
  let controls;

  /** @param {View} view @param {Prompt} prompt */
  function turn(view, prompt) {
    const send = (/** @type {Command} */ command) => session.send(command, prompt.key);
    const id = JSON.stringify([prompt.key, prompt.choices]);
    if (controls?.id !== id) controls = { id, render: answers(game, view.seats, prompt, send) };
    const whose = session.view.yours.length > 1 ? `${named(view.seats[prompt.seat])}'s` : "Your";
    const what = prompt.kind === "turn" ? "" : `: ${humanized(prompt.kind).toLowerCase()}`;
    return h(
      "div.plain-turn",
      { key: prompt.key, "aria-busy": session.isSending(prompt) },
      h(
        "div.spread",
        null,
        h("h2", { "data-focus": true }, `${whose} turn${what}`),
        button(".quiet", () => send({ type: "autopilot" }), "Let a Homie answer"),
      ),
      h("div.plain-answers", null, controls.render()),
    );
  }

  /** @param {View} view @returns {Slots} */
  function render(view) {
    const stage = tableOf(session, view);
    if (view.phase === "over") return { ending: { side: stage, layout: "plain-closing" } };
    const [prompt] = view.prompts;
    const status = view.paused ? "Paused" : `Waiting for ${awaitedNames(view)}`;
    return {
      layout: "plain",
      stage,
      controls: [
        session.screen !== "tv" && lastMove(view),
        prompt && !view.paused
          ? turn(view, prompt)
          : h("div.waiting", { role: "status" }, h("p.soft", null, status)),
      ],
    };
  }

  return { render };
}

/** @param {Session} session @param {View} view */
function tableOf({ game, screen }, view) {
  const moves = view.phase !== "over" && moveList(view, screen !== "tv");
  const table = h("div.plain-table", null, game.screens.table?.(view, game), moves);
  return screen === "tv" ? h("div.plain-fit", { created: shrinkToFit }, table) : table;
}

/** Nobody can scroll a TV. Old moves go before anything shrinks. @param {HTMLElement} frame */
function shrinkToFit(frame) {
  const table = /** @type {HTMLElement} */ (frame.firstElementChild);
  const overflows = () =>
    frame.scrollHeight > frame.clientHeight ||
    [...frame.querySelectorAll(".plain-grid")].some((grid) => grid.scrollWidth > grid.clientWidth);
  function fit() {
    table.style.zoom = "";
    frame.classList.remove("crowded");
    frame.classList.toggle("crowded", overflows());
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      table.style.zoom = `${percent}%`;
      if (!overflows()) return;
    }
  }
  new ResizeObserver(fit).observe(frame);
  new MutationObserver(fit).observe(table, { subtree: true, childList: true, characterData: true });
}
