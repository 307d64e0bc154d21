// All that sets a what-if apart from a real night: its band, its ending, and the call back to the
// table when the evening goes on.

import { closeDialog, isOpen, openDialog, whenClosed } from "../../app.js";
import { h } from "../../dom.js";
import { play } from "../../lib/sound.js";
import { getStored, setStored } from "../../lib/storage.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { tonightsNight } from "../../lib/whereabouts.js";
import { icon } from "../../ui/icons.js";
import { button, capital, card, dataTable, link } from "../../ui/parts.js";
import { avatar, nameTag } from "../../ui/players.js";
import { openFork } from "../replay/fork.js";
import { goThere, Lookout } from "./lookout.js";
import { compared, parentName, whichNight } from "./what-if-words.js";

const CALL = "The real game has started";
// Long enough to read why the page changes, and a small part of any turn.
const BEFORE_LEAVING_MS = 4000;

export class WhatIf {
  #parent;
  #title;
  #there;
  /** @type {Lookout[]} */
  #lookouts = [];
  /** The real game that is on. @type {Session | undefined} */
  #real;
  #announced = "";
  #calledTo = "";
  #leaving = 0;
  resuming = false;

  /** @param {View} view @param {string} title The game's. @param {"phone" | "tv"} screen */
  constructor(view, title, screen) {
    const parent = /** @type {ForkOf} */ (view.fork_of);
    this.#parent = parent;
    this.#title = title;
    this.#there = capital(parentName(parent));
    const tonight = tonightsNight("phone");
    if (screen === "tv") return;
    if (tonight) this.#lookouts.push(new Lookout(tonight, false));
    if (tonight !== parent.night && !view.imported)
      this.#lookouts.push(new Lookout(parent.night, true));
  }

  static styles = () => loadStylesheet("/web/css/what-if.css");

  /** To be called with each drawing. @param {Session} [session] Of the page that plays it. */
  check(session) {
    if (session?.screen === "tv") return;
    document.documentElement.classList.add("in-what-if");
    if (session) this.#begin(session);
    const found = this.#lookouts.flatMap((one) => {
      const real = one.find();
      // Nobody waits in a game that was left running among Homies.
      const others = real?.view.seats.some((one, n) => !one.homie && !real.view.yours.includes(n));
      return real && (one.isNew || others) ? [{ real, isNew: one.isNew }] : [];
    });
    const { real, isNew } = found.find((one) => one.isNew) ?? found[0] ?? {};
    this.#real = real;
    if (!real) return void (isOpen(CALL) && closeDialog());
    const news = `${real.night} ${real.view.phase} ${real.prompt?.key}`;
    if (news !== this.#announced && (real.prompt || !this.#announced.startsWith(real.night)))
      play("turn");
    this.#announced = news;
    if (isNew && real.view.phase === "playing" && real.view.yours.length) this.#call(real);
  }

  /** It was opened paused, so that nothing happens before this page can show it. @param {Session} session */
  #begin(session) {
    if (getStored("fresh-what-if") !== session.night) return;
    setStored("fresh-what-if", "");
    this.resuming = session.view.paused;
    if (this.resuming) session.send({ type: "resume" }).then(() => (this.resuming = false));
  }

  /** Whoever does not choose to stay is taken there for their turn. @param {Session} real */
  #call(real) {
    if (this.#calledTo !== real.night) {
      this.#calledTo = real.night;
      play("turn");
      openDialog(CALL, () => [
        h(
          "p",
          { role: "status" },
          real.prompt ? "It is your turn. Taking you there…" : `${real.game.title} is on.`,
        ),
        h("p.soft", null, "This what-if waits for you on the home page."),
        h(
          "div.pair",
          null,
          button("", closeDialog, "Stay here"),
          button(".primary", () => goThere(real), "Go there"),
        ),
      ]);
      whenClosed(() => clearTimeout(this.#leaving));
      this.#leaving = 0;
    }
    if (real.prompt && isOpen(CALL))
      this.#leaving ||= setTimeout(() => goThere(real), BEFORE_LEAVING_MS);
  }

  /** What there is to say of the real evening. @returns {Content} */
  news() {
    const real = this.#real;
    if (!real) return null;
    const { title } = real.game;
    const text = real.prompt
      ? `Your turn in the real game: ${title}.`
      : real.view.phase === "lobby"
        ? `The next game is ready: ${title}.`
        : `The real game is on: ${title}.`;
    return [text, button("", () => goThere(real), "Go there")];
  }

  /** @param {View} view @param {Content} [action] */
  band(view, action) {
    const whose = view.yours.length ? "Private" : "Someone's own";
    const { step, round } = this.#parent;
    return h(
      "aside.what-if-band",
      { "aria-label": "What if" },
      icon("fork"),
      h(
        "p.grow",
        null,
        h("strong.clip", null, `${whose} what-if`),
        h(
          "span.clip",
          null,
          whichNight(this.#title, this.#parent, view.seats),
          `, from ${step ? `step ${step}` : `round ${round}`}`,
        ),
      ),
      action,
      !view.imported && link(".button", `/n/${this.#parent.night}`, this.#there),
    );
  }

  /** The band of the page that plays it. @param {Session} session */
  bandInPlay(session) {
    const { view, prompt } = session;
    const offered = view.phase === "playing" && view.yours.length > 0;
    const again = {
      type: "button",
      title: `Give the answer that this seat gave in the ${parentName(this.#parent)}`,
      disabled: !prompt || !view.repeatable.includes(prompt.key) || session.isSending(prompt),
      onclick: () => session.send({ type: "autopilot", as_played: true }, prompt?.key),
    };
    const repeats = offered && this.#parent.others === "as_played";
    return this.band(view, repeats && h("button", again, "As played"));
  }

  /** How it ended, beside how the real night did. @param {View} view */
  comparison(view) {
    const parent = this.#parent;
    if (!parent.step) return null;
    const { lead, rows, more } = compared(view, parent);
    const cells = rows.map(({ seat, real, now, change }) =>
      h(
        "tr",
        { class: seat === parent.seat && "chosen" },
        h(
          "th",
          { scope: "row" },
          h("span.row", null, avatar(view.seats[seat]), nameTag("", view.seats[seat])),
        ),
        h("td.soft", null, real),
        h("td", { class: change }, real === now ? now : h("strong", null, now)),
      ),
    );
    const replay = `/n/${parent.night}/replay?step=${parent.step}&seat=${parent.seat}`;
    return card(
      ".then-and-now",
      `Beside the ${parentName(parent)}`,
      h("p", null, lead),
      // A game with scores by round draws its own.
      !parent.scores.length &&
        rows.length > 0 &&
        dataTable(".figures", [this.#there, "What if"], cells),
      !parent.scores.length && more > 0 && h("p.small.soft", null, `and ${more} more`),
      !view.imported && link(".button.quiet", replay, "Pick another moment"),
    );
  }

  /** At its end, in the place of a next game. @param {Session} session */
  waysOn({ view, night }) {
    const { night: real, step, round, seat, others } = this.#parent;
    const again = () => openFork({ ...view, night: real }, step ?? { round }, seat, others);
    return [
      link(".button.large", `/n/${night}/replay`, "Replay"),
      !view.imported && [
        link(".button.large", `/n/${real}`, this.#there),
        button(".primary.large", again, view.yours.length ? "Try again" : "Try it"),
      ],
    ];
  }

  close() {
    clearTimeout(this.#leaving);
    for (const lookout of this.#lookouts.splice(0)) lookout.close();
    document.documentElement.classList.remove("in-what-if");
  }
}
