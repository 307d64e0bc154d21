// What has happened between two scenes, as beats: each reveal, the captions, and the moving scores.

import { h } from "../../dom.js";
import { readingMs } from "../../frame/beats.js";
import { last } from "../../lib/lists.js";
import { unseen } from "../../ui/parts.js";
import { spoken } from "../cast.js";
import { beside } from "../drawings/easel.js";
import { scene as drawn } from "../scenes.js";
import { isEcho, isOneAnswer, pagesOf, since } from "../script/news.js";
import { lastNumbers } from "../script/recent.js";
import { revealParts, setPace } from "../suspense.js";
import { addsTo } from "./captions.js";
import { entriesOf, entry } from "./entries.js";
import { baize, castFor, headline, LAYOUT } from "./felt.js";
import { players } from "./players.js";
import { hasNewLeader, movingScores } from "./ranking.js";
import { gainsOf, isScored } from "./scores.js";

const ENTRY_MS = { least: 1900, letter: 16, most: 3200 };
// An entry is read, then come its voters and its author, and then it stays for a moment.
const ENTRY_TURNS = 4;
const RANKING_MS = 2000;

/** Whether it has nothing but each player's gain. @param {Picture} picture */
const isGains = ({ spots, moves = [] }) =>
  !spots?.length && moves.every(({ at, note, cards }) => at === undefined && !note && !cards);

/**
 * @param {Scene | null} start Null for the beginning.
 * @param {() => Act} now Asked at every draw, since the host may hide an answer.
 * @param {object} [how]
 * @param {"last"} [how.only] For a game that nobody has watched.
 * @param {boolean} [how.dwells] False for a move of no consequence, whose news stays on the table.
 * @param {number} [how.within] Captions that would take longer are left out.
 * @returns {ShowBeat[]}
 */
