// What the table is told, in sentences.

import { faces, h, last, scenes, words } from "/web/js/kit.js";
import { isParty, TEAMS } from "./art.js";

export { TEAMS };

export const PILES = ["free-for-all", "two-vs-two", "one-vs-three", "one-vs-one"];
const MOST_NAMES = 4;

/** @type {Score[]} */
export const SCORES = ["beers", "coins", "points", "wins"];
/** @type {Record<string, string>} */
export const SUPPLIES = { cups: "12 cups", balls: "4 ping-pong balls", paper: "Pen and paper" };
/** @type {Record<string, string>} */
export const SPACES = {
  start: "START",
  blue: "a blue space",
  red: "a red space",
  shop: "the shop",
  item: "an item space",
  drunk: "a drunk space",
  swap_a: "swap A",
  swap_b: "swap B",
  coin: "the coin space",
  battle: "the battle space",
};

/** @param {RunBox} box @param {string} id */
export const itemOf = (box, id) => box.crawl?.items[id] ?? box.items[id];

/** @param {View} view @param {number} seat */
export const teamOf = (view, seat) => (isParty(view) ? seat : seat % TEAMS);

/** @param {RunView} view @param {number} team */
export const teamName = (view, team) =>
  view.table.teams[team].seats.map((seat) => faces.name(view.seats[seat])).join(" & ");

/** For a list, where it is cut to fit. @param {RunView} view @param {number} team */
export const teamTag = (view, team) =>
  h(
    "span.team-names",
    null,
    view.table.teams[team].seats.map((seat) => faces.nameTag("", view.seats[seat])),
  );

/** Or the autopilot. @param {View} view @param {number} seat */
export const isHomie = ({ seats, on_autopilot }, seat) =>
  Boolean(seats[seat].homie) || on_autopilot.includes(seat);

/** Whether no person plays for these teams. @param {RunView} view @param {number[]} teams */
export const byHomies = (view, teams) =>
  teams.flatMap((team) => view.table.teams[team].seats).every((seat) => isHomie(view, seat));

