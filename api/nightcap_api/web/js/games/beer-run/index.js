// Beer Run's three versions, as the pages see them.

import { fullSlides, lessons, miniSlides, partySlides } from "./howto.js";
import { options } from "./lobby/options.js";
import { teamSeating } from "./lobby/teams.js";
import { presenceActions } from "./play/presence.js";
import { play } from "./play/table.js";
import { chapter, DESCRIPTIONS, replay } from "./replay.js";

const common = {
  play,
  replay,
  chapter,
  options,
  oneDevice: false,
  describe: (/** @type {LogRecord} */ record) => DESCRIPTIONS[record.command.type],
};

/** @type {GameScreens} */
export const full = {
  ...common,
  howItWorks: lessons(fullSlides),
  seating: teamSeating,
  homiesFillIn: true,
};

/** @type {GameScreens} */
export const mini = { ...full, howItWorks: lessons(miniSlides) };

/** @type {GameScreens} */
export const party = { ...common, howItWorks: lessons(partySlides), seatActions: presenceActions };
