// The guest's record, and their own nights, newest first.

import { call, gameInfo, Refused } from "../../api/requests.js";
import { attempt } from "../../app.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { button, link, listed, named, signed } from "../../ui/parts.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {boolean} known Whether this browser has been a guest. @returns {() => Content} */
export function pastNights(known) {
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
      nights.push(...page.nights);
      next = page.next;
    } catch (error) {
      if (!(error instanceof Refused && error.code === "token_needed")) throw error;
    } finally {
      loading = false;
    }
  }
  /** @type {(GameRecord & {title: string})[]} */
  let records = [];
  async function loadAll() {
    await load();
    if (!nights.length) return;
    /** @type {GameRecord[]} */
    const games = (await call("/v1/record")).games;
    records = await Promise.all(
      games.map(async (one) => ({ ...one, title: (await gameInfo(one.game)).title })),
    );
  }
  if (known) attempt(loadAll);

  return () =>
    nights.length > 0 &&
    h(
      "section.card.stack",
      null,
      h("h2.label", null, "Your nights"),
      records.map(record),
      h("ul.rows", null, nights.map(row)),
      next && button(".quiet", () => attempt(load), "Earlier nights"),
    );
}

/** @param {GameRecord & {title: string}} record */
function record({ title, nights, wins, luck, trading }) {
  const sum = (/** @type {number | null} */ coins) => coins !== null && signed(Math.round(coins));
  const figures = {
    Nights: `${nights}`,
    Wins: `${Math.round(10 * wins) / 10}`,
    Trading: sum(trading),
    Luck: sum(luck),
  };
  const shown = Object.entries(figures).map(
    ([name, value]) => value && h("div", null, h("dt", null, name), h("dd", null, value)),
  );
  return h("div.record", null, h("h3", null, title), h("dl", null, shown));
}

/** @param {PastNight} night */
function row(night) {
  const others = night.seats.filter((_, seat) => !night.yours.includes(seat));
  const company = (others.length || night.seats.length < 2 ? others : night.seats).map(named);
  const text = h(
    "span.grow",
    null,
    h("strong.clip", null, night.fork && "What if: ", result(night)),
    h(
      "span.small.soft.clip",
      null,
      WHEN.format(night.opened_at),
      company.length > 0 && " · ",
      listed(company),
    ),
  );
  return h("li", null, link(".past", `/n/${night.night}`, text, icon("next")));
}

/** @param {PastNight} night */
function result({ phase, winners, yours, seats }) {
  if (phase !== "over") return phase === "lobby" ? "Waiting to start" : "Still going: play on";
  if (!winners?.length) return "Over, with no winner";
  if (yours.length === 1 && winners.includes(yours[0])) return "You won";
  return `${listed(winners.map((seat) => named(seats[seat])))} won`;
}
