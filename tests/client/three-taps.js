// From a podium to each game, by the client's own buttons and the server whose address is given.
// tests/browser/test_shelf.py runs it, and reads a line of JSON for each table and game.

import { nextGames } from "/web/js/dialogs/next-game.js";
import { starter } from "/web/js/pages/night/starter.js";
import { buttons, text } from "./screens.js";

const [server, ...tables] = process.argv.slice(2);
Object.assign(globalThis, { document: { querySelector() {} }, HTMLElement: class {} });

async function call(path, body, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const posted = body && { method: "POST", body: JSON.stringify(body) };
  const answer = await fetch(`${server}/v1${path}`, { ...posted, headers });
  if (!answer.ok) throw new Error(`${path} ${posted?.body}: ${await answer.text()}`);
  return answer.json();
}

async function hostAt(night, token, game) {
  const path = `/nights/${night}`;
  return {
    ...{ token, game, view: await call(path, undefined, token) },
    async send(command) {
      this.view = await call(`${path}/commands`, { command }, token);
      return true;
    },
  };
}

async function podium(people, homies) {
  const opening = { game: "pub-quiz", name: "Ada", homies: Array(homies).fill("easy") };
  const { night, token } = await call("/nights", opening);
  for (let guest = 1; guest < people; guest++) await call(`/nights/${night}/seats`, { name: "Bo" });
  const host = await hostAt(night, token);
  await host.send({ type: "end" });
  return host;
}

const [{ games }, whole] = [await call("/games?brief=true"), await call("/games")];
for (const table of tables) {
  let host;
  for (const game of whole.games) {
    host ??= await podium(...table.split("+").map(Number));
    const tiles = buttons(nextGames(host, { games, played: [] })).values();
    const tile = [...tiles].find(({ props }) => props.key === game.id);
    const why = text(tile.children.find((one) => one.props?.class === "why-not"));
    let lobby;
    if (!why) {
      await tile.props.onclick();
      lobby = await hostAt(host.view.rematch, host.token, game);
      await starter(lobby).props.onclick();
      host = undefined;
    }
    const running = lobby?.view.phase === "playing" && lobby.view.game === game.id;
    console.log(JSON.stringify({ table, game: game.id, why, running }));
  }
}
