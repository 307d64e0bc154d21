// Checking the dice on this device, without asking the server. See docs/clients/log-format.md.

import { h } from "../../../dom.js";
import { sha256, shake256 } from "../../../lib/hashes.js";
import { seenHash } from "../../../lib/seed-hashes.js";
import { icon } from "../../../ui/icons.js";
import { counted } from "../../../ui/parts.js";

/** @type {WeakMap<ExchangeView, [passed: boolean, text: string][]>} */
const checked = new WeakMap();

/** @param {Rulebook} rules @param {ExchangeView} view */
export function fairness(rules, view) {
  const typedIn = view.table.step !== undefined;
  const checks = checked.get(view) ?? (typedIn ? [] : [seedCheck(view), dealCheck(rules, view)]);
  checked.set(view, checks);
  const fixed = seenHash(view.night)
    ? "So nobody changed the dice after this device first saw the night."
    : "So nobody changed the dice, if that is the hash that the players saw.";
  const knew = view.fork_of
    ? "But a what-if has the seed of the night that it left, so they were no secret."
    : view.seed_chosen
      ? "But the host chose this seed, and may have known them, as may whoever runs the server."
      : "It can't show that nobody peeked: whoever runs the server could have read the seed.";
  return h(
    "section.card.stack.fairness",
    null,
    h("h2.label", null, typedIn ? "The seed" : "The dice, checked on this device"),
    checks.map(([passed, text]) =>
      h("p.row", { class: passed ? "passed" : "failed" }, icon(passed ? "check" : "close"), text),
    ),
    h(
      "p.small.soft",
      null,
      typedIn
        ? "This night's cards and dice were typed in at a real table, so its seed dealt nothing."
        : checks.every(([passed]) => passed) && `${fixed} ${knew}`,
    ),
    h("p.hash.seed", null, h("span.soft", null, "Seed: "), view.seed),
    h("p.small.soft.hash", null, `SHA-256: ${view.seed_hash}`),
  );
}

/** @param {ExchangeView} view @returns {[boolean, string]} */
function seedCheck({ night, seed, seed_hash }) {
  const seen = seenHash(night);
  const passed = sha256(seed ?? "") === (seen ?? seed_hash);
  const which = seen ? "that this device saw during play" : "that the log gives for the start";
  return [passed, `The seed ${passed ? "matches" : "does not match"} the hash ${which}.`];
}

/** @param {Rulebook} rules @param {ExchangeView} view @returns {[boolean, string]} */
function dealCheck(rules, { seed, table }) {
  const words = (/** @type {string} */ purpose) =>
    shake256(`${seed}\n${purpose}`).map((word) => word >> 1n);
  const [deck, dice, cards] = [words("deck"), words("dice"), Object.keys(rules.events)];
  const cardsFollow = table.history.every(({ event }, round) => {
    const left = cards.length - (round === 0 ? 1 : 0);
    return event === cards.splice(Number(deck[round] % BigInt(left)), 1)[0];
  });
  const rolls = table.history.flatMap(({ stages }) => stages.flatMap(({ roll }) => roll ?? []));
  const rollsFollow = rolls.every(({ drink, direction, amount }, at) => {
    const [first, second, third] = [1n, 6n, 36n].map(
      (place) => rules.dice[Number((dice[at] / place) % 6n)],
    );
    return drink === first.drink && direction === second.direction && amount === third.amount;
  });
  const all = `${counted(table.history.length, "card")} and ${counted(rolls.length, "roll")}`;
  return cardsFollow && rollsFollow
    ? [true, `Its ${all} all follow from the seed.`]
    : [false, `The ${cardsFollow ? "rolls" : "cards"} do not follow from the seed.`];
}
