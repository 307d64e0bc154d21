// Which page each address shows.

import { start } from "./app.js";
import { BUILT_IN } from "./games/listings.js";
import { steerWithArrows } from "./input/arrows.js";
import { guardTaps } from "./input/taps.js";
import { homePage } from "./pages/home/home.js";
import { lazyPage } from "./pages/lazy.js";
import { nightPage } from "./pages/night/night.js";
import { stillAtTheTable } from "./pages/night/onward.js";

/** @param {URL} url */
function route(url) {
  const [first, night, part] = url.pathname.split("/").filter(Boolean);
  if (first === "replay")
    return lazyPage(import("./pages/replay/log-file.js"), (it) => it.filePage());
  const own = BUILT_IN.flatMap(({ pages = {} }) => Object.entries(pages));
  for (const [name, page] of own) if (name === first) return page(url.searchParams);
  if (first !== "n" || !night) return homePage();
  if (part === "replay" || part === "review")
    return stillAtTheTable(night, lookBack(night, part, url.searchParams));
  const screens = ["tv", ...BUILT_IN.flatMap(({ modes = [] }) => modes)];
  return nightPage(night, screens.includes(part) ? part : "phone", url.hash);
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
  start(route);
}
