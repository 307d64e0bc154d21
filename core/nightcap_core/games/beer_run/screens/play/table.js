// A night in play, on a phone, a shared tablet or a TV.

import { button, device, dialogs, h, scenes, ui } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { boardView } from "../board/board.js";
import { happeningSpot, restingSpot } from "../board/spotlight.js";
import { Backing } from "../minigames/backing.js";
import { rules } from "../minigames/card.js";
import { cardStage, questionSlots } from "../minigames/minigame.js";
import { Reading } from "../minigames/reading.js";
import { resultSlots } from "../minigames/result.js";
import { awaited, cast, scenesOf } from "../text.js";
import { bonusStage } from "./bonuses.js";
import { Calls } from "./calls.js";
import { closing } from "./closing.js";
import { Dock } from "./dock.js";
import { EventQueue } from "./event-queue.js";
import { numbered } from "./happenings.js";
import { openTools } from "./host-tools.js";
import { homieWarning, presence } from "./presence.js";
import { sideCards } from "./side.js";
import { sipNotices, sipTitle } from "./sips.js";
import { teamRow, teamStrip } from "./standings.js";

/** @type {Record<string, string>} */
const SKIPS = { decided: "Continue", card: "Got it" };

/** @param {RunTable} table */
function roundHeading({ round, rounds, to_wins }) {
  const goal = [rounds && `of ${rounds}`, to_wins && `first to ${to_wins}`].filter(Boolean);
  return h(
    "h1.round-count",
    { key: round },
    `Round ${Math.max(round, 1)} `,
    h("span.soft", null, goal.join(" · ")),
  );
}

/** Typed answers get twice the time, and only their grace tells a spectator what kind is asked. @param {RunView} view */
function fullTime({ options: { timer }, deadline, table }) {
  const long = table.grace || (deadline ?? 0) - device.now() > 1000 * (timer + 1);
  return timer && long ? 2 * timer : timer;
}

