// Which page each address shows.

import { start } from "./app.js";
import { BUILT_IN } from "./games/registry.js";
import { homePage } from "./pages/home/home.js";
import { nightPage } from "./pages/night/night.js";
import { filePage } from "./pages/replay/log-file.js";
import { storedReplayPage } from "./pages/replay/replay.js";
import { reviewPage } from "./pages/replay/review.js";

start((url) => {
  const [first, night, part] = url.pathname.split("/").filter(Boolean);
  if (first === "replay") return filePage();
  const own = BUILT_IN.flatMap(({ pages = {} }) => Object.entries(pages));
  for (const [name, page] of own) if (name === first) return page(url.searchParams);
  if (first !== "n" || !night) return homePage();
  if (part === "replay") return storedReplayPage(night, url.searchParams);
  if (part === "review") return reviewPage(night, url.searchParams);
  const screens = ["tv", ...BUILT_IN.flatMap(({ modes = [] }) => modes)];
  return nightPage(night, screens.includes(part) ? part : "phone", url.hash);
});
