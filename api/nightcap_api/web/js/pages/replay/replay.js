// Stepping through a finished night.

import { call, nightPath, Refused, text } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { icon } from "../../ui/icons.js";
import { publicOrigin } from "../../ui/invite.js";
import {
  button,
  copy,
  deadEnd,
  iconButton,
  link,
  message,
  named,
  select,
  stillGoing,
  topBar,
} from "../../ui/parts.js";
import { openFork } from "./fork.js";
import { Reel } from "./playback.js";

const MOST_CHAPTERS = 11;

/** @type {Record<string, string>} */
const DEEDS = {
  open: "opens the room",
  join: "takes a seat",
  move_in: "moves to another device",
  start: "starts the night",
  add_homie: "adds a Homie",
  remove_homie: "removes a Homie",
  remove_guest: "removes a guest",
  shuffle: "shuffles the seats",
  arrange: "arranges the seats",
  set_autopilot: "switches the autopilot",
  set_options: "changes the options",
  pause: "pauses",
  resume: "resumes",
  hand_over: "hands over to a new host",
  take_over: "takes over as host",
  leave: "leaves",
  end: "ends the night",
};

/** @param {string} night @param {URLSearchParams} query */
export function storedReplayPage(night, query) {
  const path = nightPath(night);
  return replayPage(
    {
      night,
      log: () => text(`${path}/log`),
      view: (asked) => call(`${path}/replay?${asked}`, undefined, true),
      review: () => call(`${path}/review`, undefined, true),
    },
    query,
  );
}

/** @param {import("./playback.js").Source} source @param {URLSearchParams} query @returns {Page} */
export function replayPage(source, query) {
  /** @type {() => Content} */
  let render = () => message("Fetching the log…");
  /** @type {Reel | undefined} */
  let reel;
  const listening = new AbortController();

  async function load() {
    const lines = (await source.log()).trim().split("\n").slice(1);
    /** @type {LogRecord[]} */
    const records = lines.map((line) => JSON.parse(line));
    const last = await source.view("");
    const game = await loadGame(last.game);
    const chapters = records.flatMap((record) => {
      const name = game.screens.chapter(record, game);
      return name ? [{ step: record.seq, name }] : [];
    });
    const loaded = new Reel(source, records, last, chapters);
    const seat = query.get("seat") ?? (query.has("step") ? "" : "all");
    const chapter = chapters[Number(query.get("round")) - 1] ?? chapters[0];
    const step = Math.trunc(Number(query.get("step"))) || (chapter?.step ?? 1);
    await loaded.show(step, eyeChoices(last).some(([eyes]) => eyes === seat) ? seat : "all");
    addEventListener("keydown", (event) => onKey(loaded, event), { signal: listening.signal });
    reel = loaded;
    /** @type {Review | undefined} */
    let review;
    render = () => screen(loaded, game, review);
    redraw();
    // The replay stands without it.
    if (game.screens.hasReview?.(last)) review = await source.review?.().catch(() => undefined);
  }

  load()
    .catch((error) => {
      render = () =>
        error instanceof Refused && error.code === "not_over"
          ? stillGoing(source.night ?? "", "replay")
          : deadEnd("There is no replay here", error.message);
    })
    .finally(redraw);

  // Browsers limit how often the address may change, and scrubbing would pass that.
  const addressBar = setInterval(() => {
    if (reel && source.night && location.search !== `?${reel.query}`) {
      history.replaceState(null, "", `?${reel.query}`);
    }
  }, 350);

  return {
    title: () => "Replay · Nightcap",
    render: () => render(),
    close() {
      clearInterval(addressBar);
      listening.abort();
      reel?.stop();
    },
  };
}

/** @param {Reel} reel @param {KeyboardEvent} event */
function onKey(reel, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("select, dialog")) return;
  if (event.key === " " && target.closest("button")) return;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => (event.shiftKey ? reel.jumpChapter(-1) : reel.jump(reel.step - 1)),
    ArrowRight: () => (event.shiftKey ? reel.jumpChapter(1) : reel.jump(reel.step + 1)),
    Home: () => reel.jump(1),
    End: () => reel.jump(reel.records.length),
    " ": () => reel.toggle(),
  };
  if (!Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
}

/** @param {View} last @returns {[string, string][]} */
const eyeChoices = (last) => [
  ["all", "All cards up"],
  ["", "A spectator"],
  ...last.seats.map((player, seat) => /** @type {[string, string]} */ ([`${seat}`, player.name])),
];

