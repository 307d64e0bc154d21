// The night's ending as a picture to keep.

import { openDialog } from "../app.js";
import { h } from "../dom.js";
import { BOBBLE, faceOf, NIGHTCAP } from "./faces.js";
import { icon, PATHS } from "./icons.js";
import { colourOf, initial } from "./players.js";

const [WIDTH, HEIGHT] = [1080, 1350];
const PLINTHS = [
  { x: 540, high: 250, colour: "#f0b452" },
  { x: 230, high: 185, colour: "#cfc8be" },
  { x: 850, high: 140, colour: "#cc9261" },
];
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

let url = "";

/** @param {Session} session @param {Result} ending @param {number} endedAt */
export async function showPicture(session, ending, endedAt) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  paint(pen, session, ending, endedAt);
  URL.revokeObjectURL(url);
  url = URL.createObjectURL(await new Promise((done) => canvas.toBlob((png) => png && done(png))));
  openDialog("Tonight's picture", () => [
    h("img.picture", { src: url, alt: `The podium and the awards. ${ending.verdict}` }),
    h("a.button.primary", { href: url, download: "nightcap.png" }, icon("download"), "Save it"),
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

/** @param {CanvasRenderingContext2D} pen @param {Session} session @param {Result} ending @param {number} endedAt */
function paint(pen, { game, view }, { verdict, steps, awards = [] }, endedAt) {
  /** @param {string} text @param {number} x @param {number} y @param {string} font @param {string} colour */
  function write(text, x, y, font, colour, widest = WIDTH - 100) {
    pen.font = `${font} ${styled(font.startsWith("italic") ? "serif" : "sans")}`;
    pen.fillStyle = styled(colour);
    pen.fillText(text, x, y, widest);
  }
  const glow = pen.createRadialGradient(540, 300, 50, 540, 300, 1000);
  glow.addColorStop(0, "#5a3318");
  glow.addColorStop(1, styled("night"));
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.textAlign = "center";
  write("Nightcap", 540, 110, "italic 700 64px", "brass");
  write(`${game.title} · ${DAY.format(endedAt)}`, 540, 170, "34px", "soft");
  Object.assign(pen, { shadowColor: "#f07c1e", shadowBlur: 50 });
  write(verdict, 540, awards.length ? 300 : 400, "italic 700 100px", "text");
  pen.shadowBlur = 0;

  const floor = awards.length ? 880 : 1130;
  steps.forEach(({ place, seats, name, score }, at) => {
    const [{ x }, { high, colour }] = [PLINTHS[at], PLINTHS[Math.min(place, 3) - 1]];
    pen.fillStyle = colour;
    pen.fillRect(x - 145, floor - high, 290, high);
    write(`${score}`, x, floor - high + 85, "700 64px", "ink", 260);
    write(name, x, floor - high - 25, "700 42px", "text", 290);
    const size = seats.length > 1 ? 115 : 150;
    seats.forEach((seat, number) => {
      const left = x - size / 2 + (number - (seats.length - 1) / 2) * (size + 20);
      head(pen, view.seats[seat], left, floor - high - 85 - size, size);
    });
  });

  pen.textAlign = "left";
  awards.forEach(({ title, sign, who, feat }, at) => {
    const y = 985 + 130 * at;
    pen.setTransform(3, 0, 0, 3, 85, y - 35);
    Object.assign(pen, { strokeStyle: styled("brass"), lineWidth: 1.6 });
    pen.stroke(new Path2D(PATHS[sign]));
    pen.resetTransform();
    write(`${title}: ${who}`, 190, y - 5, "700 42px", "text", 810);
    write(feat, 190, y + 42, "34px", "soft", 810);
  });
}

/** @param {CanvasRenderingContext2D} pen @param {Player} player @param {number} x @param {number} y @param {number} size */
function head(pen, player, x, y, size) {
  const [face, hue, ink] = [faceOf(player), styled("hue", colourOf(player)), styled("ink")];
  const fill = (/** @type {string} */ colour, path = "") => {
    pen.fillStyle = colour;
    pen.fill(new Path2D(path));
  };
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
  pen.resetTransform();
}
