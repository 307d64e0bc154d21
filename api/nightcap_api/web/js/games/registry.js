// Loads a game's screens on first use. The plain page fills in for all that they leave out.

import { gameInfo, Refused } from "../api/requests.js";
import { notify } from "../app.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { withFallback } from "./fallback.js";

async function plainPage() {
  try {
    const [{ plain }, { Opening }] = await Promise.all([
      import("./plain/index.js"),
      import("../teaching/opening.js"),
      ...["plain", "opening"].map((name) => loadStylesheet(`/web/css/${name}.css`)),
    ]);
    return { ...plain, open: (/** @type {Session} */ session) => new Opening(session) };
  } catch {
    // A browser remembers a module that failed to load, so trying again would not help.
    throw new Refused("not_loaded", "The game could not be loaded. Reload the page.");
  }
}

/** @param {string} path @returns {Promise<OwnScreens>} */
async function ownScreens(path) {
  const { styles = [], ...screens } = (await import(path)).default;
  const base = new URL(path, location.href);
  await Promise.all(styles.map((/** @type {string} */ one) => loadStylesheet(new URL(one, base))));
  return screens;
}

/** @param {GameInfo} game */
async function screensOf({ screens: path, title, reference }) {
  const failed = (/** @type {unknown} */ error) => {
    console.error(error);
    notify(`The screens of ${title} failed, so this is the plain page.`);
    return {};
  };
  const load = (/** @type {string | null} */ from) => (from ? ownScreens(from).catch(failed) : {});
  const scripts = reference.script ? "/web/js/stage/script/index.js" : null;
  const [plain, staged, own] = await Promise.all([plainPage(), load(scripts), load(path)]);
  return withFallback({ ...staged, ...own }, plain, failed);
}

/** @param {string} rules A game's id and version, with a slash between. @returns {Promise<Game>} */
export async function loadGame(rules) {
  const game = await gameInfo(rules);
  return { ...game, screens: await screensOf(game) };
}
