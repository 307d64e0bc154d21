// The screen of one step: the game's table, what happened, and the controls.

import { nightPath } from "../../api/requests.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { copyLink } from "../../ui/invite.js";
import { button, card, iconButton, link, REPEATS, select, topBar } from "../../ui/parts.js";
import { avatar, named } from "../../ui/players.js";
import { chancesChart, swing } from "./chances.js";
import { openFork } from "./fork.js";
import { hideButtons } from "./hiding.js";
import { linesOf, sees } from "./shots.js";

const MOST_CHAPTERS = 11;
const AT_A_GLANCE = 140;

/** @typedef {import("./replay.js").Replay} Replay */
/** @typedef {import("./playback.js").Playback} Playback */

/** @param {View} last */
export const viewers = (last) => [
  ["all", "All cards up"],
  ["", "A spectator"],
  ...last.seats.map((player, seat) => [`${seat}`, player.name]),
];

/** @param {Replay} replay @param {boolean} shift @returns {Record<string, () => unknown>} */
export function stepKeys(replay, shift) {
  const { playback } = replay;
  const go = (/** @type {1 | -1} */ way) =>
    shift
      ? playback.jumpAmong(playback.captions.chapters, way)
      : playback.jump(playback.step + way);
  const moments = playback.review?.moments ?? [];
  return {
    ArrowLeft: () => go(-1),
    ArrowRight: () => go(1),
    p: () => playback.jumpAmong(moments, -1),
    n: () => playback.jumpAmong(moments, 1),
    Home: () => playback.jump(1),
    End: () => playback.jump(playback.records.length),
    " ": () => playback.toggle(),
  };
}

/** The game's own drawing of the step that is up. @param {Replay} replay */
export function tableOf({ playback: { view, last, records, review }, game, highlighting: brief }) {
  return game.screens.replay({ view, last, record: records[view.seq - 1], game, review, brief });
}

/** What happened in the step that is up, as its viewer may know it. A long story begins with its point. @param {Replay} replay */
export function toldOf({ playback: { view, viewer, records, captions }, game }) {
  const [record, caption] = [records[view.seq - 1], captions.steps[view.seq - 1]];
  const player = view.seats[caption?.seat ?? -1];
  const did = record.prompt && player && game.screens.describe?.(record, view);
  const { move, news } = linesOf(caption, viewer);
  // A long name would leave no room for what was done.
  const leads = player && move.startsWith(player.name);
  const own = leads ? named(player) + move.slice(player.name.length) : move;
  const lines = [did ? `${named(player)} ${did}.` : own, ...news].filter(Boolean);
  const main = lines.join("").length > AT_A_GLANCE && caption?.main && news[caption.main];
  return main ? [main, ...lines.filter((line) => line !== main)] : lines;
}

/** @param {Replay} replay */
export function stepScreen(replay) {
  const { playback } = replay;
  const { view, viewer, source, review, playing } = playback;
  const { stage, side, layout } = tableOf(replay);
  const record = playback.records[view.seq - 1];
  const seat = seatOf(viewer);
  // What a Homie weighed tells what it held.
  const weighs = ["homie", "autopilot"].includes(record.by) && sees(viewer, record.seat);
  const reviewPath = `/n/${source.night}/review${seat === undefined ? "" : `?seat=${seat}`}`;
  return [
    topBar(
      ".over-wide",
      h("h1", null, "Replay"),
      review && [
        button(".quiet", () => replay.highlight(), icon("rising"), "Highlights"),
        source.night && link(".button.quiet", reviewPath, "Review"),
      ],
    ),
    h(
      "main.table.replay",
      { key: "replay", class: layout },
      h("div.stage", null, chapterBar(playback), stage),
      h("div.side", null, side),
      h(
        "div.story",
        null,
        replay.weighings.card(weighs && record.prompt && !playing && source.night, view.seq),
        momentList(replay),
        source.night && sharing(replay, source.night),
      ),
      controls(replay),
    ),
  ];
}

/** @param {string} viewer */
const seatOf = (viewer) => (/^\d+$/.test(viewer) ? Number(viewer) : undefined);

/** @param {Playback} playback */
function chapterBar(playback) {
  const { chapters } = playback.captions;
  const current = chapters.filter(({ step }) => step <= playback.view.seq).pop();
  // A long night shows the chapters around this one.
  const here = current ? chapters.indexOf(current) : 0;
  const from = Math.max(Math.min(here - (MOST_CHAPTERS >> 1), chapters.length - MOST_CHAPTERS), 0);
  const buttons = chapters.slice(from, from + MOST_CHAPTERS).map((chapter) => {
    const onclick = () => playback.jump(chapter.step);
    return h(
      "button",
      { key: chapter.step, onclick, "aria-current": chapter === current && "step" },
      chapter.name,
    );
  });
  return h("nav.chapters", { "aria-label": "Rounds" }, buttons);
}

