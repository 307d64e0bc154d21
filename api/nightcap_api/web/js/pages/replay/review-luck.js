// How much of a night was luck and how much was choice: for the table, and for one seat.

import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { button, card, dataTable, signed } from "../../ui/parts.js";
import { avatar, named, nameTag } from "../../ui/players.js";
import { percent } from "./chances.js";
import { account, accountInParts, inParts, upshot } from "./luck-words.js";

const MOST_ROWS = 8;
const AT_EACH_END = 3;

/** @type {WeakSet<Review>} */
const inFull = new WeakSet();

/** @param {Review} review @param {number} seat @param {number[]} winners */
export function ownLuck({ splits, seats }, seat, winners) {
  const split = splits[seat];
  const { start, luck, choice } = split;
  const last = percent(start + luck + choice);
  // Partners each have the whole win, and rivals who tie have a part of it.
  const won = start + luck + choice < 0.99 ? `shared the win, which counts as ${last}` : "won";
  const end = winners.includes(seat) ? won : winners.length ? "did not win" : `ended on ${last}`;
  const [whole, parts] = [account(split), accountInParts(split)];
  return card(
    ".stack",
    "Luck or choice?",
    h("p.headline", null, upshot(split)),
    h("p", null, `${named(seats[seat])} began on ${percent(start)}, and ${end}. ${parts ?? whole}`),
    parts && h("p.small.soft", null, `Over the whole night, minigames included: ${whole}`),
  );
}

/** A crowd shows the chosen seat, the luckiest and the least lucky, until more is asked for. @param {Review} review @param {number} chosen */
export function luckTable(review, chosen) {
  const { splits, seats } = review;
  const whole = splits.map(inParts);
  const isApart = splits.some(({ apart }) => apart);
  const byLuck = splits.map((_, seat) => seat).sort((a, b) => whole[b].luck - whole[a].luck);
  const cut = byLuck.length > MOST_ROWS && !inFull.has(review);
  const shown = byLuck.filter(
    (seat, at) => !cut || seat === chosen || at < AT_EACH_END || at >= byLuck.length - AT_EACH_END,
  );
  const amounts = whole.flatMap(({ minigames = 0, luck, choice }) => [minigames, luck, choice]);
  const widest = Math.max(1, ...amounts.map(Math.abs));
  const cell = (/** @type {number} */ amount, /** @type {number} */ doubt) => {
    const way = Math.abs(amount) <= doubt ? "soft" : amount > 0 ? "up" : "down";
    return h(
      `td.${way}`,
      null,
      h("strong", null, amount ? signed(amount) : "0"),
      doubt > 0 && h("span.small.soft", null, ` ±${doubt}`),
      h("span.meter.signed", { style: `--part: ${amount / widest}` }),
    );
  };
  const rows = shown.map((seat) =>
    h(
      "tr",
      { key: seat, class: seat === chosen && "chosen" },
      h("th", { scope: "row" }, h("span.row", null, avatar(seats[seat]), nameTag("", seats[seat]))),
      isApart && cell(whole[seat].minigames ?? 0, 0),
      cell(whole[seat].luck, whole[seat].doubt),
      cell(whole[seat].choice, whole[seat].doubt),
    ),
  );
  function showAll() {
    inFull.add(review);
    redraw();
  }
  return card(
    ".stack",
    "Who had the luck?",
    isApart
      ? dataTable(".figures.splits.in-parts", ["Minigames", "Other luck", "Other choices"], rows)
      : dataTable(".figures.splits", ["Luck", "Choices"], rows),
    cut && button("", showAll, `Show all ${splits.length}`),
    h(
      "p.small.soft",
      null,
      "In points of the chance to win. Luck is what the dice and the deal did to it. Choices are everyone's, and not only that player's.",
      isApart && " A minigame counts whole, with its luck and its skill.",
    ),
  );
}
