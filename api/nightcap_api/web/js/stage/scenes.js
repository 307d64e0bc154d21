// The scenes that a picture can be drawn as. The sentences beside them say the same.

import { h } from "../dom.js";
import { unseen } from "../ui/parts.js";
import { ballot } from "./ballot.js";
import { plainText, spoken, tilesOf } from "./cast.js";
import { chip } from "./chips.js";
import { coin } from "./coin.js";
import { gallery } from "./drawings/easel.js";
import { glances } from "./glances.js";
import { moversOf, standing } from "./movers.js";

/** @typedef {import("./movers.js").Mover} Mover */
/** @typedef {(cast: Cast, picture: Picture, movers: Mover[], touch?: Touch) => Content} Drawing */
/** @typedef {(at: number) => {word?: string, more: string, onclick: () => unknown} | undefined} Touch */

const RING = { width: 200, height: 100, across: 78, down: 46, clear: 19, buttons: 4 };

/** @param {Cast} cast @param {Picture} picture @param {Touch} [touch] Makes buttons of spots or faces. */
export function scene(cast, picture, touch) {
  const isSpread = picture.kind !== "ballot" && picture.spots?.some(({ crowd }) => crowd);
  const kind = isSpread
    ? "spread"
    : cast.wide && picture.kind === "faces"
      ? "glances"
      : picture.kind;
  const draw = picture.spots?.some(({ drawing }) => drawing) ? gallery : DRAWINGS[kind];
  return h(
    `div.drawn.as-${kind}`,
    { "aria-hidden": !touch, class: (picture.moves?.length ?? 0) > RING.buttons && "many" },
    draw(cast, picture, moversOf(cast, picture), touch),
  );
}

/** A part of the picture, and a button if it is an answer. @param {string} classes @param {Record<string, any>} props @param {ReturnType<Touch>} answer @param {Content[]} content */
function part(classes, props, answer, ...content) {
  if (!answer) return h(`div${classes}`, { ...props, "aria-hidden": true }, content);
  const { word, more, onclick } = answer;
  return h(
    `button${classes}`,
    { ...props, type: "button", onclick },
    unseen(word),
    content,
    more && h("span.more", null, more),
  );
}

/** @param {Mover[]} movers */
const lineOf = (movers) =>
  movers.length > 0 &&
  h(
    "div.movers",
    null,
    movers.map((one) => standing(one)),
  );

/** @param {Picture} picture @param {number} level From 0 to 1, or a little more. */
const share = ({ span: [low, high] = [0, 1] }, level) => (level - low) / (high - low);

/** Each spot, with those who chose it. @param {(spot: Spot, picture: Picture) => Content} art @returns {Drawing} */
const atSpots = (art) => (cast, picture, movers, touch) => {
  const { spots = [], columns = 0, headings = [] } = picture;
  const boxes = spots.map((spot, at) =>
    part(
      ".place",
      {
        class: !spot.label && "gap",
        style: `--movers: ${movers.filter((one) => one.at === at).length}`,
      },
      touch?.(at),
      spot.mark && h(`span.scored.tint.${spot.mark}`),
      art(spot, picture),
      h(
        "strong",
        { class: /^\W$/.test(plainText(spot.label)) && "sign" },
        spoken(cast, spot.label ?? ""),
      ),
      lineOf(movers.filter((one) => one.at === at)),
    ),
  );
  const layout = {
    style: columns > 0 && `--columns: ${columns}`,
    class: spots.length > 9 ? "dense" : spots.length < 3 && "sparse",
  };
  const wide = (columns + 1) / headings.length - 1;
  const over = headings.map((line, at) => {
    const style = `grid-column: ${at * (wide + 1) + 1} / span ${wide}`;
    return h("strong.over-board", { style }, spoken(cast, line));
  });
  return [
    h("div.places", layout, over, boxes),
    lineOf(movers.filter(({ at }) => at === undefined)),
  ];
};

/** @param {Spot} spot @param {Picture} picture */
function glass({ level }, picture) {
  const full = share(picture, level ?? 0);
  return h(
    "span.tumbler",
    { class: level === undefined ? "covered" : full > 1 && "spilling" },
    h("span", { style: `height: ${100 * Math.min(full, 1)}%` }),
  );
}

/** @param {Spot} spot */
const coins = ({ level }) =>
  level !== undefined &&
  h(
    "span.heap",
    null,
    Array.from({ length: level }, () => coin()),
  );

