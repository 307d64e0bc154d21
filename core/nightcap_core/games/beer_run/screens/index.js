// Beer Run's three variants, as the pages see them.

import { scenes, seating } from "/web/js/kit.js";
import { isParty } from "./art.js";
import { howItWorks, opening } from "./howto.js";
import { options } from "./lobby/options.js";
import { teamSeating } from "./lobby/teams.js";
import { presenceActions } from "./play/presence.js";
import { play } from "./play/table.js";
import { replay } from "./replay.js";

const STYLES = ["board", "spotlight", "table", "minigame", "card", "lobby", "wide", "tv"].map(
  (name) => `css/${name}.css`,
);

/** @type {OwnScreens} */
export default {
  styles: [...scenes.styles, ...STYLES],
  play,
  replay,
  options,
  howItWorks,
  opening,
  seating: (session) => (isParty(session.view) ? seating.list : teamSeating)(session),
  seatActions: (session, seat) => (isParty(session.view) ? presenceActions(session, seat) : []),
};
