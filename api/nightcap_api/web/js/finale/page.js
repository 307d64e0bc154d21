// The page of an evening's recap.

import { Refused } from "../api/requests.js";
import { redraw } from "../app.js";
import { h } from "../dom.js";
import { last } from "../lib/lists.js";
import { tonightsNight } from "../lib/whereabouts.js";
import { stillAtTheTable } from "../pages/night/onward.js";
import { icon } from "../ui/icons.js";
import { copyLink } from "../ui/invite.js";
import {
  button,
  confirm,
  counted,
  failurePage,
  iconButton,
  link,
  message,
  topBar,
} from "../ui/parts.js";
import { hide, recapStyles, recaps } from "./loading.js";
import { fileButton, pictureButton } from "./saving.js";
import { sheet } from "./sheet.js";

/** @param {string} night @returns {Page} */
export function recapPage(night) {
  /** @type {Recap | undefined} */
  let recap;
  /** @type {Error | undefined} */
  let failure;
  let asking = 0;

  async function load() {
    const own = ++asking;
    try {
      await recapStyles();
      for await (const newer of recaps(night)) {
        if (own !== asking) return;
        [recap, failure] = [newer, undefined];
        redraw();
      }
    } catch (error) {
      if (own === asking) failure = /** @type {Error} */ (error);
      redraw();
    }
  }

  /** @param {Recap} shown @param {Favourite} one */
  function hiding(shown, one) {
    const what = one.exhibit.text ? "answer" : "drawing";
    const why = "It goes from the finale, the recap and the replay, for everyone and for good.";
    const act = async () => (await hide(shown, one)) && load();
    const ask = () => confirm(`Hide this ${what}?`, why, "Hide it", act);
    return shown.games[one.game].hosting && button(".quiet", ask, `Hide this ${what}`);
  }

  function render() {
    const shown = recap;
    if (failure instanceof Refused || (failure && !shown))
      return failurePage("This evening has no recap", failure);
    if (!shown) return message("Looking back…");
    // A lobby's address lasts only for a few days.
    const share = () => copyLink(`/n/${last(shown.games).night}/recap`);
    const pending = `Still looking into ${counted(shown.pending, "game")}…`;
    return [
      topBar(
        ".over-recap",
        h("p.soft", { role: "status" }, failure?.message ?? (shown.pending > 0 && pending)),
        tonightsNight("phone") === night && link(".button.quiet", `/n/${night}`, "To the table"),
        iconButton("link", "Copy link", share),
      ),
      sheet(shown, { game: replayLink, favourite: (one) => hiding(shown, one) }),
      h("div.dock.pair.recap-dock", null, pictureButton(night), fileButton(night)),
    ];
  }

  load();
  return stillAtTheTable(night, { title: () => "Recap · Nightcap", render, close: () => asking++ });
}

/** @param {RecapGame} game */
const replayLink = ({ night, story }) =>
  link(
    ".button.quiet",
    `/n/${night}/replay${story ? "?highlights" : ""}`,
    icon("play"),
    story ? "The highlights" : "Replay",
  );
