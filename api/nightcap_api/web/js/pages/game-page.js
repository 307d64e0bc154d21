// A page that a game has of its own, such as sheets to print.

import { h } from "../dom.js";
import { loadGame } from "../games/registry.js";
import { installedGames } from "../shelf/suiting.js";
import { errorPage, topBar } from "../ui/parts.js";

/** @param {string} name @param {string | null} rules By default, those of the first game with that page. @returns {Promise<Page>} */
export async function gamePage(name, rules) {
  try {
    const { games } = await installedGames();
    const named = games.find(({ id, listing }) =>
      rules ? id === rules : listing.pages?.includes(name),
    );
    const game = await loadGame(named?.rules ?? rules ?? "");
    const open = game.screens.pages?.[name];
    if (!open) throw new Error(`${game.title} has no such page.`);
    const { title, tools, render } = await open(game);
    return {
      title: () => `${game.title}: ${title}`,
      render: () => [topBar("", h("h1", null, title), tools), render()],
    };
  } catch (error) {
    const why = error instanceof Error ? error.message : String(error);
    return { title: () => "Nightcap", render: () => errorPage("This page is not here", why) };
  }
}
