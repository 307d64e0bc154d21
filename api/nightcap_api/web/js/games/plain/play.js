// A night of any game in play, and its closing time.

import { call, now } from "../../api/requests.js";
import { attempt } from "../../app.js";
import { menuButton, seedFlag } from "../../dialogs/menu.js";
import { h } from "../../dom.js";
import { closingScreen } from "../../pages/night/closing.js";
import { countdown } from "../../ui/countdown.js";
import { lateInvitation } from "../../ui/invite.js";
import { awaitedNames, button, cover, humanized, topBar } from "../../ui/parts.js";
import { named } from "../../ui/players.js";
import { podium, stepOf, verdict, verdictSign } from "../../ui/podium.js";
import { answers } from "./answers.js";

const PODIUM = 3;
const SMALLEST_PERCENT = 30;

/** @param {Session} session */
export function play(session) {
  const { game } = session;
  const tv = session.screen === "tv";
  const viewFor = narrowedViews(session);
  /** On a shared device, the seat whose player has lifted the cover. @type {number | undefined} */
  let holder;
  /** @type {{id: string, render(): Content} | undefined} */
  let controls;
  // A view gives only the deadline, so the ring starts full when that is first seen.
  let timer = { deadline: 0, seconds: 0 };
  scrollTo(0, 0);

  /** @param {View} view */
  function header(view) {
    const { deadline } = view;
    if (deadline && deadline !== timer.deadline) {
      timer = { deadline, seconds: Math.max(Math.round((deadline - now()) / 1000), 1) };
    }
    const clock = countdown(view, timer.seconds);
    return topBar(
      ".over-table",
      h("h1.clip", null, game.title),
      seedFlag(view),
      clock,
      menuButton(session),
    );
  }

  /** @param {View} view @param {Prompt} prompt */
  function turn(view, prompt) {
    const send = (/** @type {Command} */ command) => session.send(command, prompt.key);
    const id = JSON.stringify([prompt.key, prompt.choices]);
    if (controls?.id !== id) controls = { id, render: answers(game, view.seats, prompt, send) };
    const whose = view.yours.length > 1 ? `${named(view.seats[prompt.seat])}'s` : "Your";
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

  function render() {
    const { view } = session;
    if (view.phase === "over") return closing(session);
    const shared = view.yours.length > 1;
    const prompt = view.prompts.find(({ seat }) => seat === holder) ?? view.prompts[0];
    if (prompt?.seat !== holder) holder = undefined;
    if (shared && prompt && holder === undefined) {
      return [header(view), cover(view, prompt.seat, () => (holder = prompt.seat))];
    }
    const shown = shared ? viewFor(holder) : view;
    const status = view.paused ? "Paused" : `Waiting for ${awaitedNames(view)}`;
    return [
      header(view),
      h(
        "main.table.plain",
        { key: "table" },
        h("div.stage", null, shown && tableOf(session, shown)),
        h(
          "section.dock",
          { "aria-label": "Your turn" },
          prompt && !view.paused
            ? turn(view, prompt)
            : h("div.waiting", { role: "status" }, h("p.soft", null, status)),
          tv && lateInvitation(view),
        ),
      ),
    ];
  }

  return { render };
}

/**
 * A shared device's view holds the secrets of all its seats, so it asks for one seat's, or for none.
 * @param {Session} session
 * @returns {(seat?: number) => View | undefined}
 */
function narrowedViews(session) {
  /** @type {{seat?: number, seq?: number, view?: View}} */
  let latest = {};
  return (seat) => {
    const { seq } = session.view;
    if (latest.seq !== seq || latest.seat !== seat) {
      const asked = { seat, seq, view: latest.seat === seat ? latest.view : undefined };
      const path = seat === undefined ? session.path : `${session.path}?seat=${seat}`;
      attempt(
        async () => (asked.view = await call(path, undefined, { anonymous: seat === undefined })),
      );
      latest = asked;
    }
    return latest.view;
  };
}

/** @param {Session} session @param {View} view */
function tableOf({ game, screen }, view) {
  const table = h("div.plain-table", null, game.screens.table?.(view, game));
  return screen === "tv" ? h("div.plain-fit", { created: shrinkToFit }, table) : table;
}

/** Nobody can scroll a TV. @param {HTMLElement} frame */
function shrinkToFit(frame) {
  const table = /** @type {HTMLElement} */ (frame.firstElementChild);
  const overflows = () =>
    frame.scrollHeight > frame.clientHeight ||
    [...frame.querySelectorAll(".plain-grid")].some((grid) => grid.scrollWidth > grid.clientWidth);
  function fit() {
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      table.style.zoom = `${percent}%`;
      if (!overflows()) return;
    }
  }
  new ResizeObserver(fit).observe(frame);
  new MutationObserver(fit).observe(table, { subtree: true, childList: true, characterData: true });
}

/** @param {Session} session */
function closing(session) {
  const { view } = session;
  const steps = (view.winners ?? [])
    .slice(0, PODIUM)
    .map((seat) => stepOf(view, seat, 1, "Winner"));
  return closingScreen(session, ".plain-closing", {
    stage: [verdictSign(verdict(view)), steps.length > 0 && podium(steps)],
    spare: tableOf(session, view),
    ending: { verdict: verdict({ ...view, yours: [] }), steps },
  });
}
