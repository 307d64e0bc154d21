// Which page each address shows.

import { start } from "./app.js";
import { steerWithArrows } from "./input/arrows.js";
import { guardTaps } from "./input/taps.js";
import { withoutPunctuation } from "./lib/invitations.js";
import { allowSound } from "./lib/sound.js";
import { homePage } from "./pages/home/home.js";
import { lazyPage } from "./pages/lazy.js";
import { reach } from "./ui/invite.js";

/** @param {URL} opened */
function route(opened) {
  const url = new URL(withoutPunctuation(opened.href));
  if (url.href !== opened.href) history.replaceState(null, "", url.href);
  const [first, night, part] = url.pathname.split("/").filter(Boolean);
  if (first === "replay")
    return lazyPage(import("./pages/replay/log-file.js"), (it) => it.filePage());
  if (first === "g" && night) {
    const parts = url.pathname.split("/").filter(Boolean).slice(1);
    const opening = import("./pages/group/page.js").then((it) => it.groupPage(parts, url.hash));
    return lazyPage(opening, (open) => open());
  }
  if (first && first !== "n") {
    const opening = import("./pages/game-page.js").then((it) =>
      it.gamePage(first, url.searchParams.get("rules")),
    );
    return lazyPage(opening, (page) => page);
  }
  if (!night) return homePage(url.hash);
  if (part === "replay" || part === "review")
    return lazyPage(import("./pages/night/onward.js"), (it) =>
      it.stillAtTheTable(night, lookBack(night, part, url.searchParams)),
    );
  if (part === "recap") return lazyPage(import("./finale/page.js"), (it) => it.recapPage(night));
  return lazyPage(import("./pages/night/night.js"), (it) => it.nightPage(night, part, url.hash));
}

/** @param {string} night @param {string} part @param {URLSearchParams} query */
const lookBack = (night, part, query) =>
  part === "replay"
    ? lazyPage(import("./pages/replay/replay.js"), (it) => it.storedReplayPage(night, query))
    : lazyPage(import("./pages/replay/review.js"), (it) => it.reviewPage(night, query));

// too-old.js takes it away from a browser that is too old.
const root = document.getElementById("app");
if (root) {
  guardTaps(root);
  steerWithArrows();
  allowSound();
  // Asked for ahead, since a browser lets a page copy a link only just after a tap.
  reach();
  start(route);
}
