// A turn is told as one motion: the roll and the walk, and then all that comes of it at once.

/** How long each takes to take in, in a person's turn and in a Homie's. @type {Record<string, number[]>} */
const MS = {
  rolled: [600, 300],
  walked: [130, 90],
  landed: [700, 700],
  coins_changed: [800, 700],
  jumped: [900, 800],
  slipped: [1400, 1200],
  beer_bought: [1800, 1500],
  beer_placed: [900, 900],
  shop_entered: [1000, 700],
  item_bought: [1100, 1100],
  item_drawn: [2000, 1100],
  item_used: [1600, 1600],
  item_lost: [1100, 900],
  drunk_card_drawn: [3000, 1600],
  dare_met: [600, 600],
  gambled: [1500, 1200],
  targeted: [800, 800],
  decided: [1500, 1500],
};
const SHORT_OF_A_BEER_MS = [700, 0];
/** Each of these has the spotlight to itself, with the small things around it. */
const LARGE = /^(slipped|beer_bought|item_|drunk_card_drawn|gambled|decided)/;
const ALONE = /^(rolled|walked|turn_began|round_began)$/;

/** @param {Told} event */
export const isLarge = ({ type }) => LARGE.test(type);

/** Whether an event is told together with these. @param {Told[]} moment @param {Told} event */
export const joins = (moment, event) =>
  ![moment[0], event].some(({ type }) => ALONE.test(type)) &&
  !(isLarge(event) && moment.some(isLarge));

/** For a walk, that of one step. @param {Told[]} moment @param {boolean} byHomies */
export function msOf(moment, byHomies) {
  const times = moment.map(({ type, affordable }) =>
    type === "beer_reached" && !affordable ? SHORT_OF_A_BEER_MS : MS[type],
  );
  return Math.max(...times.map((both) => both?.[Number(byHomies)] ?? 0));
}

/** The last turn among some events, as far as it has come. @param {Told[]} events */
export const lastTurn = (events) =>
  events.slice(Math.max(events.map(({ type }) => type).lastIndexOf("turn_began"), 0));
