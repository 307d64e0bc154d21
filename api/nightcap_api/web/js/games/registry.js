// The games that this client can draw. Each one's modules and styles load when it is first needed.

import { gameInfo, Refused } from "../api/requests.js";

export { PRACTICE } from "./drink-exchange/play/practice.js";
export { printPage } from "./drink-exchange/real-table/print.js";

export const HOUSE_GAME = "drink-exchange";
export const REAL_TABLE_GAME = "drink-exchange-table";

/** What the home page offers. @type {{title: string, versions: {id: string, name: string, pitch: string}[]}[]} */
export const SHELF = [
  {
    title: "Drink Exchange",
    versions: [{ id: HOUSE_GAME, name: "", pitch: "Trade drinks in secret. The richest wins." }],
  },
  {
    title: "Beer Run",
    versions: [
      { id: "beer-run", name: "Full", pitch: "A board, minigames and beers, for four teams." },
      { id: "beer-run-mini", name: "Mini", pitch: "Only the minigames, for four teams." },
      { id: "beer-run-party", name: "Large party", pitch: "Ten games for a crowd of 4 to 99." },
    ],
  },
];

const exchange = () => import("./drink-exchange/index.js");

async function beerRun() {
  const sheets = ["board", "table", "minigame", "lobby", "wide"].map((name) =>
    stylesheet(`beer-run/${name}`),
  );
  return (await Promise.all([import("./beer-run/index.js"), ...sheets]))[0];
}

/** @type {Record<string, () => Promise<GameScreens>>} */
const LOADERS = {
  [HOUSE_GAME]: async () => (await exchange()).exchange,
  [REAL_TABLE_GAME]: async () => (await exchange()).realTable,
  "beer-run": async () => (await beerRun()).full,
  "beer-run-mini": async () => (await beerRun()).mini,
  "beer-run-party": async () => (await beerRun()).party,
};

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** @param {string} name */
function stylesheet(name) {
  sheets[name] ??= new Promise((onload, fail) => {
    const link = document.createElement("link");
    const onerror = () => {
      delete sheets[name];
      link.remove();
      fail();
    };
    document.head.append(
      Object.assign(link, { rel: "stylesheet", href: `/web/css/${name}.css`, onload, onerror }),
    );
  });
  return sheets[name];
}

/** @param {string} id @returns {Promise<Game>} */
export async function loadGame(id) {
  if (!LOADERS[id]) throw new Refused("unknown_game", "This client can't draw that game.");
  // A browser remembers a module that failed to load, so trying again would not help.
  const failed = () =>
    Promise.reject(new Refused("not_loaded", "The game could not be loaded. Reload the page."));
  const [game, screens] = await Promise.all([gameInfo(id), LOADERS[id]().catch(failed)]);
  return { ...game, screens };
}
