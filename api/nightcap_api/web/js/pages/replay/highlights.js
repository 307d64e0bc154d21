// A night in a minute, for a TV or a phone: each moment with what led to it, and the ending.

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { copyLink } from "../../ui/invite.js";
import { button, counted, iconButton, listed, topBar } from "../../ui/parts.js";
import { avatar, named, nameTag } from "../../ui/players.js";
import { chancesChart, percent } from "./chances.js";
import { sees } from "./shots.js";
import { tableOf, toldOf } from "./stepping.js";

const MOST_FACES = 8;
const MOST_WINNERS = 3;
const LARGEST_SCALE = 1.5;
const LONG_TEXT = 170;
const LEAD_LETTERS = 200;

/** @typedef {import("./replay.js").Replay} Replay */

/** A TV's remote has arrows and OK. @param {Replay} replay @returns {Record<string, () => unknown>} */
export function highlightKeys(replay) {
  const { playback } = replay;
  const { reel, shot } = playback;
  const go = (/** @type {number} */ way) => reel && playback.run(reel, (shot?.part ?? 0) + way);
  const toggle = () => reel && playback.toggle();
  return {
    ArrowLeft: () => go(-1),
    ArrowRight: () => go(1),
    " ": toggle,
    Enter: toggle,
    Escape: () => replay.highlight(false),
  };
}

/** @param {Replay} replay */
export function highlightsScreen(replay) {
  const { playback, game } = replay;
  const { reel, shot, playing, review, last, view, source } = playback;
  const moments = [...new Set(reel?.flatMap(({ moment }) => moment ?? []))];
  const scene = shot?.moment ? momentScene(replay, shot.moment, moments.length) : cover(replay);
  const share = () => copyLink(`${location.pathname}?${replay.query}`);
  const again = !playing && shot?.kind === "ending";
  const chart = chancesChart({
    review: review && { chances: review.chances, moments },
    seats: last.seats,
    steps: last.seq,
    // Its moment is what a shot is about, even where the table shows that some steps later.
    step: shot?.moment?.[shot.kind === "lead" ? "since" : "step"] ?? view.seq,
  });
  return h(
    "div.highlights",
    { key: "highlights" },
    topBar(
      ".over-wide",
      h("h1", null, "Highlights", h("span.of-game", null, ` · ${game.title}`)),
      reel &&
        iconButton(
          playing ? "pause" : again ? "again" : "play",
          playing ? "Pause" : again ? "Watch again" : "Play",
          () => playback.toggle(),
        ),
      source.night && iconButton("link", "Copy a link to the highlights", share),
      iconButton("close", "Step through the replay", () => replay.highlight(false)),
    ),
    h("main", null, scene, h("div.course", null, review && chart)),
  );
}

/** @param {Replay} replay @param {Moment} moment @param {number} count */
function momentScene(replay, moment, count) {
  const { shot, last } = replay.playback;
  const { stage, layout } = tableOf(replay);
  const player = last.seats[moment.seat];
  const happened = shot?.kind === "moment";
  const text = happened ? moment.caption : leadIn(replay, moment.seat);
  const place = [`Moment ${shot?.part} of ${count}`, moment.round > 0 && `Round ${moment.round}`];
  return [
    h(
      "div.shown",
      { key: "shown", created: keepScaled },
      h("div.replay", { class: layout }, h("div.stage", null, stage)),
    ),
    h(
      "section.telling",
      { key: "telling", "aria-live": "polite" },
      h("h2.label", null, place.filter(Boolean).join(" · ")),
      h("p.whose", null, avatar(player), nameTag("", player)),
      h(
        "p.swing",
        null,
        h("span", { class: happened && "soft" }, percent(moment.before)),
        happened && [
          icon("next"),
          h(`strong.${moment.after > moment.before ? "up" : "down"}`, null, percent(moment.after)),
        ],
        h("span.cause", null, happened ? `by ${moment.cause}` : "to win"),
      ),
      h("p.reel-words", { key: text, class: text.length > LONG_TEXT && "long" }, text),
    ),
  ];
}

/** As many of the step's sentences as there is time for. @param {Replay} replay @param {number} seat The moment's. */
function leadIn(replay, seat) {
  const { captions, view, viewer } = replay.playback;
  const caption = captions.steps[view.seq - 1];
  const isOwn = caption?.secret && caption.seat === seat && sees(viewer, seat);
  if (!caption?.weight && !isOwn) return "";
  const [first = "", ...more] = toldOf(replay);
  const cut = more.findIndex((_, at) => (first + more.slice(0, at + 1)).length > LEAD_LETTERS);
  return [first, ...(cut < 0 ? more : more.slice(0, cut))].join(" ");
}

/** The opening and the ending, and the wait for the review. @param {Replay} replay */
function cover(replay) {
  const { playback, game, lack } = replay;
  const { shot, last, review } = playback;
  const ending = shot?.kind === "ending";
  const seats = ending ? (last.winners ?? []) : [...last.seats.keys()];
  const faces = seats.slice(0, MOST_FACES).map((seat) => avatar(last.seats[seat]));
  const about = lack
    ? `There are no highlights. ${lack.why}`
    : review
      ? `${counted(last.seats.length, "player")}. Here is what turned the game.`
      : "Looking for what turned the game…";
  return h(
    "section.title-card",
    { key: ending ? "ending" : "opening", "aria-live": "polite" },
    ending && seats.length > 0 && icon("crown"),
    h("p.cast", null, faces),
    h("h2.neon", null, ending ? outcome(last) : game.title),
    h("p.reel-words", null, ending ? comeback(last, review) : about),
    lack?.again && button(".primary", () => replay.fetchStory(), "Try again"),
  );
}

/** @param {View} last */
function outcome({ winners, seats }) {
  if (!winners?.length) return "No winner tonight";
  if (winners.length > MOST_WINNERS) return `${winners.length} players win!`;
  const names = listed(winners.map((seat) => named(seats[seat])));
  return `${names} ${winners.length > 1 ? "win" : "wins"}!`;
}

/** @param {View} last @param {Review} [review] */
function comeback({ winners }, review) {
  if (!winners?.length || !review) return "The night was ended early.";
  const course = review.chances.map(({ chances }) => chances[winners[0]]);
  const [start, lowest] = [percent(course[0]), percent(Math.min(...course))];
  return start === lowest
    ? `From ${start} at the start, and never below it.`
    : `From ${start} at the start, and ${lowest} at the lowest.`;
}

/** Any game's table, as large as its frame has room for. @param {HTMLElement} frame */
function keepScaled(frame) {
  const table = /** @type {HTMLElement} */ (frame.firstElementChild);
  function fit() {
    const room = frame.clientHeight;
    const heightAt = (/** @type {number} */ scale) => {
      table.style.width = `${100 / scale}%`;
      return table.offsetHeight * scale;
    };
    let scale = frame.clientWidth > room ? LARGEST_SCALE : 1;
    while (heightAt(scale) > room && scale > 0.3) scale -= 0.05;
    table.style.transform = `translate(-50%, -50%) scale(${scale})`;
  }
  fit();
  new ResizeObserver(fit).observe(frame);
  new MutationObserver(fit).observe(table, { subtree: true, childList: true, characterData: true });
}
