// Stepping through a finished night.

import { call, nightPath, request } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { listen } from "../../lib/listening.js";
import { icon } from "../../ui/icons.js";
import { copyLink } from "../../ui/invite.js";
import { button, iconButton, link, REPEATS, select, topBar } from "../../ui/parts.js";
import { named, withMarks } from "../../ui/players.js";
import { openFork } from "./fork.js";
import { whenLoaded } from "./loading.js";
import { Playback } from "./playback.js";

const MOST_CHAPTERS = 11;

/** @type {Record<string, string>} */
const DESCRIPTIONS = {
  open: "opens the room",
  join: "takes a seat",
  move_in: "moves to another device",
  start: "starts the night",
  add_homie: "adds a Homie",
  remove_homie: "removes a Homie",
  remove_guest: "removes a guest",
  let_back: "lets a removed guest back in",
  shuffle: "shuffles the seats",
  arrange: "arranges the seats",
  set_autopilot: "switches the autopilot",
  set_options: "changes the options",
  amend_options: "changes the options",
  set_face: "picks a face",
  set_reactions: "switches reactions",
  set_speed: "sets the speed",
  skip_opening: "skips the opening",
  replace_host: "takes over from a host who is gone",
  pause: "pauses",
  resume: "resumes",
  hand_over: "hands over to a new host",
  take_over: "takes over as host",
  declare_bot: "says that it is a bot",
  leave: "leaves",
  end: "ends the night",
};

/** @param {string} night @param {URLSearchParams} query */
export function storedReplayPage(night, query) {
  const path = nightPath(night);
  return replayPage(
    {
      night,
      log: async () => (await request(`${path}/log`)).text,
      view: (asked, signal) =>
        call(`${path}/replay?${asked}`, undefined, { anonymous: true, signal }),
      own: () => call(path),
      review: () => call(`${path}/review`, undefined, { anonymous: true }),
    },
    query,
  );
}

/** @param {import("./playback.js").Source} source @param {URLSearchParams} query @returns {Page} */
export function replayPage(source, query) {
  /** @type {Playback | undefined} */
  let playback;
  let [stopListening, closed] = [() => {}, false];

  async function load() {
    const lines = (await source.log()).trim().split("\n").slice(1);
    /** @type {LogRecord[]} */
    const records = lines.map((line) => JSON.parse(line));
    const last = withMarks(await source.view(""));
    const game = await loadGame(last.rules);
    const chapters = records.flatMap((record) => {
      const name = game.screens.chapter(record, game);
      return name ? [{ step: record.seq, name }] : [];
    });
    const loaded = new Playback(source, records, last, chapters);
    const seat = query.get("seat") ?? (query.has("step") ? "" : "all");
    const chapter = chapters[Number(query.get("round")) - 1] ?? chapters[0];
    const step = Math.trunc(Number(query.get("step"))) || (chapter?.step ?? 1);
    await loaded.show(step, viewers(last).some(([viewer]) => viewer === seat) ? seat : "all");
    if (!closed) stopListening = listen([window, "keydown", (event) => onKey(loaded, event)]);
    playback = loaded;
    /** @type {Review | undefined} */
    let review;
    /** @type {number | undefined} */
    let yours;
    source.own?.().then(
      (view) => (yours = view.yours[0]),
      () => {},
    );
    // The replay stands without it.
    const reviewed = game.screens.hasReview?.(last) ? source.review?.() : undefined;
    reviewed
      ?.then((found) => (review = { ...found, seats: loaded.last.seats }))
      .then(redraw, () => {});
    return () => screen(loaded, game, review, yours);
  }

  // Browsers limit how often the address may change, and scrubbing would pass that.
  const addressBar = setInterval(() => {
    if (playback && source.night && location.search !== `?${playback.query}`) {
      history.replaceState(null, "", `?${playback.query}`);
    }
  }, 350);

  return {
    title: () => "Replay · Nightcap",
    render: whenLoaded("replay", source.night, load()),
    close() {
      clearInterval(addressBar);
      closed = true;
      stopListening();
      playback?.close();
    },
  };
}

