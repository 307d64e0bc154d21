// The end of a night, or of an evening, as a picture to keep.

import { openDialog } from "../app.js";
import { h } from "../dom.js";
import { letters } from "../lib/letters.js";
import { GRID, pathOf } from "../stage/drawings/strokes.js";
import { BOBBLE, faceOf, NIGHTCAP } from "./faces.js";
import { icon, PATHS } from "./icons.js";
import { colourOf, initial } from "./players.js";

const [WIDTH, LEAST_HEIGHT, MARGIN] = [1080, 1350, 80];
const [LINE, MOST_LINES, NAPKIN] = [46, 4, 300];
const PLINTHS = [
  { x: 540, high: 250, colour: "#f0b452" },
  { x: 230, high: 185, colour: "#cfc8be" },
  { x: 850, high: 140, colour: "#cc9261" },
];

/**
 * Beside a row stands its drawing, or else its sign or its player.
 * @typedef {{title: string, text?: string, sign?: IconName, player?: Player, strokes?: Strokes}} Row
 * @typedef {object} Poster
 * @property {string} heading
 * @property {string} verdict
 * @property {{place: number, players: Player[], name: string, score: string | number}[]} steps
 * @property {{title?: string, rows: Row[]}[]} parts Under the podium. The picture grows to hold them.
 */

let url = "";

/** @param {Poster} poster */
export async function showPicture(poster, name = "nightcap") {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: 1 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.height = Math.max(paint(pen, poster), LEAST_HEIGHT);
  paint(pen, poster);
  const png = await new Promise((done) => canvas.toBlob(done));
  if (!png) throw new Error("This browser could not make the picture.");
  URL.revokeObjectURL(url);
  url = URL.createObjectURL(png);
  openDialog("Tonight's picture", () => [
    h("img.picture", { src: url, alt: `The podium and the awards. ${poster.verdict}` }),
    h("a.button.primary", { href: url, download: `${name}.png` }, icon("download"), "Save it"),
    h("p.small.soft.centred", null, "Or press and hold the picture to share it."),
  ]);
}

/** The picture takes its colours and type from the page's own styles. @param {string} name @param {string} [classes] */
function styled(name, classes = "") {
  const probe = Object.assign(document.createElement("i"), { className: classes });
  document.body.append(probe);
  const value = getComputedStyle(probe).getPropertyValue(`--${name}`).trim();
  probe.remove();
  return value;
}

/** @param {CanvasRenderingContext2D} pen @param {string} font @param {string} colour */
function ink(pen, font, colour) {
  pen.font = `${font} ${styled(font.startsWith("italic") ? "serif" : "sans")}`;
  pen.fillStyle = styled(colour);
}

/** Gives the height that it needs. @param {CanvasRenderingContext2D} pen @param {Poster} poster */
function paint(pen, { heading, verdict, steps, parts }) {
  /** @param {string} text @param {number} x @param {number} y @param {string} font @param {string} colour */
  function write(text, x, y, font, colour, widest = WIDTH - 100) {
    ink(pen, font, colour);
    pen.fillText(text, x, y, widest);
  }
  const glow = pen.createRadialGradient(540, 300, 50, 540, 300, 1000);
  glow.addColorStop(0, "#5a3318");
  glow.addColorStop(1, styled("night"));
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, pen.canvas.height);
  pen.textAlign = "center";
  const filled = parts.filter(({ rows }) => rows.length);
  write("Nightcap", 540, 110, "italic 700 64px", "brass");
  write(heading, 540, 170, "34px", "soft");
  Object.assign(pen, { shadowColor: "#f07c1e", shadowBlur: 50 });
  write(verdict, 540, filled.length ? 300 : 400, "italic 700 100px", "text");
  pen.shadowBlur = 0;

  const floor = !filled.length ? 1130 : steps.length ? 880 : 340;
  steps.forEach(({ place, players, name, score }, at) => {
    const [{ x }, { high, colour }] = [PLINTHS[at], PLINTHS[Math.min(place, 3) - 1]];
    pen.fillStyle = colour;
    pen.fillRect(x - 145, floor - high, 290, high);
    write(`${score}`, x, floor - high + 85, "700 64px", "ink", 260);
    ink(pen, "700 42px", "text");
    pen.fillText(wrapped(pen, name, 360, 1)[0], x, floor - high - 25, 290);
    const size = players.length > 1 ? 115 : 150;
    players.forEach((player, number) => {
      const left = x - size / 2 + (number - (players.length - 1) / 2) * (size + 20);
      head(pen, player, left, floor - high - 85 - size, size);
    });
  });

  pen.textAlign = "left";
  let y = floor + 55;
  for (const { title, rows } of filled) {
    if (title) write(title.toUpperCase(), MARGIN, y + 50, "700 30px", "brass");
    y += title ? 80 : 0;
    for (const one of rows) y = row(pen, one, y) + 32;
  }
  return y + 10;
}