/** @type {Drawing} */
function cards(cast, { spots = [] }, movers) {
  const hand = (/** @type {Mover} */ one) =>
    h(
      "span.hand",
      null,
      one.cards?.map((text) => h("span.flip", null, chip(text))),
    );
  return [
    spots.length > 0 &&
      h(
        "div.chips",
        null,
        tilesOf(
          cast,
          spots.map(({ label = "" }) => label),
        ).map(chip),
      ),
    h(
      "div.movers",
      null,
      movers.map((one) => standing(one, hand(one))),
    ),
  ];
}

/** @type {Drawing} */
function faces(_, __, movers, touch) {
  /** A face's note says what its option would. @param {Mover} one */
  const answerAt = ({ seat, note }) => {
    const answer = touch?.(seat);
    return answer && note ? { ...answer, more: "" } : answer;
  };
  // Buttons for so many would overlap in a ring.
  if (touch && movers.length > RING.buttons) {
    const asked = movers.filter(({ seat }) => touch(seat));
    const buttons = asked.map((one) => part(".seat-at", {}, answerAt(one), standing(one)));
    return h("div.movers", null, buttons);
  }
  const { width, height, across, down } = RING;
  const places = new Map(
    movers.map(({ seat }, at) => {
      const angle = (2 * Math.PI * (at + 0.5)) / movers.length;
      return [seat, [width / 2 - across * Math.sin(angle), height / 2 - down * Math.cos(angle)]];
    }),
  );
  const arrows = movers.map(({ seat, at, style }) => {
    const [from, to] = [places.get(seat), places.get(at ?? -1)];
    return from && to && h("path.early", { style, d: arrow(from, to) });
  });
  return [
    h("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, arrows),
    movers.map((one) => {
      const [x, y] = places.get(one.seat) ?? [];
      const style = `left: ${(100 * x) / width}%; top: ${(100 * y) / height}%`;
      const props = { style, class: y < height / 2 - 1 && "upper" };
      return part(".seat-at", props, answerAt(one), standing(one));
    }),
  ];
}

/** It keeps to its right, so two that meet both show. One at itself is a hook. @param {number[]} from @param {number[]} to */
function arrow([x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  if (!length) return `M${x - 12} ${y - 6}c-16-10-16 18 0 10l-6-1m6 1l-3 5`;
  const [dx, dy] = [(toX - x) / length, (toY - y) / length];
  const point = (/** @type {number} */ along, /** @type {number} */ aside) =>
    `${x + dx * along - dy * aside} ${y + dy * along + dx * aside}`;
  const tip = length - RING.clear;
  return `M${point(RING.clear, 4)}L${point(tip, 4)}M${point(tip - 6, 0.5)}L${point(tip, 4)}L${point(tip - 6, 7.5)}`;
}

/** @type {Drawing} */
function track(cast, picture, movers, touch) {
  const left = (/** @type {number} */ level) =>
    `left: ${100 * Math.min(share(picture, level), 1)}%`;
  const lanes = [...movers]
    .sort((a, b) => a.seat - b.seat)
    .map(({ seat, at = 0, style, face, name, note, verdict }) =>
      h(
        "div.lane",
        { key: seat, style },
        h("span.caption", null, name, h("span.early.clip", null, note)),
        h("span.groove", null, h("span.slider", { style: left(at) }, face)),
        h("span", null, verdict),
      ),
    );
  const lines = picture.spots?.map(({ label = "", level = 0, mark }) =>
    h("span", { class: mark, style: left(level) }, h("b", null, spoken(cast, label))),
  );
  // The lines can be closer together than a thumb is wide.
  const aims = picture.spots?.map(({ label = "" }, at) => {
    const answer = touch?.(at);
    return answer && part(".place", {}, answer, h("strong", null, spoken(cast, label)));
  });
  return [h("div.lines", null, lines), lanes, touch && h("div.places.aims", null, aims)];
}

/** @type {Drawing} */
function spread(cast, { spots = [] }, movers) {
  const most = Math.max(...spots.map(({ crowd = 0 }) => crowd));
  const bars = spots.map(({ label = "", crowd = 0, mark }) => [
    h("strong.clip", null, spoken(cast, label)),
    h("span", null, h("span.bar", { class: mark, style: `width: ${(100 * crowd) / most}%` })),
    h("span", null, crowd),
  ]);
  return [h("div.bars", null, bars), lineOf(movers)];
}

/** @type {Record<Picture["kind"] | "glances" | "spread", Drawing>} */
const DRAWINGS = {
  answers: atSpots(() => null),
  glass: atSpots(glass),
  grid: atSpots(coins),
  ballot,
  cards,
  faces,
  glances,
  spread,
  track,
};
