// The box of minigame cards, to read, and for the host to take cards out of.

import { dialogs, forms, h, words } from "/web/js/kit.js";
import { rules } from "../minigames/card.js";
import { PILES } from "../text.js";
import { whyNotDealt } from "./dealing.js";
import { packButton } from "./pack.js";

/** @param {Game<RunBox>} game @param {import("./settings.js").Settings} settings */
export function openCards(game, settings) {
  let pile = "";
  dialogs.open("The cards", () => {
    const { removed, style } = settings.values;
    const cards = game.reference.cards
      .filter((card) => card.piles.length && (!pile || card.piles.includes(pile)))
      .sort((a, b) => a.title.localeCompare(b.title));
    const row = (/** @type {MinigameCard} */ card) => {
      const out = removed?.includes(card.id);
      const { seats } = settings.session.view;
      const why = !out && whyNotDealt(card, seats, settings.values, game.reference.people_from);
      /** @type {("phone" | "table")[]} */
      const ways = !card.phone.length ? ["table"] : style ? ["phone"] : ["phone", "table"];
      const notes = [
        out && "Removed",
        why,
        card.phone.length ? "Phones or table" : "Table",
        card.complex && "complex",
        card.people_only && "people only",
        card.house && "house game",
      ];
      return h(
        "li.listed-card",
        { key: card.id, class: out ? "out" : why && "undealt" },
        h(
          "details.grow",
          null,
          h(
            "summary",
            null,
            h("strong", null, card.title),
            h("span.small.soft.clip", null, notes.filter(Boolean).join(" · ")),
          ),
          rules(card, ways, Boolean(style)),
        ),
        removed &&
          !why &&
          settings.session.view.hosting &&
          forms.toggle(h("span.unseen", null, `Play ${card.title}`), !out, (on) =>
            settings.include("removed", card.id, !on),
          ),
      );
    };
    /** @type {[string, string][]} */
    const piles = PILES.map((one) => [one, words.capital(one)]);
    return [
      packButton(settings.session),
      !style && forms.select("Pile", [["", "All piles"], ...piles], pile, (one) => (pile = one)),
      h("ul.rows", null, cards.map(row)),
    ];
  });
}
