// Which page each address shows.

import { start } from "./app.js";
import { printPage } from "./games/index.js";
import { filePage } from "./pages/file.js";
import { homePage } from "./pages/home.js";
import { nightPage } from "./pages/night.js";
import { storedReplayPage } from "./pages/replay.js";
import { reviewPage } from "./pages/review.js";

start((url) => {
  const [first, night, part] = url.pathname.split("/").filter(Boolean);
  if (first === "replay") return filePage();
  if (first === "print") return printPage();
  if (first !== "n" || !night) return homePage();
  if (part === "replay") return storedReplayPage(night, url.searchParams);
  if (part === "review") return reviewPage(night, url.searchParams);
  return nightPage(night, part === "tv" || part === "practice" ? part : "phone", url.hash);
});
