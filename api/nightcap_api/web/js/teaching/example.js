// An example that plays itself, in the scenes and at the beats of real play.

import { redraw } from "../app.js";
import { h } from "../dom.js";
import { Beats } from "../frame/beats.js";
import { tableTiles } from "../stage/baize.js";
import { castOf, spoken } from "../stage/cast.js";
import { beside, napkin } from "../stage/drawings/easel.js";
import { scene as drawn } from "../stage/scenes.js";
import { players } from "../stage/show/players.js";
import { revealParts, setPace } from "../stage/suspense.js";
import { filling } from "./filling.js";

const [ASK_MS, VERDICT_MS, MOST_MS, REST_MS] = [2800, 3000, 8000, 2500];
/** Nobody takes them for people at the table. @type {Player[]} */
const PLAYERS = ["Fox", "Owl", "Cat", "Bear", "Frog", "Pig", "Dog", "Mouse"].map(
  (name, colour) => ({ name, homie: null, face: name.toLowerCase(), colour }),
);

/** @typedef {Beat & {at: number, moving?: boolean}} FrameBeat */

/** A page has one at a time. @type {{example: Example, beats: Beats<FrameBeat>, box?: Element} | undefined} */
let playing;

/** @param {Example} example @returns {FrameBeat[]} */
const beatsOf = ({ frames }) =>
  frames.flatMap(({ scene: { picture }, seat }, at) => {
    if (seat !== undefined) return [{ at, wait: ASK_MS }];
    const moves = picture ? [{ at, moving: true, wait: revealParts(picture).moves.wait }] : [];
    return [...moves, { at, wait: at === frames.length - 1 ? VERDICT_MS : VERDICT_MS / 2 }];
  });

/** It goes round until it is off the screen, or once for those who want less motion. @param {Example} example @param {() => number} scale */
function play(example, scale) {
  /** @type {NonNullable<typeof playing>} */
  const run = { example, beats: new Beats(redraw, () => {}, scale) };
  function again() {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (playing === run && run.box?.isConnected && !still) once();
  }
  function once() {
    const end = () => setTimeout(again, REST_MS);
    const all = beatsOf(example);
    run.beats.add([...all, { at: example.frames.length - 1, end }], MOST_MS);
  }
  once();
  return run;
}

/**
 * @param {Example} example @param {View} view It sets the speed.
 * @param {boolean} [withPlayers] For a screen that does not list the real ones.
 */
export function exampleOf(example, view, withPlayers = false) {
  if (playing?.example !== example || playing.box?.isConnected === false)
    playing = play(example, () => view.time_scale);
  const run = playing;
  const { frames, sides, scored_in: scoredIn } = example;
  const { at = frames.length - 1, moving = false } = run.beats.now ?? {};
  const { scene, seat, answer = [] } = frames[at];
  const { picture, headline, news } = scene;
  const seats = sides.flat().map((one) => PLAYERS[one % PLAYERS.length]);
  const cast = castOf(
    { ...view, seats, yours: [], waiting: [] },
    { drawings: scene.drawings ?? [], wide: true },
  );
  const ms = run.beats.ms;
  const created = (/** @type {HTMLElement} */ stage) =>
    picture && setPace(stage, picture, moving ? ms / revealParts(picture).count : 0);
  const draws = Boolean(scene.drawing) && !answer.length;
  const said = seat !== undefined && [
    cast.token(seat),
    h("strong", null, `${seats[seat].name}${draws ? "" : ":"}`),
    h("span", null, draws ? "draws" : spoken(cast, answer)),
  ];
  const caption = news.map((line) => spoken(cast, line)).join(" ");
  const told = h(
    "div.told",
    null,
    headline.length > 0 && h("p.put", null, spoken(cast, headline)),
    tableTiles(cast, scene),
    said && h("p.reply", { style: `animation-delay: ${ms / 3}ms` }, said),
    caption && h("p.put.scored", null, caption),
  );
  const shown = picture
    ? beside(cast, picture.drawing ?? scene.drawing, drawn(cast, picture))
    : scene.drawing && napkin(cast, scene.drawing, { fresh: draws });
  const dots = frames.map((_, number) => h("i", { class: number <= at && "on" }));
  return h(
    "figure.example",
    {
      key: "example",
      created: (/** @type {Element} */ box) => (run.box = box),
      "aria-busy": moving,
    },
    h("figcaption", null, "Example", h("span", { "aria-hidden": true }, dots)),
    h(
      "div.frame",
      { key: at, class: seat === undefined && "staged", created },
      shown ? [told, filling(at, shown)] : filling(at, told),
    ),
    withPlayers &&
      players({
        cast,
        sides,
        scoredIn,
        tv: true,
        scene: moving ? (frames[at - 1]?.scene ?? scene) : scene,
      }),
  );
}
