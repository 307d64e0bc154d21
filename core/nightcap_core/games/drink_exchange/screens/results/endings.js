// A what-if's ending, beside that of the night that it left.

import { faces, h, ui, words } from "/web/js/kit.js";
import { chartTop, ticks } from "../play/standings.js";
import { closings } from "../rounds.js";

/** @param {Rulebook} rules @param {ExchangeView} view A night that is over. */
export function endings(rules, view) {
  const parent = view.fork_of;
  if (!parent || !view.table) return null;
  const now = closings(rules, view.table).map(({ seats }) => seats.map(({ worth }) => worth));
  const then = [now[0], ...parent.scores];
  // Either night may have been ended early.
  const rounds = Math.min(now.length, then.length) - 1;
  const [ending, original] = [now[rounds], then[rounds]];
  const stood =
    rounds < rules.hours.length ? `stood, after ${words.counted(rounds, "round")},` : "ended";
  const place = (/** @type {number[]} */ worths, /** @type {number} */ seat) => [
    h("strong", null, worths[seat]),
    h(
      "span.soft",
      null,
      ` ${words.ordinal(1 + worths.filter((other) => other > worths[seat]).length)}`,
    ),
  ];
  const rows = view.seats.map((player, seat) => {
    const change = ending[seat] - original[seat];
    return h(
      "tr",
      { class: seat === parent.seat && "chosen" },
      h("th", { scope: "row" }, faces.nameTag("", player)),
      h("td", null, place(original, seat)),
      h("td", null, place(ending, seat)),
      h(
        "td",
        { class: change && (change > 0 ? "up" : "down") },
        change ? words.signed(change) : "same",
      ),
    );
  });
  const lines = [
    { name: "what if", style: "beer", values: now.map((worths) => worths[parent.seat]) },
    { name: "original", style: "hue-1", values: then.map((worths) => worths[parent.seat]) },
  ];
  const gain = ending[parent.seat] - original[parent.seat];
  const outcome = gain
    ? `${words.counted(Math.abs(gain), "coin")} ${gain > 0 ? "richer" : "poorer"}`
    : "with the same worth";
  return ui.lineChart({
    title: "The two endings",
    lead: `Playing on from ${rules.hours[parent.round - 1]}, ${faces.name(view.seats[parent.seat])} ${stood} ${outcome}.`,
    lines,
    ticks: ticks(rules),
    top: chartTop(lines),
    cursor: parent.round - 1,
    below: [
      ui.table(".figures.of-coins", ["Original", "What if", "Change"], rows),
      !view.imported &&
        parent.scores.length > 0 &&
        ui.link(
          ".button.quiet",
          `/n/${encodeURIComponent(parent.night)}/review?seat=${parent.seat}`,
          "The original's review",
        ),
    ],
  });
}
