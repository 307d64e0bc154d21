// The table in play, on a phone or a TV.

import { redraw } from "/web/js/kit.js";
import { books } from "../real-table/books.js";
import { Entries } from "../real-table/entries.js";
import { takeBackButton } from "../real-table/take-back.js";
import { closing } from "../results/closing.js";
import { closings } from "../rounds.js";
import { chalkboard, clock, glasses, whisper } from "./bar.js";
import { coach, graduation, lesson, PRACTICE_ROUNDS } from "./practice.js";
import { Reveal, recap, revealPanel } from "./reveal.js";
import { isFull, ledger, priceChart, standings } from "./standings.js";
import { turns } from "./turns.js";
import { tvOrdering, tvReveal } from "./tv.js";

/** @typedef {import("./turns.js").Turn} Turn */

/** @param {Session} session @param {Beats} beats @returns {PlayScreen} */
export function play(session, beats) {
  /** @type {Rulebook} */
  const rules = session.game.reference;
  const tv = session.screen === "tv";
  const practice = session.mode === "practice" && session.view.hosting && session.view.seed_chosen;
  const reveal = new Reveal(session, beats, practice, revealing);
  const playing = isFull(session.view.seats) ? "playing full-table" : "playing";
  const onPaper = Boolean(session.view.table.step);
  const entries = new Entries(session.night);
  const turn = onPaper
    ? books(session, entries)
    : practice
      ? guided(session, rules)
      : turns(session);

  /** The seat of a device that has only one. */
  const own = () => (session.view.yours.length === 1 ? session.view.yours[0] : undefined);

  /** @param {RevealAct} act @returns {Slots} */
  function revealing(act) {
    /** @type {[ExchangeView, number | undefined]} */
    const [view, you] = [session.view, own()];
    const { before, after, stage, round, crowd, rushed } = act;
    const title = clock(rules, act.index + 1);
    if (tv) return { title, ...tvReveal(rules, view, act) };
    const players = view.seats;
    return {
      title,
      layout: `${playing} revealing`,
      stage: [
        chalkboard(rules, round.event, stage?.type === "event_applied"),
        glasses(rules, { prices: after.prices, was: before.prices, stage, crowd, rushed, players }),
      ],
      standings: standings(view, { seats: after.seats, was: before.seats }),
      side: [
        priceChart(rules, closings(rules, view.table).slice(0, -1)),
        ledger(view, rules, after.seats),
      ],
      controls: revealPanel(reveal, act, players, you),
    };
  }

  /** @param {ExchangeView} view @returns {Slots} */
  function ordering(view) {
    const { table } = view;
    const { dock, seat, eyes, draft, order, layout = "" } = turn();
    const frames = closings(rules, table);
    const choose = (/** @type {Drink} */ drink) => {
      draft?.choose(drink);
      redraw();
    };
    const stock = seat === undefined ? undefined : table.seats[seat].stock;
    const picker = draft && { drink: draft.drink, choose };
    const was = frames[frames.length - 2]?.prices;
    return {
      layout: `${playing} ${layout}`,
      stage: [
        chalkboard(rules, table.event),
        whisper(rules, view, eyes),
        glasses(rules, { prices: table.prices, was, stock, order, picker }),
      ],
      standings: standings(view, { seats: table.seats, ordering: true }),
      side: [
        priceChart(rules, frames),
        ledger(view, rules, table.seats),
        recap(rules, view, own()),
      ],
      controls: dock,
    };
  }

  return {
    keepsSecrets: true,
    /** @param {ExchangeView} view */
    render(view) {
      reveal.notice(view);
      const header = {
        timer: view.options.timer ?? null,
        tools: onPaper && takeBackButton(session, entries),
        key: view.table.history.length,
      };
      if (beats.now) return header;
      if (view.phase === "over") return { ending: closing(session) };
      const { prompt } = session;
      const show = () => (tv ? tvOrdering(rules, view) : ordering(view));
      const slots = prompt && !onPaper ? { secret: { seat: prompt.seat, show } } : show();
      return { ...header, title: clock(rules, view.table.round), ...slots };
    },
  };
}

/** @param {Session} session @param {Rulebook} rules @returns {() => Turn} */
function guided(session, rules) {
  const turn = turns(session, (draft) => {
    const step = lesson(session.view.table, draft);
    return step.done ? undefined : step.text;
  });
  return () => {
    const { table, yours } = session.view;
    if (table.round > PRACTICE_ROUNDS)
      return { dock: graduation(session, rules), seat: yours[0], eyes: yours };
    const plain = turn();
    return { ...plain, dock: [plain.draft && coach(lesson(table, plain.draft)), plain.dock] };
  };
}
