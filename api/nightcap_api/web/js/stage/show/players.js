// The one row of players: who has answered, the scores, and the leader's crown.

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { capital, card, counted, listed, signed, unseen } from "../../ui/parts.js";
import { named, nameTag } from "../../ui/players.js";
import { seatMarks } from "../baize.js";
import { isScored, leadersOf, scoreText, standingsOf, topAndOwn } from "./scores.js";

const ROOM = { wide: { all: 10, top: 6 }, phone: { all: 8, top: 4 } };
const [MOST_NAMES, MOST_FACES, SIDE_BY_SIDE] = [3, 3, 5];
const WIDE = "(min-width: 56rem) and (min-height: 30.01rem)";

/** For a sentence. @param {Cast} cast @param {Pick<Standing, "seats" | "side">} standing */
export const nameOf = (cast, { seats, side }) =>
  seats.length > MOST_NAMES
    ? `Team ${side + 1}`
    : listed(seats.map((seat) => named(cast.seats[seat])));

/** Whether `nameOf` gives several names. @param {Standing} standing */
export const isPlural = ({ seats }) => seats.length > 1 && seats.length <= MOST_NAMES;

/** For a list. @param {Cast} cast @param {Pick<Standing, "seats" | "side">} standing */
export const namesOf = (cast, standing) =>
  h(
    "span.side-names",
    null,
    standing.seats.length > MOST_NAMES
      ? nameOf(cast, standing)
      : standing.seats.map((seat, at) => [
          at > 0 && h("span", null, "&"),
          nameTag("", cast.seats[seat]),
        ]),
  );

/** @param {Cast} cast @param {number[]} seats */
export const facesOf = (cast, seats) =>
  h("span.faces", null, seats.slice(0, MOST_FACES).map(cast.token));

export const crown = () => h("span.crown", null, icon("crown"), unseen("leads"));

/** @param {number | undefined} gain */
export const gainTag = (gain) =>
  gain ? h("span.gain", { class: gain < 0 && "lost" }, signed(gain)) : null;

/** @param {(string | false | undefined)[]} names */
const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * @param {Cast} cast @param {Contestant[]} all
 * @param {object} [more]
 * @param {string} [more.label] What the scores are.
 * @param {number[]} [more.asked] The seats that answer at once. Those not in `cast.waiting` have.
 * @param {(seat: number) => Content} [more.marks] What lies beside a player.
 * @param {number[]} [more.out]
 * @param {boolean} [more.together] A team is one face and name, however few play.
 * @param {Content} [more.rest] At the end of the row.
 */
export function playerRow(cast, all, more = {}) {
  const { label = "players", asked = [], marks, out, rest } = more;
  const people = all.flatMap(({ seats }) => seats).length;
  const together = more.together || people > roomFor().all;
  const hasAnswered = (/** @type {number} */ seat) =>
    asked.includes(seat) && !cast.waiting.includes(seat);

  /** @param {number[]} seats @param {Content} face @param {Content} name @param {Content} [own] */
  function member(seats, face, name, own) {
    const involved = seats.filter((seat) => asked.includes(seat));
    const done = involved.length > 0 && involved.every(hasAnswered);
    const isOut = seats.every((seat) => out?.includes(seat));
    return h(
      "span.member",
      { class: classes(done && "done", involved.length > 0 && !done && "due", isOut && "is-out") },
      h("span.ticked", null, face, done && [icon("check"), unseen("has answered")]),
      name,
      isOut && h("em", null, "out"),
      own,
    );
  }
  const player = (/** @type {number} */ seat) =>
    member([seat], cast.token(seat), nameTag("", cast.seats[seat]), marks?.(seat));

  const tiles = all.map(({ seats, score, leads, current, gain, below, place, ...given }, at) => {
    const side = given.side ?? at;
    const isYours = cast.yours.length === 1 && seats.includes(cast.yours[0]);
    const isOne = together || seats.length === 1;
    return h(
      "li",
      {
        key: side,
        class: classes(isYours && "yours", leads && "leads", current && "current", isOne && "one"),
        style: `--members: ${isOne ? 1 : seats.length}`,
      },
      place !== undefined && h("span.rank", null, place),
      leads && crown(),
      h(
        "span.members",
        null,
        isOne && seats.length > 1
          ? member(seats, facesOf(cast, seats), namesOf(cast, { seats, side }))
          : seats.map(player),
      ),
      gainTag(gain),
      score !== undefined && h("strong", null, score),
      below && h("span.below", null, below),
    );
  });
  const count = (together ? all.length : people) + Number(Boolean(rest));
  return card(
    ".score-sheet",
    capital(label),
    h("ol", { class: count > SIDE_BY_SIDE && "tight" }, tiles),
    rest && h("p.rest", null, rest),
  );
}

const roomFor = () => (matchMedia(WIDE).matches ? ROOM.wide : ROOM.phone);

/** A scene's own row. @param {Act} act @param {Map<number, number>} [gains] With them, it is a reveal's, and awaits nobody. */
export function players(act, gains) {
  const { cast, scene, sides, places = [], scoredIn } = act;
  const [scored, room, all] = [isScored(act), roomFor(), standingsOf(act)];
  const [tally, tiles] = [new Map(scene.tally), new Map(places.length ? [] : scene.marks)];
  const leaders = leadersOf(act).map(({ side }) => side);
  const isCut = all.length > room.all;
  const isRanked = places.length > 0 || (isCut && scored);
  // Without rounds it goes turn by turn, and then the order of play says more than the ranks.
  if (!places.length && !isCut && !(scene.round && scored)) all.sort((a, b) => a.side - b.side);
  const shown = topAndOwn(all, cast.yours, isCut ? room.top : room.all);
  const asked = gains ? [] : scene.asked;
  const entries = shown.map(({ seats, side, score, place }) => ({
    ...{ seats, side, leads: leaders.includes(side) },
    ...(scored && { score: scoreText(score), gain: gains?.get(seats[0]) }),
    ...(isRanked && { place }),
    current: asked.length === 1 && seats.includes(asked[0]),
  }));
  /** @param {number} seat */
  function marks(seat) {
    const own = [(!scored && tally.get(seat)) || [], tiles.get(seat) ?? []].flat();
    return own.length > 0 && seatMarks(cast, own);
  }
  const done = asked.filter((seat) => !cast.waiting.includes(seat)).length;
  const progress = sides.flat().length > room.all &&
    asked.length > 1 && [
      `${done} of ${asked.length} have answered`,
      h("progress", { max: asked.length, value: `${done}`, "aria-label": "Answers" }),
    ];
  const benched = act.sittingOut?.length ?? 0;
  const left = all.filter(({ out }) => !out).length;
  const stillIn = !scored && !places.length && left < all.length && `${left} still in`;
  const others = isCut
    ? `and ${all.length - shown.length} more`
    : stillIn ||
      (benched > 0 && `${counted(benched, "Homie")} ${benched > 1 ? "sit" : "sits"} out`);
  return playerRow(cast, entries, {
    label: scored ? (scoredIn ?? "points") : "players",
    asked: asked.length > 1 ? asked : [],
    marks,
    out: scene.out,
    rest: progress || (others && h("span.others", null, others)),
  });
}
