import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);

const texts = (folder, ending) =>
  readdirSync(new URL(folder, ROOT), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(new URL(folder + name, ROOT), "utf8"));
const found = (all, pattern) => all.flatMap((one) => [...one.matchAll(pattern)].map((it) => it[1]));

// Nothing unloads a game's stylesheets, and these pages come after every game.
test("no game styles a class of the finale or of a group's pages", () => {
  const ofGames = found(texts("core/nightcap_core/games/", ".css"), /^ *\.([\w-]+)(?:,| \{)$/gm);
  const scripts = ["finale", "pages/group"].flatMap((folder) =>
    texts(`api/nightcap_api/web/js/${folder}/`, ".js"),
  );
  const used = found(scripts, /["`][a-z\d]*\.([a-z][\w.-]*)/g).flatMap((one) => one.split("."));
  assert.ok(ofGames.includes("pawn") && used.includes("club-ranks"));
  assert.deepEqual(
    used.filter((name) => ofGames.includes(name)),
    [],
  );
});
