// A finished round, played out beat by beat, and afterwards as a list.

import { device, dialogs, faces, h, last, ui, words } from "/web/js/kit.js";
import { eventArt, rolled } from "../art.js";
import { entries, momentsOf } from "../rounds.js";
import { madeUp, orderText, ownLines, told } from "../text.js";
import { actsOf } from "./acts.js";
import { Draft } from "./draft.js";

// At less than this share of their time, nobody could follow the beats.
const LEAST_PACE = 0.23;
// With a clock running, most of the time stays for the next order.
const SHARE_OF_CLOCK = 0.45;

export class Reveal {
  /** @type {RevealAct[]} */
  acts = [];
  /** @type {number[]} */
  #veiled = [];
  #show;

  /**
   * @param {Session} session The rounds so far count as seen. @param {Beats} beats
   * @param {boolean} byHand @param {(act: RevealAct) => Slots} show
   */
  constructor(session, beats, byHand, show) {
    /** @type {Rulebook} */
    this.rules = session.game.reference;
    this.session = session;
    this.beats = beats;
    this.byHand = byHand;
    this.#show = show;
    this.seen = session.view.table.history.length;
  }

  /** Starts on the newest round, if that is new. @param {ExchangeView} view */
  notice(view) {
    const { beats, rules } = this;
    const [seen, { length }] = [this.seen, view.table.history];
    const veiled = this.#veiled;
    [this.seen, this.#veiled] = [length, view.veiled];
    if (length !== seen) beats.finish();
    if (length <= seen) return;
    this.acts = actsOf(rules, momentsOf(rules, view.table)[length - 1]);
    const round = this.acts.map((act) => ({
      show: () => this.#show(act),
      wait: this.byHand ? Infinity : act.ms,
      sound: act.stage && soundsOf(act.stage),
      begin: () => this.session.scored(worths(act.before), worths(act.after)),
    }));
    // The first player of a shared device has more than the timer.
    const left = view.deadline && Math.min(view.deadline - device.now(), 1000 * view.options.timer);
    beats.add(round, SHARE_OF_CLOCK * (left ?? Infinity));
    if (beats.pace < LEAST_PACE) beats.finish();
    tellOfTimeOut(view, veiled);
  }
}

/** @param {Books} books */
export const worths = ({ seats }) => seats.map(({ worth }) => worth);

/** @param {Stage} stage */
function soundsOf({ roll, fills, payouts, sold_out, spilled }) {
  const sounds = {
    dice: roll,
    coins: fills?.some((units) => entries(units).length) || payouts?.some(Boolean),
    soldOut: sold_out?.length,
    spilled: spilled?.length,
  };
  return /** @type {(keyof typeof sounds)[]} */ (Object.keys(sounds)).filter((one) => sounds[one]);
}

/** @param {ExchangeView} view @param {number[]} veiled During the round that has ended. */
function tellOfTimeOut({ night, table, yours, on_autopilot, seats }, veiled) {
  const { autopilot, orders } = last(table.history);
  const expected = [...on_autopilot, ...veiled];
  const [seat] = yours.filter((one) => autopilot.includes(one) && !expected.includes(one));
  if (seat === undefined || table.step) return;
  const lost = Draft.unplaced(`${night}/order-${table.history.length}-${seat}`);
  const whose = yours.length > 1 ? `${faces.name(seats[seat])}'s` : "Your";
  const which = entries(lost).length ? ` (${orderText(lost)})` : "";
  dialogs.notify(
    `${whose} order${which} was not placed in time. The autopilot chose to ${orderText(orders[seat])}.`,
  );
}

/** The dice or the card. @param {RevealAct} act */
export const actArt = ({ stage, round }) =>
  stage?.roll ? rolled(stage.roll) : stage?.type === "event_applied" && eventArt(round.event);

/** Practice explains each step. @param {Reveal} reveal @param {RevealAct} act @param {Player[]} players @param {number | undefined} you */
export function revealPanel(reveal, act, players, you) {
  const { rules, byHand, acts, beats } = reveal;
  const lines = act.moments.flatMap((moment) =>
    byHand && moment.stage ? told(rules, moment, players, you).lines : ownLines(rules, moment, you),
  );
  const number = acts.indexOf(act);
  return h(
    "div.reveal",
    { key: "reveal" },
    h(
      "div.spread",
      null,
      h(
        "div.pips",
        { "aria-hidden": true },
        acts.map((_, at) => h("span", { class: at < number ? "past" : at === number && "now" })),
      ),
      h("p.grow.small", null, worthChange(act, you)),
      byHand && h("button.primary", { onclick: () => beats.next(), "data-focus": true }, "Next"),
      h(
        "button.quiet",
        { onclick: () => beats.skip(), "data-focus": true },
        "Skip",
        ui.icon("last"),
      ),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      h(
        "div.beat",
        { key: number },
        actArt(act),
        h(
          "div.grow",
          null,
          h("h2", null, act.heading),
          h(
            "ul",
            null,
            lines.map((line) => h("li", null, line)),
          ),
        ),
      ),
    ),
  );
}

/** @param {MarketMove} beat @param {number} [you] */
function worthChange({ before, after }, you) {
  const gain = you === undefined ? 0 : after.seats[you].worth - before.seats[you].worth;
  return (
    gain !== 0 && h(`strong.${gain > 0 ? "up" : "down"}`, null, `Your worth ${words.signed(gain)}`)
  );
}

/** @param {Rulebook} rules @param {ExchangeView} view @param {number} [you] */
export function recap(rules, view, you) {
  const beats = momentsOf(rules, view.table).pop();
  if (!beats) return null;
  const items = beats.map((beat) => {
    const { heading, lines } = told(rules, beat, view.seats, you);
    return h(
      "li",
      null,
      h("div.spread", null, h("h3", null, heading), worthChange(beat, you)),
      lines.map((line) => h("p.soft", null, line)),
    );
  });
  return ui.card(
    ".recap",
    `What happened at ${rules.hours[beats[0].index]}`,
    h("ol", null, items),
    view.table.step &&
      h(
        "p.small.soft",
        null,
        madeUp(view.table, beats[0].index + 1) || "The card and the dice were typed in.",
      ),
  );
}
