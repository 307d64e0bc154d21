// The middle of the board: the event that is being told, or else what the table waits for.

import { h, last, ui, words } from "/web/js/kit.js";
import { scoreArt, sign, token } from "../art.js";
import { count } from "../play/standings.js";
import { does, effect, itemOf, occasion, sentence, teamName } from "../text.js";
import { stepsToBeer } from "./board.js";
import { spaceArt } from "./pieces.js";

const WORDY = 110;

/** @param {string} key @param {Content} art @param {Content[]} text */
const spot = (key, art, ...text) =>
  h("div.spot", { key }, h("div.art", null, art), h("div.words", null, text));

/** @param {Item} item */
const itemCard = (item) =>
  h("div.slip", null, h("h3", null, sign(item.id), item.title), h("p", null, item.text));

/** @param {RunBox} box @param {string[]} shop */
export const wares = (box, shop) =>
  h(
    "ul.wares",
    null,
    shop.map((id) =>
      h(
        "li",
        { title: itemOf(box, id).text },
        sign(id),
        h("span.grow", null, itemOf(box, id).title),
        count({ coins: itemOf(box, id).price }, "coins"),
      ),
    ),
  );

/** @param {DrunkCard} card */
export const drunkCard = (card) =>
  h(
    "div.slip.tipsy",
    { class: card.text.length > WORDY && "wordy" },
    h("h3", null, sign("drunk"), card.title),
    h("p", null, card.text),
    h("strong", null, card.dare && "Dare: ", effect(card)),
  );

/** @param {RunView} view @param {RunBox} box @param {Happening} happening @param {Told} [roll] */
export function happeningSpot(view, box, { event, number }, roll) {
  const key = `${number}`;
  const said = h("p", null, sentence(view, box, event));
  switch (event.type) {
    case "round_began":
      return spot(key, h("p.neon", null, `Round ${event.round}`));
    case "turn_began":
      return spot(key, token(view, event.team), h("h2", null, teamName(view, event.team)));
    case "rolled":
    case "walked": {
      const shown = event.type === "rolled" ? event : roll;
      return spot(
        "roll",
        shown?.dice.map(ui.die),
        shown && h("p", null, sentence(view, box, shown)),
      );
    }
    case "gambled":
      return spot(key, ui.die(event.face), said);
    case "slipped":
      return spot(key, sign("spilled_pint"), said);
    case "beer_reached":
      return spot(key, scoreArt("beers"), said);
    case "beer_bought":
      return spot(key, scoreArt("beers"), h("p.neon", null, "Cheers!"), said);
    case "beer_placed":
      return spot(key, [scoreArt("beers"), ui.die(last(event.rolls))], said);
    case "landed":
      return spot(key, spaceArt(event.space), said);
    case "shop_entered":
      return spot(key, spaceArt("shop"), said);
    case "coins_changed":
      return spot(
        key,
        [scoreArt("coins"), h("strong", null, words.signed(last(event.gains).coins))],
        said,
      );
    case "drunk_card_drawn":
      return spot(key, null, drunkCard(event.card));
    case "minigame_called":
      return spot(
        key,
        event.purpose === "battle" ? ui.die(event.dice[0]) : null,
        h("p.neon", null, occasion(/** @type {any} */ (event))),
        versus(view, event.sides),
      );
  }
  if (event.item) return spot(key, null, said, itemCard(itemOf(box, event.item)));
  return spot(key, event.team !== undefined && token(view, event.team), said);
}

/** @param {RunView} view @param {number[][]} sides */
const versus = (view, sides) =>
  h(
    "p.versus",
    null,
    sides.map((side, at) => [
      at > 0 && sides.length === 2 && h("em", null, "vs"),
      side.map((team) => token(view, team)),
    ]),
  );

/** @param {RunView} view @param {RunBox} box @param {BoardState} board */
export function restingSpot(view, box, board) {
  const { turn, dare, steps_left, shop } = board;
  const { feed, teams } = view.table;
  if (turn === null) return spot("rest", scoreArt("beers"));
  const name = teamName(view, turn);
  if (dare) return spot("dare", null, h("p", null, name), drunkCard(dare));
  const latest = feed.filter((event) => event.team === turn).pop();
  if (latest?.type === "beer_reached" && latest.affordable) {
    return spot(
      "beer",
      scoreArt("beers"),
      h("h2", null, `A beer for ${box.beer_price - board.discount} coins?`),
      h("p", null, name, steps_left > 0 && ` · ${words.counted(steps_left, "step")} left`),
    );
  }
  if (steps_left > 0) {
    const left = `${name} · ${words.counted(steps_left, "step")} left`;
    return spot("fork", token(view, turn), h("h2", null, "Which way?"), h("p", null, left));
  }
  if (latest?.type === "shop_entered") {
    return spot(
      "shop",
      null,
      h("h2", null, `${does(view, [turn], "browse")} the shop`),
      wares(box, shop),
    );
  }
  const full = latest?.type === "item_drawn" || latest?.type === "item_bought";
  const hint = full
    ? "One item too many: discard one."
    : `To roll · next beer in ${words.counted(stepsToBeer(board, teams[turn]), "step")}`;
  return spot(
    `turn-${turn}`,
    token(view, turn),
    h("h2", null, name),
    h("p", null, hint),
    h("div.shop-window", null, h("p.label", null, "In the shop"), wares(box, shop)),
  );
}