/** @param {Reel} reel @param {Game} game @param {Review} [review] */
function screen(reel, game, review) {
  const { view, last, source } = reel;
  const record = reel.records[view.seq - 1];
  const seat = /^\d+$/.test(reel.eyes) ? Number(reel.eyes) : undefined;
  const fork = (/** @type {number} */ round) => {
    reel.stop();
    const own = seat ?? last.fork_of?.seat ?? last.host ?? 0;
    if (review) openFork({ view: last, game, review, seat: own }, round);
  };
  const { stage, side } = game.screens.moment({ view, last, record, game, review, fork });
  const here = () => copy(`${publicOrigin()}${location.pathname}?${reel.query}`);
  return [
    topBar(
      h("h1", null, "Replay"),
      source.night && [
        review &&
          link(
            ".button.quiet",
            `/n/${source.night}/review${seat === undefined ? "" : `?seat=${seat}`}`,
            "Review",
          ),
        iconButton("link", "Copy a link to this step", here),
        h(
          "a.button.round",
          {
            href: `${nightPath(source.night)}/log`,
            download: true,
            "aria-label": "Download the log",
            title: "Download the log",
          },
          icon("download"),
        ),
      ],
    ),
    h(
      "main.table.replay",
      { key: "replay" },
      h("div.stage", null, chapterBar(reel), stage),
      h("div.side", null, side),
      controls(reel, caption(view, record, game)),
    ),
  ];
}

/** @param {Reel} reel */
function chapterBar(reel) {
  const current = reel.chapters.filter(({ step }) => step <= reel.step).pop();
  // A long night shows the chapters around this one.
  const here = current ? reel.chapters.indexOf(current) : 0;
  const from = Math.max(
    Math.min(here - (MOST_CHAPTERS >> 1), reel.chapters.length - MOST_CHAPTERS),
    0,
  );
  const buttons = reel.chapters.slice(from, from + MOST_CHAPTERS).map((chapter) => {
    const onclick = () => reel.jump(chapter.step);
    return h(
      "button",
      { key: chapter.step, onclick, "aria-current": chapter === current && "step" },
      chapter.name,
    );
  });
  return h("nav.chapters", { "aria-label": "Rounds" }, buttons);
}

/** @param {View} view @param {LogRecord} record @param {Game} game */
function caption(view, record, game) {
  const { type } = record.command;
  if (type === "move_in" && view.fork_of) return "The what-if begins";
  const deed = DEEDS[type] ?? game.screens.deed(record);
  // In the lobby a record's seat is the one from before it, and seats move.
  const inLobby = view.phase === "lobby";
  const seat =
    type === "join"
      ? view.seats.length - 1
      : inLobby && record.by === "host"
        ? view.host
        : record.seat;
  const player = seat === null || (inLobby && type === "leave") ? undefined : view.seats[seat];
  const who = player ? named(player) : record.by === "host" ? "The host" : "A guest";
  return record.by === "autopilot" ? `The autopilot ${deed} for ${who}` : `${who} ${deed}`;
}

/** @param {Reel} reel @param {string} said */
function controls(reel, said) {
  const steps = reel.records.length;
  return h(
    "section.dock.controls",
    { "aria-label": "Replay controls" },
    h(
      "div.spread",
      null,
      h(
        "p.grow.caption",
        { "aria-live": "polite" },
        h("span.small.soft.clip", null, `Step ${reel.view.seq} of ${steps}`),
        h("strong.clip", null, said),
      ),
      select("Seen by", eyeChoices(reel.last), reel.eyes, (eyes) => reel.show(reel.step, eyes)),
    ),
    h("input", {
      type: "range",
      min: 1,
      max: steps,
      value: `${reel.step}`,
      "aria-label": "Step",
      oninput: (/** @type {any} */ event) => reel.jump(Number(event.target.value)),
    }),
    h(
      "div.transport",
      null,
      iconButton("first", "Previous round", () => reel.jumpChapter(-1)),
      iconButton("back", "Previous step", () => reel.jump(reel.step - 1)),
      button(
        ".primary",
        () => reel.toggle(),
        icon(reel.playing ? "pause" : "play"),
        reel.playing ? "Pause" : "Play",
      ),
      iconButton("next", "Next step", () => reel.jump(reel.step + 1)),
      iconButton("last", "Next round", () => reel.jumpChapter(1)),
    ),
    h(
      "p.small.soft.keys",
      null,
      "Keys: ← → a step, with Shift a round. Space plays. Home and End.",
    ),
  );
}