/** @param {Replay} replay */
function momentList(replay) {
  const { playback, lack } = replay;
  const { review, last, view } = playback;
  if (lack?.again) {
    const again = button("", () => replay.fetchStory(), "Try again");
    return card(".stack", "Moments", h("p.soft", null, lack.why), again);
  }
  const rows = (review?.moments ?? []).map((moment) =>
    h(
      "li",
      null,
      h(
        "button",
        { onclick: () => playback.jump(moment.step), "aria-current": moment.step === view.seq },
        avatar(last.seats[moment.seat]),
        h(
          "span",
          null,
          h("strong", null, swing(moment, last.seats)),
          h("span.small.soft", null, ` by ${moment.cause}`),
          h("span.what", null, moment.caption),
        ),
      ),
    ),
  );
  return rows.length > 0 && card(".moment-list", "Moments", h("ol", null, rows));
}

/** @param {Replay} replay @param {string} night */
function sharing({ playback, hosting }, night) {
  const here = () => copyLink(`${location.pathname}?${playback.query}`);
  const log = { href: `${nightPath(night)}/log`, download: true };
  const parent = playback.last.fork_of;
  const left = parent?.step ? `step=${parent.step}&seat=all` : `round=${parent?.round}`;
  return h(
    "div.wrap",
    null,
    hosting && hideButtons(playback, night),
    parent && link(".button.quiet", `/n/${parent.night}/replay?${left}`, "What really happened"),
    button(".quiet", here, icon("link"), "Copy a link to this step"),
    h("a.button.quiet", log, icon("download"), "Download the log"),
    h(
      "p.small.soft.keys",
      null,
      "Keys: ← → a step, with Shift a round. N and P: a moment. Space plays. Home and End.",
    ),
  );
}

/** @param {Replay} replay */
function caption(replay) {
  const { review, view, last, playing } = replay.playback;
  const [first, ...rest] = toldOf(replay);
  const moment = review?.moments.find(({ step }) => step === view.seq);
  return h(
    "div.caption",
    {
      role: "log",
      "aria-label": "What happened",
      "aria-live": playing ? "off" : "polite",
      tabindex: 0,
    },
    h(
      "p",
      { key: view.seq },
      moment && h("mark", null, swing(moment, last.seats)),
      h("strong", null, first),
      ` ${rest.join(" ")}`,
    ),
  );
}

/** @param {Replay} replay */
function forkButton(replay) {
  const { playback } = replay;
  const { view, last, viewer, review, source } = playback;
  if (!source.night || !last.table || review?.forkable === false) return null;
  const onclick = () => {
    playback.stop();
    openFork(last, view.seq, seatOf(viewer) ?? replay.yours ?? last.fork_of?.seat ?? 0);
  };
  return h("button.what-if", { type: "button", onclick }, icon("fork"), "Play from here");
}

/** @param {Replay} replay */
function controls(replay) {
  const { playback } = replay;
  const { review, last, view, step, viewer, playing, speed } = playback;
  const { chapters } = playback.captions;
  const steps = playback.records.length;
  const pick = (/** @type {number} */ to) => playback.jump(to);
  return h(
    "section.dock.controls",
    { "aria-label": "Replay controls" },
    h(
      "div.eyes",
      null,
      select("Seen by", viewers(last), viewer, (other) => playback.lookThrough(other)),
      forkButton(replay),
    ),
    caption(replay),
    chancesChart({ review, seats: last.seats, steps, step, pick }),
    h(
      "div.transport",
      null,
      h("span.small.soft.step-count", null, `Step ${view.seq} of ${steps}`),
      iconButton("first", "Previous round", () => playback.jumpAmong(chapters, -1), REPEATS),
      iconButton("back", "Previous step", () => playback.jump(playback.step - 1), REPEATS),
      iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", () => playback.toggle(), {
        class: "primary",
      }),
      iconButton("next", "Next step", () => playback.jump(playback.step + 1), REPEATS),
      iconButton("last", "Next round", () => playback.jumpAmong(chapters, 1), REPEATS),
      h(
        "button.round.speed",
        { "aria-label": `Speed: ${speed}×`, onclick: () => playback.changeSpeed(), ...REPEATS },
        `${speed}×`,
      ),
    ),
  );
}
