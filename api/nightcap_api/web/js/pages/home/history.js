// The guest's record, and their own nights, newest first.

import { call, Refused } from "../../api/requests.js";
import { attempt } from "../../app.js";
import { h } from "../../dom.js";
import { getStored } from "../../lib/storage.js";
import { icon } from "../../ui/icons.js";
import { button, card, figure, humanized, link, listed } from "../../ui/parts.js";
import { named } from "../../ui/players.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {(carry: typeof import("./carry.js")) => unknown} act */
export const carrying = (act) => attempt(async () => act(await import("./carry.js")));

/**
 * @param {boolean} known Whether this browser has been a guest.
 * @param {boolean} wanted Whether they are what the page was opened for.
 * @returns {(games: GameInfo[]) => Content}
 */
export function pastNights(known, wanted) {
  /** @type {PastNight[]} */
  const nights = [];
  /** @type {string | null} */
  let next = null;
  let loading = false;

  async function load() {
    if (loading) return;
    loading = true;
    try {
      const page = await call(`/v1/nights?limit=5${next ? `&cursor=${next}` : ""}`);
      nights.push(...page.nights.filter((/** @type {PastNight} */ one) => !one.unplayed));
      next = page.next;
    } catch (error) {
      if (!(error instanceof Refused && error.code === "token_needed")) throw error;
    } finally {
      loading = false;
    }
  }
  /** @type {GameRecord[]} */
  let records = [];
  async function loadAll() {
    await load();
    if (nights.length || next) records = (await call("/v1/record")).games;
  }
  if (known) attempt(loadAll);

  const bring = (/** @type {HTMLElement} */ it) => wanted && it.scrollIntoView({ block: "center" });
  return (games) =>
    games.length > 0 &&
    (nights.length > 0 || next) &&
    card(
      ".stack",
      h("span", { created: bring }, "Your nights"),
      records.map((one) => record(one, games)),
      h(
        "ul.rows",
        null,
        nights.map((night) => row(night, games)),
      ),
      next && button(".quiet", () => attempt(load), "Earlier nights"),
      h(
        "div.spread.keep-them",
        null,
        h(
          "p.small.soft",
          null,
          getStored("history")
            ? "Your code brings them to any device."
            : "Only this browser knows that they are yours, and it may forget.",
        ),
        button("", () => carrying((it) => it.showHistoryCode()), icon("phone"), "Keep your nights"),
      ),
    );
}

/** A game that is no longer installed goes by its id. @param {string} id @param {GameInfo[]} games */
const titleOf = (id, games) => games.find((game) => game.id === id)?.title ?? id;

/** @param {GameRecord} record @param {GameInfo[]} games */
function record({ game, ...tallies }, games) {
  const shown = Object.entries(tallies).map(
    ([name, value]) =>
      value !== null &&
      h("div", null, h("dt", null, humanized(name)), h("dd", null, figure(value, 1))),
  );
  return h("div.record", null, h("h3", null, titleOf(game, games)), h("dl", null, shown));
}

/** @param {PastNight} night @param {GameInfo[]} games */
function row(night, games) {
  const others = night.seats.filter((_, seat) => !night.yours.includes(seat));
  const company = (others.length || night.seats.length < 2 ? others : night.seats).map(named);
  const why = whyUncounted(night, games);
  const shortcut = shortcutTo(night, games);
  const text = h(
    "span.grow",
    null,
    h(
      "strong.clip",
      null,
      night.fork && "What if: ",
      shortcut && `${shortcut.label}: `,
      result(night, games),
    ),
    h(
      "span.small.soft.clip",
      null,
      titleOf(night.game, games),
      " · ",
      WHEN.format(night.opened_at),
    ),
    h("span.small.soft.clip", null, listed(company)),
    why && h("span.small.soft.clip", null, `Not in your record: ${why}`),
  );
  return h("li", null, link(".past", `/n/${night.night}`, text, icon("next")));
}

/** The shortcut that opened it, known by its seed. @param {PastNight} night @param {GameInfo[]} games */
const shortcutTo = ({ game, chosen_seed }, games) =>
  games.find(({ id }) => id === game)?.listing.shortcuts?.find(({ seed }) => seed === chosen_seed);

/** @param {PastNight} night @param {GameInfo[]} games */
function whyUncounted(night, games) {
  const shortcut = shortcutTo(night, games);
  const { phase, fork, winners, yours } = night;
  if (phase !== "over") return "";
  if (fork) return "a what-if";
  if (!winners?.length) return shortcut ? `a ${shortcut.label.toLowerCase()}` : "it had no winner";
  if (yours.length > 1) return "several seats on this device";
  return yours.length ? "" : "you had no seat at the end";
}

/** @param {PastNight} night @param {GameInfo[]} games */
function result(night, games) {
  const { game, phase, winners, yours, seats } = night;
  if (phase !== "over" && !games.some(({ id }) => id === game)) return "Its game is not installed";
  if (phase !== "over") return phase === "lobby" ? "Waiting to start" : "Still going: play on";
  if (!winners?.length) return shortcutTo(night, games) ? "done" : "Over, with no winner";
  if (yours.length === 1 && winners.includes(yours[0])) return "You won";
  const name = (/** @type {Player} */ one) => `${named(one)}${one.homie ? " (Homie)" : ""}`;
  return `${listed(winners.map((seat) => name(seats[seat])))} won`;
}
