// Line icons on a 24 by 24 grid. They decorate: their meaning is always in text too.

import { h } from "../dom.js";

export const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  waiting: "M6 12h.01M12 12h.01M18 12h.01",
  ear: "M6 10a6 6 0 0112 0c0 4-4 4.5-4 8a3.5 3.5 0 01-7 0M10 10a2 2 0 014 0c0 2-2.5 2-2.5 4",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  tv: "M3 6h18v12H3zM8 21h8M9 2.5L12 6l3-3.5",
  link: "M10 14a4 4 0 005.7 0l3.5-3.5a4 4 0 00-5.7-5.7L12 6.3M14 10a4 4 0 00-5.7 0l-3.5 3.5a4 4 0 005.7 5.7l1.5-1.5",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  help: "M12 21a9 9 0 100-18 9 9 0 000 18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.2M12 17h.01",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3M8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  cap: "M2 9l10-5 10 5-10 5zM6 11.5V16c3 3 9 3 12 0v-4.5",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 13h6M9 17h6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  phone: "M8 3h8a1 1 0 011 1v16a1 1 0 01-1 1H8a1 1 0 01-1-1V4a1 1 0 011-1M11 18h2",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  again: "M4 12a8 8 0 108-8c-3 0-5 1.5-7 4M5 3v5h5",
  swap: "M8 20V5L4 9M16 4v15l4-4",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4M9 15a2 2 0 100 4 2 2 0 000-4",
  cards: "M9 3h11v15H9zM9 7H4v14h11v-3",
  fork: "M7 21V4M7 15c0-5 10-3 10-11M4 7l3-3 3 3M14 7l3-3 3 3",
  bot: "M4 9h16v11H4zM12 9V4M9 14v1M15 14v1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 010 6M19 6a8 8 0 010 12",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  smile: "M12 21a9 9 0 100-18 9 9 0 000 18M8 14q4 4.5 8 0M9 9.5h.01M15 9.5h.01",
  picture: "M4 4h16v16H4zM4 17l5-5 4 4 2-2 5 5M15.5 8.5h.01",
  rising: "M3 18l6-7 4 4 8-9M15 6h6v6",
  rain: "M7 15a4 4 0 01-.5-8 6 6 0 0111.5 1.5 3.3 3.3 0 01-.5 6.5zM8 18l-1 3M12.5 18l-1 3M17 18l-1 3",
  coins: "M4 7c0-4 16-4 16 0S4 11 4 7v10c0 4 16 4 16 0V7M4 12c0 4 16 4 16 0",
  away: "M19 15A8 8 0 019 5a8 8 0 1010 10",
  people:
    "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7M2.5 20a6.5 6.5 0 0113 0M16 4.5a3.5 3.5 0 010 6.5M18 14.5a6.5 6.5 0 013.5 5.5",
  door: "M14 4H6v16h8M11 12h10M18 9l3 3-3 3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => lineArt(PATHS[name]);

/** @param {string} path */
export const lineArt = (path) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));
