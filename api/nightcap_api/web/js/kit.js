// All that a game's screens may import, the built-in ones too. docs/authors/screens.md explains
// each name, and later releases keep them.

import { now } from "./api/requests.js";
import { attempt, closeDialog, go, isOpen, notify, openDialog, whenClosed } from "./app.js";
import { addGuests } from "./dialogs/guests.js";
import { forget, kept, trouble } from "./dialogs/questions/kept.js";
import { open } from "./dialogs/questions/open.js";
import { seatList, seatRow } from "./dialogs/seats.js";
import { openSlides } from "./dialogs/slides.js";
import { swapping } from "./dialogs/swapping.js";
import { readingMs } from "./frame/beats.js";
import { isolated } from "./lib/letters.js";
import { listen } from "./lib/listening.js";
import { seenHash } from "./lib/seed-hashes.js";
import { play } from "./lib/sound.js";
import { getStored, setStored } from "./lib/storage.js";
import { lineChart } from "./ui/chart.js";
import { die } from "./ui/dice.js";
import { icon, lineArt } from "./ui/icons.js";
import * as parts from "./ui/parts.js";
import { avatar, colourOf, named, nameTag, piece } from "./ui/players.js";
import { ordinal, podium } from "./ui/podium.js";

export { redraw } from "./app.js";
export { h } from "./dom.js";
export { last } from "./lib/lists.js";
export { loadStylesheet } from "./lib/stylesheet.js";
export * as scenes from "./stage/public.js";
export { button } from "./ui/parts.js";

const { card, dataTable, iconButton, link, unseen } = parts;
export const ui = {
  card,
  die,
  icon,
  iconButton,
  lineArt,
  lineChart,
  link,
  podium,
  table: dataTable,
  unseen,
};

export const faces = {
  avatar,
  piece,
  colour: colourOf,
  name: named,
  nameTag,
  awaited: parts.awaitedNames,
};

const { capital, counted, listed, signed } = parts;
export const words = { capital, counted, isolated, listed, ordinal, readingMs, signed };

const { field, filePicker, form, numberSelect, segments, select, toggle } = parts;
export const forms = { field, filePicker, form, numberSelect, segments, select, toggle };

export const dialogs = {
  open: openDialog,
  close: closeDialog,
  isOpen,
  whenClosed,
  confirm: parts.confirm,
  slides: openSlides,
  notify,
  attempt,
};

export const questions = { open, kept, forget, trouble };

export const seating = { list: seatList, row: seatRow, swapping, addGuests };

export const device = { go, listen, load: getStored, now, play, save: setStored, seenHash };
