// Beer Run's three versions, as the pages see them.

import { fullSlides, lessons, miniSlides, partySlides } from "./howto.js";
import { chapter, DEEDS, moment } from "./moment.js";
import { options } from "./options.js";
import { presenceActions } from "./presence.js";
import { play } from "./table.js";
import { teamSeating } from "./teams.js";

const common = {
  play,
  moment,
  chapter,
  options,
  oneDevice: false,
  deed: (/** @type {LogRecord} */ record) => DEEDS[record.command.type],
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