/** @param {Playback} playback @param {KeyboardEvent} event */
function onKey(playback, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("select, dialog")) return;
  if (event.key === " " && target.closest("button")) return;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => (event.shiftKey ? playback.jumpChapter(-1) : playback.jump(playback.step - 1)),
    ArrowRight: () => (event.shiftKey ? playback.jumpChapter(1) : playback.jump(playback.step + 1)),
    Home: () => playback.jump(1),
    End: () => playback.jump(playback.records.length),
    " ": () => playback.toggle(),
  };
  if (!(event.key in keys)) return;
  event.preventDefault();
  keys[event.key]();
}

/** @param {View} last */
const viewers = (last) => [
  ["all", "All cards up"],
  ["", "A spectator"],
  ...last.seats.map((player, seat) => [`${seat}`, player.name]),
];

/** @param {Playback} playback @param {Game} game @param {Review} [review] @param {number} [yours] */
function screen(playback, game, review, yours) {
  const { view, last, source } = playback;
  const record = playback.records[view.seq - 1];
  const seat = /^\d+$/.test(playback.viewer) ? Number(playback.viewer) : undefined;
  const fork = (/** @type {number} */ round) => {
    playback.stop();
    const own = seat ?? yours ?? last.fork_of?.seat ?? 0;
    if (review) openFork({ view: last, game, review, seat: own }, round);
  };
  const { stage, side, layout } = game.screens.replay({ view, last, record, game, review, fork });
  const here = () => copyLink(`${location.pathname}?${playback.query}`);
  return [
    topBar(
      ".over-wide",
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
      { key: "replay", class: layout },
      h("div.stage", null, chapterBar(playback), stage),
      h("div.side", null, side),
      controls(playback, caption(view, record, game)),
    ),
  ];
}

/** @param {Playback} playback */
function chapterBar(playback) {
  const current = playback.chapters.filter(({ step }) => step <= playback.step).pop();
  // A long night shows the chapters around this one.
  const here = current ? playback.chapters.indexOf(current) : 0;
  const from = Math.max(
    Math.min(here - (MOST_CHAPTERS >> 1), playback.chapters.length - MOST_CHAPTERS),
    0,
  );
  const buttons = playback.chapters.slice(from, from + MOST_CHAPTERS).map((chapter) => {
    const onclick = () => playback.jump(chapter.step);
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
  if (type === "stop_waiting") return "The table goes on without those who are out of reach";
  if (type === "lift_veil")
    return `${named(view.seats[Number(record.command.seat)])} plays from here on`;
  const door = type === "set_door" && (view.locked ? "locks the door" : "unlocks the door");
  const did = door || DESCRIPTIONS[type] || game.screens.describe(record, view);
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
  return record.by === "autopilot" ? `The autopilot ${did} for ${who}` : `${who} ${did}`;
}

/** @param {Playback} playback @param {string} said */
function controls(playback, said) {
  const steps = playback.records.length;
  return h(
    "section.dock.controls",
    { "aria-label": "Replay controls" },
    h(
      "div.spread",
      null,
      h(
        "p.grow.caption",
        { "aria-live": "polite" },
        h("span.small.soft.clip", null, `Step ${playback.view.seq} of ${steps}`),
        h("strong", null, said),
      ),
      select("Seen by", viewers(playback.last), playback.viewer, (viewer) =>
        playback.show(playback.step, viewer),
      ),
    ),
    h("input", {
      type: "range",
      min: 1,
      max: steps,
      value: `${playback.step}`,
      "aria-label": "Step",
      oninput: (/** @type {any} */ event) => playback.jump(Number(event.target.value)),
    }),
    h(
      "div.transport",
      null,
      iconButton("first", "Previous round", () => playback.jumpChapter(-1), REPEATS),
      iconButton("back", "Previous step", () => playback.jump(playback.step - 1), REPEATS),
      button(
        ".primary",
        () => playback.toggle(),
        icon(playback.playing ? "pause" : "play"),
        playback.playing ? "Pause" : "Play",
      ),
      iconButton("next", "Next step", () => playback.jump(playback.step + 1), REPEATS),
      iconButton("last", "Next round", () => playback.jumpChapter(1), REPEATS),
    ),
    h(
      "p.small.soft.keys",
      null,
      "Keys: ← → a step, with Shift a round. Space plays. Home and End.",
    ),
  );
}
