// Beside the board: whose turn it is, their roll and their landing, and what happens or is asked.

import { h, last, ui, words } from "/web/js/kit.js";
import { scoreArt, sign, token } from "../art.js";
import { count } from "../play/standings.js";
import { byHomies, effect, itemOf, sentence, teamName, teamTag, verdict } from "../text.js";
import { stepsToBeer } from "./board.js";
import { isLarge, lastTurn } from "./moments.js";
import { spaceArt } from "./pieces.js";

const WORDY = 110;
/** @type {Record<string, string>} */
const ITEM_NEWS = {
  item_bought: "Bought",
  item_drawn: "Found",
  item_used: "Played",
  item_lost: "Lost",
};
/** What a small moment says, the most telling first. */
const SMALL_NEWS = [
  "targeted",
  "dare_met",
  "jumped",
  "shop_entered",
  "beer_placed",
  "beer_reached",
];

/** Its first parts stay up for the whole turn. @param {RunView} view @param {number} team @param {Told[]} turn @param {unknown} key @param {Content[]} news */
function spot(view, team, turn, key, ...news) {
  const [roll, landing] = ["rolled", "landed"].map((type) => turn.find((one) => one.type === type));
  return h(
    "div.spot",
    { key: `${view.table.round} ${team}` },
    h(
      "div.mover-in-turn",
      null,
      h("p.who", null, token(view, team), teamTag(view, team)),
      h(
        "p.art",
        null,
        roll
          ? [ui.unseen(` rolls ${roll.dice.join(" and ")}. `), roll.dice.map(ui.die)]
          : ui.icon("dice"),
        landing && spaceArt(landing.space),
      ),
    ),
    h("div.words", { key }, news),
  );
}

/** @param {RunBox} box @param {string[]} shop */
export const wares = (box, shop) =>
  h(
    "ul.wares",
    null,
    [...new Set(shop)].map((id) =>
      h(
        "li",
        { title: itemOf(box, id).text },
        sign(id),
        h("span.grow", null, itemOf(box, id).title),
        count({ coins: itemOf(box, id).price }, "coins"),
      ),
    ),
  );

/** @param {DrunkCard} card @param {boolean} [brief] There is no time to read its story. */
export const drunkCard = (card, brief) =>
  h(
    "div.slip.tipsy",
    { class: !brief && card.text.length > WORDY && "wordy" },
    h("h3", null, sign("drunk"), card.title),
    !brief && h("p", null, card.text),
    h("strong", null, card.dare && "Dare: ", effect(card)),
  );

/** @param {RunView} view @param {RunBox} box @param {Told} event @param {boolean} brief */
function largeNews(view, box, event, brief) {
  const { type } = event;
  if (type === "drunk_card_drawn") return drunkCard(event.card, brief);
  if (type === "beer_bought") return h("h2.neon", null, scoreArt("beers"), "Cheers!");
  if (type === "gambled")
    return h("h2", null, ui.die(event.face), event.won ? "It pays!" : "Bad luck");
  if (type === "decided") return h("p", null, `${event.title}: ${verdict(view, event)}`);
  if (!event.item) return h("p", null, sentence(view, box, event));
  const { id, title, text } = itemOf(box, event.item);
  const isNew = type === "item_used" || (type === "item_drawn" && !brief);
  return h(
    "div.slip",
    null,
    h("p.kind", null, ITEM_NEWS[type]),
    h("h3", null, sign(id), title),
    isNew && h("p", null, text),
  );
}

/** Each team's coins, where they have changed. @param {RunView} view @param {number} mover @param {Told[]} moment */
function takings(view, mover, moment) {
  /** @type {Gain[]} */
  const gains = moment.flatMap(({ type, gains }) => (type === "coins_changed" ? gains : []));
  const chips = view.table.teams.flatMap((_, team) => {
    const coins = gains.reduce((sum, one) => sum + ((one.team === team && one.coins) || 0), 0);
    const whose = team === mover ? scoreArt("coins") : token(view, team);
    const said = [ui.unseen(` ${teamName(view, team)} `), words.signed(coins), ui.unseen(" coins")];
    return coins ? h("strong", { class: coins < 0 ? "down" : "up" }, whose, said) : [];
  });
  return chips.length > 0 && h("p.takings", { class: chips.length > 1 && "several" }, chips);
}

/** @param {RunView} view @param {RunBox} box @param {Pick<Happening, "moment" | "turn" | "number">} happening */
export function happeningSpot(view, box, { moment = [], turn = [], number }) {
  const [first] = moment;
  if (first.type === "round_began") return h("h2.neon.last-round", null, "Last round!");
  const team = turn.find((event) => event.team !== undefined)?.team ?? 0;
  const large = moment.find(isLarge);
  const [small] = SMALL_NEWS.flatMap((type) => moment.filter((event) => event.type === type))
    .map((event) => sentence(view, box, event))
    .filter(Boolean);
  const coins = takings(view, team, moment);
  return spot(
    view,
    team,
    turn,
    number,
    large ? largeNews(view, box, large, byHomies(view, [team])) : small && h("p", null, small),
    // A card says itself what it pays.
    large?.type !== "drunk_card_drawn" && coins,
  );
}

/** What the table waits for. @param {RunView} view @param {RunBox} box @param {BoardState} board */
export function restingSpot(view, box, board) {
  const { turn: team, dare, steps_left, shop } = board;
  if (team === null) return scoreArt("beers");
  const turn = lastTurn(view.table.feed);
  const latest = last(turn.filter((event) => event.team === team));
  const left = steps_left > 0 && h("p", null, `${words.counted(steps_left, "step")} left`);
  const asks = (/** @type {string} */ question, /** @type {Content} */ more) =>
    spot(view, team, turn, question, h("h2", null, question), more);
  if (dare) return spot(view, team, turn, "dare", drunkCard(dare));
  if (latest?.type === "beer_reached" && latest.affordable)
    return asks(`A beer for ${box.beer_price - board.discount} coins?`, left);
  if (left) return asks("Which way?", left);
  if (latest?.type === "shop_entered") return asks("Buy an item?", wares(box, shop));
  if (latest?.type === "item_drawn" || latest?.type === "item_bought")
    return asks("One item too many", h("p", null, "Which one goes?"));
  const steps = words.counted(stepsToBeer(board, view.table.teams[team]), "step");
  return asks("Roll the die", h("p", null, `Next beer in ${steps}`));
}
