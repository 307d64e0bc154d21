// The guest's own nights, newest first.

import { call, Refused } from "../api.js";
import { attempt } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { button, link, listed, named } from "../ui/parts.js";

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
  if (known) attempt(load);

  return () =>
    nights.length > 0 &&
    h(
      "section.card.stack",
      null,
      h("h2.label", null, "Your nights"),
      h("ul.rows", null, nights.map(row)),
      next && button(".quiet", () => attempt(load), "Earlier nights"),
    );
}

/** @param {PastNight} night */
function row(night) {
  const others = night.seats.filter((_, seat) => !night.yours.includes(seat));
  const company = (others.length || night.seats.length < 2 ? others : night.seats).map(named);
  const text = h(
    "span.grow",
    null,
    h("strong.clip", null, result(night)),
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
