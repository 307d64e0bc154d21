// The screens of every script's game.

import { STAGE_STYLES } from "../styles.js";
import { options, seating } from "./lobby.js";
import { about, howItWorks, opening } from "./opening.js";
import { play } from "./play.js";
import { replay } from "./replay.js";

const SHEETS = [...STAGE_STYLES, "stage/script"];

/** @type {OwnScreens} */
export default {
  styles: SHEETS.map((name) => `/web/css/${name}.css`),
  table: () => null,
  about,
  howItWorks,
  opening,
  options,
  seating,
  play,
  replay,
};