/** @param {string[]} names */
export const few = (names) =>
  words.listed(
    names.length > MOST_NAMES
      ? [...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} others`]
      : names,
  );

/** @param {RunView} view @param {number[]} teams */
export const teamNames = (view, teams) => few(teams.map((team) => teamName(view, team)));

/** "Ada rolls", but "Ada & Bo roll". @param {RunView} view @param {number[]} teams @param {string} verb */
export function does(view, teams, verb) {
  const one = teams.length === 1 && view.table.teams[teams[0]].seats.length === 1;
  const ending = /(s|ch|sh)$/.test(verb) ? "es" : "s";
  return `${teamNames(view, teams)} ${verb}${one ? ending : ""}`;
}

/** @param {View} view */
export const cast = (view) => scenes.cast(view, { crowd: isParty(view) });

/** Those whose typed answers the screens can show. @param {RunTable} table */
export const scenesOf = ({ minigame, last, earlier = [] }) =>
  [minigame, last, ...earlier].map((one) => one?.scene);

/** @param {number} number @param {Score} score */
export const amount = (number, score) => words.counted(number, score.slice(0, -1));

/** @param {Scores} gain */
export const gainText = (gain) =>
  SCORES.flatMap((score) => {
    const change = gain[score];
    return change ? `${words.signed(change)[0]}${amount(Math.abs(change), score)}` : [];
  }).join(", ");

/** @param {RunView} view @param {Gain[]} gains */
const gainsText = (view, gains) =>
  few(gains.filter(gainText).map((gain) => `${teamName(view, gain.team)} ${gainText(gain)}`));

/** @param {{purpose?: string, pile?: string | null, stake?: number}} minigame */
export function occasion({ purpose, pile, stake }) {
  if (purpose === "battle") return `Battle for ${stake} coins each`;
  if (purpose === "coin") return "Coin space";
  return purpose === "showdown" ? "Showdown" : words.capital(pile ?? "everyone plays");
}

/** @param {DrunkCard} card */
export function effect({ coins, each, steps, items, gamble, rival }) {
  const parts = [
    coins && gainText({ coins }),
    each &&
      `${each > 0 ? "Take" : "Pay"} ${amount(Math.abs(each), "coins")} ${each > 0 ? "from" : "to"} each team`,
    rival &&
      `${rival > 0 ? "Take" : "Pay"} ${amount(Math.abs(rival), "coins")} ${rival > 0 ? "from" : "to"} a team that you pick`,
    steps && `${words.counted(Math.abs(steps), "space")} ${steps > 0 ? "forward" : "back"}`,
    items && (items > 0 ? "Take an item" : "Lose an item"),
  ];
  const sure = parts.filter(Boolean).join(" · ");
  return gamble ? `${sure || "Nothing"}, or gamble for ${amount(gamble, "coins")}` : sure;
}

/** @param {RunView} view @param {Told} result */
export function verdict(view, { places, gains }) {
  if (places.length) return does(view, places[0], "win");
  if (!gains.length) return "Nobody placed";
  return `${does(view, [gains[0].team], "catch")} ${amount(gains[0].coins ?? 0, "coins")}`;
}

/** @param {RunView} view @param {Told} notice */
export function sipText(view, { teams, sips, hand_out }) {
  const soft = view.options.drinks === "soft";
  if (sips === null) return `${does(view, teams, "finish")} their ${soft ? "soft " : ""}drink`;
  const verb = hand_out ? `${does(view, teams, "hand")} out` : does(view, teams, "take");
  return `${verb} ${words.counted(sips, "sip")}${soft ? " of a soft drink" : ""}`;
}

/** Empty for what needs no telling. @param {RunView} view @param {RunBox} box @param {Told} event */
export function sentence(view, box, event) {
  const they = (/** @type {string} */ verb) => does(view, [event.team], verb);
  const item = () => itemOf(box, event.item).title;
  const person = () => faces.name(view.seats[event.seat]);
  /** @type {Record<string, () => string>} */
  const sentences = {
    joined: () => `${person()} joins the night.`,
    round_began: () => `Round ${event.round}`,
    rolled: () => `${they("roll")} ${event.dice.join(" and ")}.`,
    jumped: () => `${they("jump")} to ${SPACES[view.table.board?.layout.spaces[event.to] ?? ""]}.`,
    beer_reached: () =>
      `${they("reach")} a beer${event.affordable ? "." : ", and can't afford it."}`,
    beer_bought: () => `${they("buy")} a beer for ${event.price} coins!`,
    beer_placed: () => `A beer goes to site ${last(event.rolls)}.`,
    passed: () => `${they("pass")} on the ${event.on}.`,
    landed: () => `${they("land")} on ${SPACES[event.space]}.`,
    coins_changed: () => `${gainsText(view, event.gains)}.`,
    shop_entered: () => (event.affordable ? "" : "Everything in the shop costs too much."),
    item_bought: () => `${they("buy")} ${item()} for ${event.price} coins.`,
    item_drawn: () => `${they("find")} ${item()}.`,
    item_used: () => `${they("use")} ${item()}.`,
    item_lost: () => `${they("lose")} ${item()}.`,
    drunk_card_drawn: () =>
      `${they("draw")} ${event.card.title}. ${event.card.dare ? "Dare: " : ""}${effect(event.card)}`,
    slipped: () => `${they("slip")} on the pint that ${teamName(view, event.on)} spilled.`,
    gambled: () =>
      `${they("gamble")} and ${event.won ? "it pays" : "it goes wrong"}: a ${event.face}.`,
    targeted: () => `${they("pick")} ${teamName(view, event.rival)}.`,
    dare_met: () => `${they("meet")} the dare.`,
    minigame_called: () => (event.pile ? `${occasion(/** @type {any} */ (event))}!` : ""),
    card_drawn: () => `The card is ${event.title}.`,
    switched: () => `${person()} steps in.`,
    decided: () => `${event.title}: ${verdict(view, event)}.`,
    // A correction that decides the night calls it off too, and the event does not say who did.
    voided: () =>
      event.ends_round ? "The host skips the minigame." : "The minigame is called off.",
    options_changed: () => changedRules(box, event.changes),
    presence_changed: () =>
      event.presence === "here"
        ? `${does(view, event.teams, "come")} back.`
        : `${does(view, event.teams, "sit")} out.`,
    taken_back: () => `The host takes back the result of ${event.title}.`,
    adjusted: () => `The host adjusts the score: ${gainsText(view, event.gains)}.`,
    rounds_added: () => {
      if (!event.rounds) return "The host takes back last orders. Play goes on.";
      return view.table.to_wins
        ? `The host raises the goal by ${words.counted(event.rounds, "win")}.`
        : `The host adds ${words.counted(event.rounds, "round")}.`;
    },
    last_called: () =>
      `The host calls last orders${event.after_round ? ": this round is the last" : ""}.`,
    closing_began: () => "Closing time.",
    confirmed: () => "The score is final.",
  };
  return sentences[event.type]?.() ?? "";
}

/** @param {RunBox} box @param {{removed?: string[]}} changes */
function changedRules({ cards }, { removed }) {
  if (!removed) return "The host changes the house rules.";
  const titles = removed.flatMap((id) => cards.find((card) => card.id === id)?.title ?? []);
  return titles.length
    ? `The host leaves out ${few(titles.reverse())}.`
    : "The host puts every card back in.";
}

const CORRECTIONS = ["voided", "taken_back", "adjusted", "rounds_added", "last_called"];

/** @param {Told} event */
export const isCorrection = ({ type, changes }) =>
  CORRECTIONS.includes(type) || Boolean(changes?.removed);

/** What the table waits for, if only the host can do it. @param {RunView} view */
function hostsTask(view) {
  const { closing, minigame } = view.table;
  if (closing) return "confirm the score";
  if (minigame?.step === "correction") return "report the result again";
  return isParty(view) && minigame?.step === "intro" && "start the game";
}

/** @param {RunView} view */
export function awaited(view) {
  if (view.paused) return "The night is paused.";
  if (!view.waiting.length) return "";
  // Every seat on the host's device is asked what only the host answers.
  const host = view.waiting.includes(view.host ?? -1) && faces.name(view.seats[Number(view.host)]);
  if (view.table.minigame?.step === "table") {
    return isParty(view) && host
      ? `Play it, and ${host} enters the places.`
      : "Play it, then report the result.";
  }
  const task = hostsTask(view);
  if (task) return `Waiting for ${host || "anyone"} to ${task}`;
  return `Waiting for ${few(view.waiting.map((seat) => faces.name(view.seats[seat])))}`;
}
