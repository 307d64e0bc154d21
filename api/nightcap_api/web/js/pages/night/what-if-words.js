// A what-if and the night that it left, in words.

import { named } from "../../ui/players.js";
import { ordinal } from "../../ui/podium.js";

const MOST_ROWS = 8;

/** @typedef {{winners?: number[] | null, places?: number[]}} Ended */

/** @param {ForkOf} parent */
export const parentName = ({ is_fork }) => (is_fork ? "last what-if" : "real night");

/** @param {string} title The game's. @param {ForkOf} parent @param {Player[]} seats */
export function whichNight(title, { winners = [] }, seats) {
  const winner = winners.length === 1 && seats[winners[0]];
  return winner ? `${title} that ${named(winner)} won` : title;
}

/** A game that places only its winners has all others second. @param {Ended} night @param {number} seat */
function placeOf({ winners, places = [] }, seat) {
  if (!winners?.length) return undefined;
  return places.length ? places[seat] : winners.includes(seat) ? 1 : 2;
}

/** @param {Ended} night @param {number} seat */
function result(night, seat) {
  const place = placeOf(night, seat);
  if (place === undefined) return "–";
  return night.places?.length ? ordinal(place) : place === 1 ? "Won" : "Lost";
}

/** @param {Ended} night @param {number} seat */
function deed(night, seat) {
  const place = placeOf(night, seat) ?? 0;
  if (place === 1) return night.winners?.length === 1 ? "won" : "shared the win";
  return night.places?.length ? `came ${ordinal(place)}` : "lost";
}

/** @param {View} view Of a what-if that is over. @param {ForkOf} parent */
function leadOf(view, parent) {
  const { seat } = parent;
  const you = view.yours.includes(seat);
  const name = named(view.seats[seat]);
  const [then, now] = [parent, view].map((night) => placeOf(night, seat));
  const real = then ? `In the ${parentName(parent)}, ${name} ${deed(parent, seat)}.` : "";
  if (!now) return `This what-if was ended early. ${real}`.trim();
  const own = `${you ? "You" : name} ${deed(view, seat)}`;
  if (!then) return `${own}. The ${parentName(parent)} had no winner.`;
  if (deed(parent, seat) !== deed(view, seat)) return `${own} this time. ${real}`;
  return you ? `${own}, as ${name} did in the ${parentName(parent)}.` : `${own} both times.`;
}

/** The best of the what-if first, and always the seat that was played. @param {View} view @param {ForkOf} parent */
export function compared(view, parent) {
  const all = view.seats.map((_, seat) => {
    const [then, now] = [parent, view].map((night) => placeOf(night, seat));
    const change = then && now && then !== now ? (now < then ? "up" : "down") : "";
    return {
      seat,
      place: now ?? then,
      real: result(parent, seat),
      now: result(view, seat),
      change,
    };
  });
  const placed = all.filter(({ place }) => place).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const rows = placed.filter(({ seat }, rank) => rank < MOST_ROWS || seat === parent.seat);
  return { lead: leadOf(view, parent), rows, more: placed.length - rows.length };
}
