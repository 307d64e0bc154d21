// A finished night, step by step or as its highlights: loading it, its address and its keys.

import { call, nightPath, Refused, request } from "../../api/requests.js";
import { redraw } from "../../app.js";
import { loadGame } from "../../games/registry.js";
import { listen } from "../../lib/listening.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { withMarks } from "../../ui/players.js";
import { chancesStyles } from "./chances.js";
import { highlightKeys, highlightsScreen } from "./highlights.js";
import { whenLoaded } from "./loading.js";
import { Playback } from "./playback.js";
import { highlights } from "./shots.js";
import { stepKeys, stepScreen, viewers } from "./stepping.js";
import { Weighings } from "./weighing.js";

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
      study: (what) => call(`${path}/${what}`, undefined, { anonymous: true }),
    },
    query,
  );
}

/** A replay with its story, which comes a moment after the steps do. */
export class Replay {
  /** The seat of whoever is looking. @type {number | undefined} */
  yours;
  /** Whether the night's host is looking. */
  hosting = false;
  /** Why there is no review, once that is known. `again` may help. @type {{why: string, again: boolean} | undefined} */
  lack;
  /** Whether the highlights are on, or are waited for. */
  highlighting = false;
  weighings = new Weighings();

  /** @param {Playback} playback @param {Game} game */
  constructor(playback, game) {
    this.playback = playback;
    this.game = game;
    const started = playback.records.find(({ command }) => command.type === "start");
    this.firstStep = started?.seq ?? 1;
  }

  async fetchCaptions() {
    const { playback, game } = this;
    /** @type {Captions} */
    const captions = await playback.source.study("captions");
    const { chapter } = game.screens;
    const own = playback.records.flatMap((record) => {
      const name = chapter?.(record, game);
      return name ? [{ step: record.seq, round: null, name }] : [];
    });
    playback.captions = chapter ? { ...captions, chapters: own } : captions;
    redraw();
  }

  /** The captions first, since a server works on one thing at a time. The replay stands without both. @param {Promise<unknown>} [captions] */
  async fetchStory(captions) {
    const { playback } = this;
    const { last } = playback;
    this.lack = undefined;
    redraw();
    try {
      if (!playback.captions.steps.length) await (captions ?? this.fetchCaptions());
      if (last.phase !== "over") throw new Refused("not_over", "This night has not ended.");
      if (!last.reviewable) throw new Refused("not_played", "The night ended before it got going.");
      playback.review = { ...(await playback.source.study("review")), seats: last.seats };
      if (this.highlighting) this.highlight();
    } catch (error) {
      this.lack = { why: /** @type {Error} */ (error).message, again: !(error instanceof Refused) };
    }
    redraw();
  }

  highlight(on = true) {
    const { playback } = this;
    const { review, captions, records } = playback;
    this.highlighting = on;
    document.documentElement.classList.toggle("on-tv", on);
    playback.leaveHighlights();
    if (on && review) {
      playback.run(highlights(review.moments, captions.steps, this.firstStep, records.length));
    }
  }

  get query() {
    const { query, viewer } = this.playback;
    return this.highlighting ? `highlights${viewer === "all" ? "" : `&seat=${viewer}`}` : query;
  }
}

/** @param {import("./playback.js").Source} source @param {URLSearchParams} query @returns {Page} */
export function replayPage(source, query) {
  /** @type {Replay | undefined} */
  let replay;
  let [stopListening, closed] = [() => {}, false];

  async function load() {
    const lines = (await source.log()).trim().split("\n").slice(1);
    /** @type {LogRecord[]} */
    const records = lines.map((line) => JSON.parse(line));
    const last = withMarks(await source.view(""));
    const styles = [loadStylesheet("/web/css/replay.css"), chancesStyles()];
    const [game] = await Promise.all([loadGame(last.rules), ...styles]);
    const playback = new Playback(source, records, last);
    const loaded = new Replay(playback, game);
    const captions = loaded.fetchCaptions();
    const captioned = captions.catch(() => {});
    if (query.has("round")) await captioned;
    const round = Number(query.get("round"));
    const { chapters } = playback.captions;
    const chapter = chapters.find((one) => one.round === round) ?? chapters[round - 1];
    const step = Math.trunc(Number(query.get("step"))) || (chapter?.step ?? loaded.firstStep);
    const seat = query.get("seat") ?? (query.has("step") ? "" : "all");
    await playback.show(step, viewers(last).some(([viewer]) => viewer === seat) ? seat : "all");
    if (closed) return () => null;
    stopListening = listen([window, "keydown", (event) => onKey(loaded, event)]);
    replay = loaded;
    if (query.has("highlights")) loaded.highlight();
    loaded.fetchStory(captions);
    source.own?.().then(
      (view) => {
        [loaded.yours, loaded.hosting] = [view.yours[0], view.hosting];
        redraw();
      },
      () => {},
    );
    return () => (loaded.highlighting ? highlightsScreen(loaded) : stepScreen(loaded));
  }

  // Browsers limit how often the address may change, and scrubbing would pass that.
  const addressBar = setInterval(() => {
    if (replay && source.night && location.search !== `?${replay.query}`) {
      history.replaceState(null, "", `?${replay.query}`);
    }
  }, 350);

  return {
    title: () => `${replay?.highlighting ? "Highlights" : "Replay"} · Nightcap`,
    render: whenLoaded("replay", source.night, load()),
    close() {
      clearInterval(addressBar);
      closed = true;
      stopListening();
      replay?.highlight(false);
      replay?.playback.close();
      replay?.weighings.close();
    },
  };
}

/** @param {Replay} replay @param {KeyboardEvent} event */
function onKey(replay, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("select, dialog")) return;
  if ([" ", "Enter"].includes(event.key) && target.closest("button, a")) return;
  const keys = replay.highlighting ? highlightKeys(replay) : stepKeys(replay, event.shiftKey);
  const act = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  act();
}