/** Gives its lower edge. @param {CanvasRenderingContext2D} pen @param {Row} row @param {number} top */
function row(pen, { title, text = "", sign, player, strokes = [] }, top) {
  const side = strokes.length ? NAPKIN : 72;
  if (strokes.length) napkin(pen, strokes, top);
  else if (player) head(pen, player, MARGIN, top + 8, side);
  else if (sign) {
    pen.setTransform(3, 0, 0, 3, MARGIN, top + 8);
    Object.assign(pen, { strokeStyle: styled("brass"), lineWidth: 1.6 });
    pen.stroke(new Path2D(PATHS[sign]));
    pen.resetTransform();
  }
  const left = MARGIN + side + 36;
  let y = top;
  for (const [words, font, colour] of [
    [title, "700 40px", "text"],
    [text, "32px", "soft"],
  ]) {
    ink(pen, font, colour);
    for (const line of wrapped(pen, words, WIDTH - MARGIN - left, MOST_LINES)) {
      y += LINE;
      pen.fillText(line, left, y - 8);
    }
  }
  return Math.max(y, top + side + 8);
}

/** In the pen's font. A word that is too long for a line is broken. @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width @param {number} most */
function wrapped(pen, text, width, most) {
  const fits = (/** @type {string} */ line) => pen.measureText(line.trimEnd()).width <= width;
  const pieces = (text.match(/\S+\s*/g) ?? []).flatMap((word) =>
    fits(word) ? word : letters(word),
  );
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  if (lines.length > most) lines[most - 1] = `${lines[most - 1].trimEnd()}…`;
  return text ? lines.slice(0, most) : [];
}

/** @param {CanvasRenderingContext2D} pen @param {Strokes} strokes @param {number} top */
function napkin(pen, strokes, top) {
  pen.setTransform(NAPKIN / GRID, 0, 0, NAPKIN / GRID, MARGIN, top + 8);
  Object.assign(pen, { fillStyle: "#fdf7ea", lineWidth: 6, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, GRID, GRID);
  const inks = new Map(
    [...new Set(strokes.map(([one]) => one))].map((one) => [one, styled("pen", `ink-${one}`)]),
  );
  for (const stroke of strokes) {
    pen.strokeStyle = `${inks.get(stroke[0])}`;
    pen.stroke(new Path2D(pathOf(stroke)));
  }
  pen.resetTransform();
}

/** @param {CanvasRenderingContext2D} pen @param {Player} player @param {number} x @param {number} y @param {number} size */
function head(pen, player, x, y, size) {
  const [face, hue, ink] = [faceOf(player), styled("hue", colourOf(player)), styled("ink")];
  const fill = (/** @type {string} */ colour, path = "") => {
    pen.fillStyle = colour;
    pen.fill(new Path2D(path));
  };
  pen.save();
  pen.textAlign = "center";
  pen.setTransform(size / 24, 0, 0, size / 24, x, y);
  fill(hue, "M0 12a12 12 0 1024 0 12 12 0 10-24 0");
  fill(hue, face?.ears);
  fill(styled("text"), face?.white);
  fill(ink, face?.ink);
  Object.assign(pen, { strokeStyle: ink, lineWidth: 1.2, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D(face?.line ?? ""));
  pen.font = `700 13px ${styled("sans")}`;
  if (!face) pen.fillText(initial(player), 12, 16.5);
  if (player.homie) fill(styled("nightcap"), NIGHTCAP);
  if (player.homie) fill(styled("text"), BOBBLE);
  pen.restore();
}
