// Which page each address shows.

import { start } from "./app.js";
import { printPage } from "./games/registry.js";
import { homePage } from "./pages/home/home.js";
import { nightPage } from "./pages/night/night.js";
import { filePage } from "./pages/replay/log-file.js";
import { storedReplayPage } from "./pages/replay/replay.js";
import { reviewPage } from "./pages/replay/review.js";

start((url) => {
  const [first, night, part] = url.pathname.split("/").filter(Boolean);
  if (first === "replay") return filePage();
  if (first === "print") return printPage();
  if (first !== "n" || !night) return homePage();
  if (part === "replay") return storedReplayPage(night, url.searchParams);
  if (part === "review") return reviewPage(night, url.searchParams);
  return nightPage(night, part === "tv" || part === "practice" ? part : "phone", url.hash);
});
