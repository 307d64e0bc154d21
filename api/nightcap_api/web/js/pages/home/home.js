// The home page: choosing a game, and the ways into a night.

import { call, gameInfo, hasToken, nightPath, takeSeat } from "../../api/requests.js";
import { attempt, go, notify } from "../../app.js";
import { h } from "../../dom.js";
import { HOUSE_GAME, loadGame, PRACTICE, REAL_TABLE_GAME, SHELF } from "../../games/registry.js";
import { getStored, setStored } from "../../lib/storage.js";
import { icon } from "../../ui/icons.js";
import { button, capital, field, form, link, segments } from "../../ui/parts.js";
import { pastNights } from "./history.js";

const HOMIES = 3;
const NAMELESS = "Stranger";
const VERSIONS = SHELF.flatMap((shelf) => shelf.versions.map((version) => ({ ...version, shelf })));

/** @returns {Page} */
export function homePage() {
  /** @type {Record<string, GameInfo>} */
  const games = {};
  let code = "";
  let busy = false;
  const past = pastNights(hasToken());
  attempt(async () => {
    for (const { id } of VERSIONS) games[id] = await gameInfo(id);
  });

  const name = () => getStored("name").trim();
  const chosen = () => VERSIONS.find(({ id }) => id === getStored("game")) ?? VERSIONS[0];
  const game = () => /** @type {GameInfo | undefined} */ (games[chosen().id]);
  const level = () => (game()?.homies.includes(getStored("level")) ? getStored("level") : "normal");
  const choose = (/** @type {string} */ id) => setStored("game", id);

  async function howItWorks() {
    const loaded = await loadGame(chosen().id);
    loaded.screens.howItWorks(loaded);
  }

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
      notify("Type your name first, so that your friends know you.");
    }
  }

  function join() {
    const letters = code.replace(/[^\p{L}\p{N}]/gu, "");
    if (!letters) notify("Type the six letters that the host's screen shows.");
    else
      leaveBy(async () => `/n/${(await call(`/v1/codes/${encodeURIComponent(letters)}`)).night}`);
  }

  function shelf() {
    const { id, pitch, shelf } = chosen();
    const titles = SHELF.map(({ title, versions }) => [versions[0].id, title]);
    return h(
      "section.stack.shelf",
      { "aria-label": "Games" },
      segments("Game", titles, shelf.versions[0].id, choose),
      shelf.versions.length > 1 &&
        segments(
          "Version",
          shelf.versions.map((one) => [one.id, one.name]),
          id,
          choose,
        ),
      h("p.small.soft.centred", null, pitch),
    );
  }

  const levels = () =>
    segments(
      "The Homies' level",
      game()?.homies.map((one) => [one, capital(one)]) ?? [],
      level(),
      (one) => setStored("level", one),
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
        h("p.soft", null, "Bar games for friends with phones."),
      ),
      h(
        "div.stack",
        null,
        shelf(),
        h(
          "section.card.stack",
          { "aria-label": "Play" },
          field("Your name", getStored("name"), (typed) => setStored("name", typed), {
            id: "name",
            autocomplete: "nickname",
          }),
          button(
            ".primary.large",
            () => playAtOnce({ game: chosen().id, homies: Array(HOMIES).fill(level()) }),
            "Play the Homies",
          ),
          levels(),
          h("p.small.soft.character", null, game()?.characters[level()]),
        ),
        h(
          "section.card.stack",
          { "aria-label": "Play with friends" },
          button(".large", () => openRoom(chosen().id), "Open a room for friends"),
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
          chosen().id === HOUSE_GAME &&
            button(".tile", () => playAtOnce(PRACTICE, "/practice"), icon("cap"), "Practice"),
          button(".tile", () => attempt(howItWorks), icon("help"), "How it works"),
          chosen().id === HOUSE_GAME &&
            button(".tile", () => openRoom(REAL_TABLE_GAME), icon("dice"), "At a real table"),
          link(".button.tile", "/replay", icon("file"), "Open a log"),
        ),
        past(),
      ),
    );

  return { title: () => "Nightcap", render };
}
