// While the host picks the next game, the TV shows the shelf, so that everyone can have a say.

import { call } from "../../api/requests.js";
import { isOpen, redraw } from "../../app.js";
import { menuButton } from "../../dialogs/menu.js";
import { NEXT_GAME, tonightsGames } from "../../dialogs/next-game.js";
import { h } from "../../dom.js";
import { boxFront, picksTitle } from "../../shelf/shelf.js";
import { arranged, peopleAt } from "../../shelf/suiting.js";
import { named } from "../../ui/players.js";

// Three rows under the picks. A TV does not scroll.
const MOST_OTHERS = 30;

export class Choosing {
  #told = false;
  #asked = false;
  /** @type {Awaited<ReturnType<typeof tonightsGames>> | undefined} */
  #tonight;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** To be called with each drawing of a phone. If it fails, the TV only stays as it is. */
  tellTheTv() {
    if (isOpen(NEXT_GAME) === this.#told) return;
    this.#told = !this.#told;
    call(`${this.session.path}/choosing`, { on: this.#told }).catch(() => {});
  }

  /** The TV's screen, once it has the games. */
  render() {
    const { view, screen } = this.session;
    if (screen !== "tv" || !view.choosing) return null;
    if (!this.#asked) {
      this.#asked = true;
      tonightsGames(this.session).then(
        (found) => {
          this.#tonight = found;
          redraw();
        },
        () => (this.#asked = false),
      );
    }
    return this.#tonight && tvShelf(this.session, this.#tonight);
  }
}

/** @param {Session} session @param {{games: GameInfo[], played: string[]}} tonight */
function tvShelf(session, { games, played }) {
  const { seats, host, host_away } = session.view;
  const company = { people: peopleAt(seats), played, devices: 2 };
  const { picks, groups } = arranged(games, company);
  const others = groups.flatMap((group) => group.games).slice(0, MOST_OTHERS);
  /** @param {string} look @param {GameInfo[]} some */
  const row = (look, some) =>
    h(
      `ul.boxes${look}`,
      null,
      some.map((game) => h("li.box", null, boxFront(game, undefined, played.includes(game.id)))),
    );
  const title =
    host === null || host_away ? "What next?" : `What next? Tell ${named(seats[host])}!`;
  return h(
    "main.tv-shelf",
    { key: "shelf" },
    h("header.row", null, h("h1.grow", null, title), menuButton(session)),
    h("h2.label", null, picksTitle(company)),
    row("", picks),
    row(".others", others),
  );
}
