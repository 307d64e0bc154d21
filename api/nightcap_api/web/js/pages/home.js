// The front door.

import { call, gameInfo, hasToken, nightPath, takeSeat } from "../api.js";
import { attempt, go, redraw, tell } from "../app.js";
import { h } from "../dom.js";
import { HOUSE_GAME, PRACTICE, REAL_TABLE_GAME, screensOf } from "../games/index.js";
import { recall, remember } from "../memory.js";
import { icon } from "../ui/icons.js";
import { button, capital, field, form, link } from "../ui/parts.js";
import { pastNights } from "./past.js";

const HOMIES = 3;
const NAMELESS = "Stranger";

/** @returns {Page} */
export function homePage() {
  /** @type {GameInfo | undefined} */
  let game;
  let code = "";
  let busy = false;
  const past = pastNights(hasToken());
  attempt(async () => {
    game = await gameInfo(HOUSE_GAME);
  });

  const name = () => recall("name").trim();
  const level = () => (game?.homies.includes(recall("level")) ? recall("level") : "normal");

  /** @param {() => Promise<string>} action Gives the address to go to. */
  async function leaveBy(action) {
    if (busy) return;
    busy = true;
    const path = await attempt(action);
    busy = false;
    if (path) go(path);
  }

  /** @param {object} night @param {string} [screen] */
  const playAtOnce = (night, screen = "") =>
    leaveBy(async () => {
      const body = { game: HOUSE_GAME, name: name() || NAMELESS, ...night };
      const id = await takeSeat("/v1/nights", body);
      await call(`${nightPath(id)}/commands`, { command: { type: "start" } });
      return `/n/${id}${screen}`;
    });

  /** @param {string} id */
  function openRoom(id) {
    if (name()) {
      leaveBy(async () => `/n/${await takeSeat("/v1/nights", { game: id, name: name() })}`);
    } else {
      document.getElementById("name")?.focus();
      tell("Type your name first, so that your friends know you.");
    }
  }

  function join() {
    const letters = code.replace(/[^\p{L}\p{N}]/gu, "");
    if (!letters) tell("Type the six letters that the host's screen shows.");
    else
      leaveBy(async () => `/n/${(await call(`/v1/codes/${encodeURIComponent(letters)}`)).night}`);
  }

  const levels = () =>
    h(
      "fieldset.segments",
      null,
      h("legend.unseen", null, "The Homies' level"),
      game?.homies.map((one) => {
        const onchange = () => {
          remember("level", one);
          redraw();
        };
        const radio = h("input", {
          type: "radio",
          name: "level",
          checked: one === level(),
          onchange,
        });
        return h("label", null, radio, capital(one));
      }),
    );

  const render = () =>
    h(
      "main.front",
      null,
      h(
        "div.hero",
        null,
        h("img.mark", { src: "/web/icon.svg", alt: "" }),
        h("h1.neon", null, "Nightcap"),
        h("p.soft", null, "Trade drinks in secret. The richest wins."),
      ),
      h(
        "div.stack",
        null,
        h(
          "section.card.stack",
          { "aria-label": "Play" },
          field("Your name", recall("name"), (typed) => remember("name", typed), {
            id: "name",
            autocomplete: "nickname",
          }),
          button(
            ".primary.large",
            () => playAtOnce({ homies: Array(HOMIES).fill(level()) }),
            "Play the Homies",
          ),
          levels(),
          h("p.small.soft.character", null, game?.characters[level()]),
        ),
        h(
          "section.card.stack",
          { "aria-label": "Play with friends" },
          button(".large", () => openRoom(HOUSE_GAME), "Open a room for friends"),
          form(
            ".inline",
            join,
            field("Or join with a code", code, (typed) => (code = typed), {
              class: "code",
              autocapitalize: "characters",
              maxlength: 20,
            }),
            h("button", null, "Join"),
          ),
        ),
        h(
          "nav.tiles",
          { "aria-label": "More" },
          button(".tile", () => playAtOnce(PRACTICE, "/practice"), icon("cap"), "Practice"),
          button(
            ".tile",
            () => game && screensOf(game).howItWorks(game),
            icon("help"),
            "How it works",
          ),
          button(".tile", () => openRoom(REAL_TABLE_GAME), icon("dice"), "At a real table"),
          link(".button.tile", "/replay", icon("file"), "Open a log"),
        ),
        past(),
      ),
    );

  return { title: () => "Nightcap", render };
}