/** @param {Session} session @param {Beats<Happening>} beats @returns {PlayScreen} */
export function play(session, beats) {
  /** @type {RunBox} */
  const box = session.game.reference;
  const tv = session.screen === "tv";
  const reading = new Reading(session);
  const queue = new EventQueue(session, beats, reading);
  const dock = new Dock(session, reading);
  const backing = new Backing(session);
  const calls = new Calls();
  const attendance = presence(session);
  let warning = homieWarning(session.view);

  /** A stage of the night's own, among its teams. @param {RunView} view @param {Content} stage @returns {Slots} */
  const amongTheTeams = (view, stage) => ({
    stage,
    title: roundHeading(view.table),
    standings: tv ? teamRow(view, box) : !isParty(view) && teamStrip(view, box),
    side: !tv && sideCards(session, view, queue.log, !beats.now),
    layout: tv ? "show among-teams roomy" : "teams-first roomy",
  });

  /** On a phone, the card's own line-up stands for the teams. @param {RunView} view @param {Minigame} minigame @param {Content} [status] @returns {Slots} */
  const carded = (view, minigame, status) => ({
    ...amongTheTeams(view, cardStage(view, minigame, { session, status })),
    ...(!tv && { standings: null }),
  });

  /** @param {RunView} view @param {Happening} now @returns {Slots} */
  function telling(view, { event, shown, slots, round, ...now }) {
    const { board } = view.table;
    const minigame = shown?.minigame;
    if (slots && minigame)
      return { ...slots(beats.ms), title: scenes.titled(minigame.card.title, round) };
    if (event.type === "bonus")
      return { ...amongTheTeams(view, bonusStage(view, event)), title: "Closing time" };
    if (event.type === "card" && minigame) return carded(view, minigame);
    if (now.moment && board)
      return amongTheTeams(view, boardView(view, board, happeningSpot(view, box, now), tv));
    const called = backing.verdict(now.number);
    return { ...resultSlots(view, event, minigame, { tv, called }), title: event.title };
  }

  /** @param {RunView} view @param {{stage?: Content, picture?: Content}} [own] In place of the table's. @returns {Slots} */
  function resting(view, { stage, picture } = {}) {
    const { minigame, board } = view.table;
    if (stage || !minigame)
      return amongTheTeams(
        view,
        stage ?? (board && boardView(view, board, restingSpot(view, box, board), tv)),
      );
    const { scene, card } = minigame;
    const backers = tv && backing.board();
    if (!scene) {
      const status = tv && h("p.status", null, backers || awaited(view));
      return carded(view, minigame, status);
    }
    const help = () => dialogs.open(card.title, () => rules(card, ["phone"], isParty(view)));
    const below = tv
      ? backers && h("p.aside", null, backers)
      : button(".quiet.slim.earlier", help, ui.icon("help"), "The rules");
    // The controls have a ballot's options already.
    const isVoting = !tv && session.prompt && scene.picture?.kind === "ballot";
    const shown = isVoting ? { ...scene, picture: null, reveals: [] } : scene;
    return {
      ...questionSlots(view, minigame, shown, { tv, touched: picture, below }),
      title: scenes.titled(card.title, scene.round),
    };
  }

  /** @param {Happening} now */
  function skip({ event: { type } }) {
    function onclick() {
      if (type === "card") reading.finish();
      beats.skip();
    }
    const props = { key: "skip", type: "button", onclick, "data-focus": true };
    return h("button.strip", props, SKIPS[type] ?? "Skip ahead", ui.icon("last"));
  }

  /** @param {RunView} live @param {Content} own */
  function controls(live, own) {
    const { now } = beats;
    const minigame = now?.shown?.minigame;
    // Not while the screen still tells of what came before it.
    const isOnTheMinigame = !now || now.lingers || minigame?.result === null;
    const scene = (minigame ?? live.table.minigame)?.scene;
    return [
      (isOnTheMinigame || !live.table.minigame) && calls.offer(live),
      calls.verdict(),
      h(
        "div.picks.asides",
        null,
        isOnTheMinigame && backing.offer(),
        scenes.hideButton(session, scene, scenesOf(live.table)),
      ),
      own,
    ];
  }

  /** What this device is asked for, behind a cover if that is a secret. @param {RunView} view @returns {Slots} */
  function asking(view) {
    const show = () => {
      const own = dock.render(attendance.control());
      return { stage: resting(view, own).stage, controls: controls(view, own.dock) };
    };
    const seat = dock.secretSeat;
    if (seat === undefined) return { ...resting(view), ...show() };
    return {
      ...resting(view),
      controls: controls(view, [dock.desk(view), attendance.control()]),
      secret: { seat, face: cast(view).token(seat), show },
    };
  }

  /** @param {RunView} live @returns {Slots} */
  function slotsOf(live) {
    const { now } = beats;
    if (!now) return tv ? resting(live) : asking(live);
    const told = telling({ ...live, table: now.table }, now);
    if (tv) return told;
    const own = now.lingers && !dock.needsTheScreen && dock.render(attendance.control());
    if (own && !own.picture) return { ...told, controls: controls(live, own.dock) };
    const isOver = now.lingers === "at leisure";
    return isOver ? asking(live) : { ...told, controls: controls(live, skip(now)) };
  }

  /** @param {RunView} live */
  function notice(live) {
    queue.notice(live);
    backing.notice(live, numbered(live.table));
    const isRevealing = beats.queue.some(({ slots, lingers }) => slots && !lingers);
    calls.settle(live, [...queue.log, ...(beats.now?.events ?? [])], isRevealing);
    attendance.check();
    dock.draft.check();
    const warned = warning;
    warning = homieWarning(live);
    if (warning && warning !== warned) dialogs.notify(warning);
  }

  return {
    keepsSecrets: true,
    /** @param {RunView} live */
    render(live) {
      notice(live);
      const { now } = beats;
      const overlay = sipNotices(session, queue.sips);
      if (!now && (live.table.closing || live.phase === "over"))
        return { ending: closing(session), overlay };
      const { minigame } = live.table;
      const onCard = now ? now.event.type === "card" : minigame?.step === "intro";
      reading.showing(onCard ? minigame : null);
      const { layout, ...slots } = slotsOf(live);
      return {
        ...slots,
        key: now ? "queue" : `${minigame?.card.id} ${minigame?.step}`,
        layout: `run ${layout} ${isParty(live) ? "party" : ""}`,
        timer: fullTime(live),
        tools: live.hosting && ui.iconButton("crown", "Host's tools", () => openTools(session)),
        title: sipTitle(session, queue.sips) || slots.title,
        overlay: !tv && overlay,
      };
    },
    react: (/** @type {Reaction} */ reaction) => backing.hear(reaction),
    close() {
      reading.close();
      attendance.close();
    },
  };
}
