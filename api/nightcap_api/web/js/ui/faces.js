// Faces for people to pick, and for the Homies. Each is four paths over a head of 24 by 24.

/** `ears` have the head's colour, and `line` is stroked. @typedef {{ears?: string, white?: string, ink?: string, line?: string}} Face */

/** @param {number} x @param {number} y @param {number} wide @param {number} [high] */
const oval = (x, y, wide, high = wide) =>
  `M${x - wide} ${y}a${wide} ${high} 0 10${2 * wide} 0 ${wide} ${high} 0 10${-2 * wide} 0`;

/** One on each side of the middle. @param {number} x @param {number} y @param {number} wide @param {number} [high] */
const pair = (x, y, wide, high) => oval(12 - x, y, wide, high) + oval(12 + x, y, wide, high);

const EYES = pair(4.2, 10.5, 1.5);
const MUZZLE = "M12 15v1.5M8.8 16.8q1.8 2 3.2-.3 1.4 2.3 3.2.3";
const WHISKERS = "M2 14l3.4.7M3 17.8l2.8-1M22 14l-3.4.7M21 17.8l-2.8-1";
const SMILE = "M8 16q4 4 8 0";
const SHUT = "M5.5 11.5q2.3 2.2 4.6 0M13.9 11.5q2.3 2.2 4.6 0";
const POINTED = "M.6 9L.5-2 10 1zM23.4 9l.1-11L14 1z";

/** @type {Record<string, Face>} */
export const FACES = {
  cat: { ears: POINTED, ink: `${EYES}M10.4 13.4h3.2L12 15.4z`, line: MUZZLE + WHISKERS },
  dog: {
    white: oval(12, 17, 4.6, 4.4),
    ink: EYES + oval(12, 14.6, 2.1, 1.5) + pair(10.6, 8.5, 2.8, 6.5),
    line: MUZZLE,
  },
  fox: {
    ears: POINTED,
    white: "M.2 13Q8 11 12 20q4-9 11.8-7A11.9 11.9 0 01.2 13",
    ink: EYES + oval(12, 19.4, 1.9, 1.5),
  },
  bear: {
    ears: pair(8.5, 3, 4),
    white: oval(12, 16.5, 5, 4.2),
    ink: EYES + oval(12, 14.6, 2, 1.4),
    line: MUZZLE,
  },
  panda: {
    white: oval(12, 12.5, 10.5, 10.3),
    ink: pair(8.5, 2.8, 3.2) + pair(4.6, 11, 2.6, 3.2) + oval(12, 15.3, 1.7, 1.2),
    line: "M9.5 18.3q2.5 1.8 5 0",
  },
  rabbit: {
    ears: pair(5, 0, 2.8, 6),
    white: "M9.8 16.5h4.4v4.2H9.8z",
    ink: EYES + oval(12, 14, 1.4, 1),
    line: `M8 15.5q2 2 4 0 2 2 4 0M12 15v5${WHISKERS}`,
  },
  mouse: { ears: pair(9.5, 3, 5.2), ink: EYES + oval(12, 16, 1.9), line: WHISKERS },
  pig: {
    ears: "M1 7L0 0l8 1zM23 7l1-7-8 1z",
    white: oval(12, 16, 5, 3.6),
    ink: pair(5, 9.8, 1.4) + pair(1.8, 16, 0.9, 1.5),
  },
  frog: {
    ears: pair(6, 3, 4.8),
    white: pair(6, 3.4, 3.2),
    ink: pair(5.7, 3.6, 1.6) + pair(1.5, 11, 0.6),
    line: "M4.5 14q7.5 7.5 15 0",
  },
  owl: {
    ears: "M1 8L0 0l9 2zM23 8l1-8-9 2z",
    white: pair(5, 10.5, 4.5),
    ink: `${pair(4.6, 10.7, 2.1)}M10 14.5h4l-2 4.3z`,
  },
  monkey: {
    ears: pair(12, 11.5, 3.3),
    white: pair(3.6, 10, 4.2) + oval(12, 16.5, 7, 5.3),
    ink: pair(3.5, 10, 1.4) + pair(1, 14.2, 0.6),
    line: "M8 17q4 3.4 8 0",
  },
  alien: {
    ears: pair(6.5, -2.5, 2) + pair(5.5, 0, 0.8, 3),
    white: oval(12, 9.5, 4.8),
    ink: oval(12, 9.8, 2.2),
    line: "M8 17.5q4 3 8 0",
  },
};

/** @type {Face[]} */
const HOMIES = [
  { line: SHUT + SMILE },
  { ink: `${pair(4, 11, 1.4)}M12 14.5q-3-1.5-7 3.5 5 1.5 7-1.5 2 3 7 1.5-4-5-7-3.5` },
  {
    white: pair(4.5, 11.5, 3.4),
    ink: pair(4.3, 11.7, 1.2),
    line: `${pair(4.5, 11.5, 3.4)}M9 18.5q3 2 6 0`,
  },
  { ink: oval(7.8, 11.5, 1.5), line: "M14 12q2.3-2.2 4.6 0M7.5 16.5q5.5 4 9.5-1" },
  { ink: oval(12, 17.5, 2.4, 3), line: SHUT },
  {
    white: "M6.5 15.5h11a5.5 5 0 01-11 0",
    ink: pair(4, 11, 1.4),
    line: "M6.5 15.5h11a5.5 5 0 01-11 0",
  },
];

export const NIGHTCAP = "M1.5 5C4-4 15-8 24 0l-4.5.5L22 5zM0 4h23v3.6H0z";
export const BOBBLE = oval(25, 2.5, 2.6);

/** @param {Player} player @returns {Face | undefined} */
export const faceOf = ({ homie, face, colour = 0 }) =>
  homie ? HOMIES[colour % HOMIES.length] : Object.entries(FACES).find(([id]) => id === face)?.[1];
