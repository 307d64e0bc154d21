// The home page: joining by code, the shelf, and the game that was taken from it.

import { hasToken } from "../../api/requests.js";
import { attempt, redraw } from "../../app.js";
import { h } from "../../dom.js";
import { readInvitation } from "../../lib/invitations.js";
import { listen } from "../../lib/listening.js";
import { getStored, setStored } from "../../lib/storage.js";
import { shelf } from "../../shelf/shelf.js";
import { installedGames } from "../../shelf/suiting.js";
import { icon } from "../../ui/icons.js";
import { button, codeField, field, form, link, select } from "../../ui/parts.js";
import { counter, LARGE_SCREEN } from "./counter.js";
import { yourGroups } from "./groups.js";
import { carrying, pastNights } from "./history.js";
import { join } from "./ways-in.js";

const CROWD = 11;
const COMPANIES = [
  ["", "Any number"],
  ["1", "Just me"],
  ...Array.from({ length: CROWD - 2 }, (_, at) => [`${at + 2}`, `${at + 2} people`]),
  [`${CROWD}`, "A crowd"],
];

/** @param {string} hash It can hold a history's code, and never reaches the server. @returns {Page} */
export function homePage(hash) {
  /** @type {{games: GameInfo[], broken: string[]}} */
  let installed = { games: [], broken: [] };
  let [code, people] = ["", ""];
  const past = pastNights(hasToken(), hash === "#nights");
  const { history: offered } = readInvitation(hash);
  if (hash) history.replaceState(null, "", "/");
  if (offered) carrying((it) => it.offerHistory(offered));
  const groups = yourGroups();
  const large = matchMedia(LARGE_SCREEN);
  attempt(async () => (installed = await installedGames()));

  /** @param {GameInfo} game */
  function choose({ id }) {
    setStored("game", id);
    redraw();
    // A remote would have to cross the whole shelf to get there.
    queueMicrotask(() => {
      const main = /** @type {HTMLElement | null} */ (document.querySelector("[data-first]"));
      main?.focus({ preventScroll: true });
    });
  }

  function render() {
    const { games, broken } = installed;
    const game = games.find(({ id }) => id === getStored("game")) ?? games[0];
    const nameField = { id: "name", autocomplete: "nickname" };
    return h(
      "main.front",
      null,
      h(
        "header.door",
        null,
        h(
          "div.hero",
          null,
          h("img.mark", { src: "/web/icon.svg", alt: "" }),
          h("h1.neon", null, "Nightcap"),
        ),
        field("Your name", getStored("name"), (typed) => setStored("name", typed), nameField),
        form(
          ".inline.by-code",
          () => join(code, "phone"),
          codeField("Or join with a code", code, (typed) => (code = typed)),
          h("button", null, "Join"),
          button("", () => join(code, "tv"), "As TV"),
        ),
      ),
      game && counter(game, large.matches),
      h(
        "div.stack.back-bar",
        null,
        groups(),
        broken.map((why) => h("p.warning", null, why)),
        game &&
          shelf(games, {
            company: { people: Number(people) || undefined, orMore: Number(people) === CROWD },
            choose,
            chosen: game.id,
            tools: select("How many are you?", COMPANIES, people, (to) => (people = to)),
          }),
        past(games),
        game &&
          h(
            "footer",
            null,
            button(
              ".quiet",
              () => carrying((it) => it.askForHistoryCode()),
              icon("phone"),
              "Bring my nights here",
            ),
            link(".button.quiet", "/replay", icon("file"), "Open a log"),
          ),
      ),
    );
  }

  return { title: () => "Nightcap", render, close: listen([large, "change", redraw]) };
}