export function tell(start, now, { only, dwells = true, within = Infinity } = {}) {
  const first = now();
  const { scene, cast } = first;
  const zeros = scene.tally.map(([seat]) => /** @type {[number, string]} */ ([seat, "0"]));
  const before = start ?? { ...scene, said: 0, revealed: 0, tally: zeros, out: [] };
  const all = since(before, scene);
  const fresh = () => since(before, now().scene);
  // On a shared device, the others have yet to see it, unless the same player goes on.
  const knowing = cast.yours.filter((one) => cast.yours.length === 1 || scene.asked.includes(one));
  const hasEntries = all.pictures.some((one) => entriesOf(one).length);
  const order = [...all.pictures.keys()]
    .filter((at) => !isEcho(all.pictures[at], knowing))
    .filter((at) => !(hasEntries && isGains(all.pictures[at])))
    .slice(only ? -1 : 0);
  const gains = gainsOf(before, scene);
  // Beside the last of several pictures with points, their sum would look like its own.
  const isInParts =
    all.pictures.filter(({ moves }) => moves?.some(({ gain }) => gain !== undefined)).length > 1;
  const isRoundOver = before.round?.[0] !== scene.round?.[0];
  const isWorthIt = hasEntries || (isRoundOver && hasNewLeader(first, before));
  const ranks = isScored(first) && gains.size > 0 && scene.asked.length > 0 && isWorthIt && !only;

  const adds = addsTo(first, all.pictures, all.lines);
  const isLeftToTheQuestion = scene.own_scene && !order.length && scene.asked.length > 0;
  const kept = [...all.lines.keys()].filter(
    (at) => !only && !isLeftToTheQuestion && (!order.length || adds(all.lines[at])),
  );
  const texts = () => kept.map((at) => spoken(now().cast, fresh().lines[at] ?? ""));
  const pages = pagesOf(texts()).slice(0, scene.own_scene && order.length ? 1 : undefined);
  const page = (/** @type {number} */ number) =>
    pages[number] ? texts().slice(...pages[number]) : [];
  const reading = (/** @type {number} */ number) =>
    dwells && pages[number] ? readingMs(page(number).join(" ")) : 0;
  const lineNumbers = lastNumbers(scene.said, all.lines.length);
  const pictureNumbers = lastNumbers(scene.revealed, all.pictures.length);
  const linesOf = (/** @type {number} */ number) =>
    reading(number) ? kept.slice(...pages[number]).map((at) => lineNumbers[at]) : [];

  /** @param {Telling} telling @returns {Slots} */
  function show({ at, spot, beatMs, said, settled }) {
    const act = now();
    const { pictures, lines } = fresh();
    const counts =
      settled && !ranks && at === last(order) && (spot === undefined || said !== undefined);
    const aloud = counts ? lines.filter((_, index) => !kept.includes(index)) : [];
    const key = `${scene.said} ${scene.revealed} ${at} ${spot}`;
    return {
      stage: reveal(act, pictures[at], key, { at, spot, beatMs, said, settled }, aloud),
      standings: players(
        counts ? act : { ...act, scene: before, places: [] },
        counts && !isInParts ? gains : new Map(),
      ),
      layout: LAYOUT,
    };
  }

  /** @param {number} at @returns {ShowBeat[]} */
  function beatsOf(at) {
    const picture = all.pictures[at];
    const isLast = at === last(order);
    const said = () => (isLast ? page(0) : []);
    const pictured = lineNumbers.filter((_, index) => !kept.includes(index));
    const told = {
      pictures: [pictureNumbers[at]],
      lines: isLast ? [...pictured, ...linesOf(0)] : [],
    };
    const entries = entriesOf(picture).slice(only ? -1 : 0);
    /** @type {ShowBeat[]} */
    let beats = entries.map((spot) => {
      const { label = "", mark } = picture.spots?.[spot] ?? {};
      const { least, letter, most } = ENTRY_MS;
      const ends = spot === last(entries);
      return {
        kind: "entry",
        wait: Math.min(least + letter * spoken(cast, label).length, most),
        sound: ["tick", { at: 0.5, sound: mark === "good" ? "coins" : "spilled" }],
        show: (ms) =>
          show({
            at,
            spot,
            beatMs: ms / ENTRY_TURNS,
            said: ends ? said() : undefined,
            settled: true,
          }),
      };
    });
    if (!entries.length) {
      const { count, moves, verdict } = revealParts(picture);
      beats = [
        {
          ...moves,
          kind: "moves",
          show: (ms) => show({ at, beatMs: ms / count, said: said(), settled: !dwells }),
        },
        {
          ...verdict,
          kind: "verdict",
          show: () => show({ at, beatMs: 0, said: said(), settled: true }),
        },
      ];
    }
    const end = last(beats);
    Object.assign(end, { told, wait: Math.max(Number(end.wait), isLast ? reading(0) : 0) });
    return beats.map((beat) => ({ ...beat, picture, round: picture.round }));
  }

  const beats = order.flatMap(beatsOf);
  const closing = last(beats);
  const { round, title } = all.pictures[last(order)] ?? { round: before.round };
  // Before anything is hurried, further captions are left to lie beside the next question.
  let spare = beats.reduce((ms, { wait }) => ms - Number(wait), within - (ranks ? RANKING_MS : 0));
  for (const number of [...pages.keys()].slice(order.length ? 1 : 0)) {
    spare -= reading(number);
    if (number && spare < 0) break;
    const spot = closing?.picture && last(entriesOf(closing.picture));
    beats.push({
      kind: "news",
      ...{ round, wait: reading(number), told: { pictures: [], lines: linesOf(number) } },
      show: () => show({ at: last(order), spot, beatMs: 0, said: page(number), settled: true }),
    });
  }
  if (ranks) {
    const stage = () => movingScores(now(), before, title, `${scene.said} ${scene.revealed}`);
    const slots = () => ({ stage: stage(), standings: null, layout: LAYOUT });
    beats.push({ kind: "scores", round, wait: RANKING_MS, sound: "coins", show: slots });
  }
  const scoring = ranks ? last(beats) : (closing ?? beats[0]);
  if (scoring && gains.size) scoring.scores = [bySeat(before), bySeat(scene)];
  return beats;
}

/** @param {Scene} scene */
function bySeat({ tally }) {
  /** @type {number[]} */
  const scores = [];
  for (const [seat, score] of tally) scores[seat] = Number(score);
  return scores;
}

/**
 * Which picture and which of its entries. Until it is `settled`, the captions only keep their room.
 * @typedef {{at: number, spot?: number, beatMs: number, said?: string[], settled: boolean}} Telling
 */

/** @param {Act} act @param {Picture | undefined} picture @param {string} key @param {Telling} telling @param {Line[]} aloud For a screen reader. */
function reveal(act, picture, key, { spot, beatMs, said = [], settled }, aloud) {
  const cast = castFor(act);
  const created = (/** @type {HTMLElement} */ stage) => picture && setPace(stage, picture, beatMs);
  const isSaid = (/** @type {Picture} */ one) =>
    isOneAnswer(one) &&
    said.some((text) => text.includes(spoken(cast, one.spots?.[0].label ?? "")));
  /** @param {Picture} one */
  const art = (one) =>
    spot !== undefined
      ? entry(cast, one, spot)
      : drawn(cast, act.tv && isSaid(one) ? { kind: "cards", moves: one.moves } : one);
  return h(
    "div.contest.staged",
    { key: `reveal ${key}`, created },
    baize(
      true,
      beside(cast, picture?.drawing, [
        picture?.title && headline(spoken(cast, picture.title), ".asked-before"),
        picture && art(picture),
        said.length > 0 &&
          h(
            "ol.captions",
            { "aria-live": "polite", class: !settled && "held" },
            said.map((text) => h("li", { key: text }, text)),
          ),
      ]),
    ),
    h("p.aloud", { role: "status" }, unseen(aloud.map((line) => `${spoken(cast, line)} `))),
  );
}
