// Plays two games with the types that openapi-typescript wrote, and prints how each ended.
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];
declare const process: { argv: string[] };

const api = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

async function play(body: Schemas["OpenNight"], answer: Schemas["Command"]) {
  const { night, token } = ok(await api.POST("/v1/nights", { body }));
  const mine = { params: { path: { night } }, headers: { Authorization: `Bearer ${token}` } };
  const send = async (body: Schemas["SendCommand"]) =>
    ok(await api.POST("/v1/nights/{night}/commands", { ...mine, body }));
  let view = await send({ command: { type: "start" } });
  while (view.phase !== "over") {
    const [{ key, choices }] = view.prompts;
    view = await send({ prompt: key, command: choices?.[0] ?? answer });
  }
  console.log(JSON.stringify(view));
}

const table = { name: "Ada", homies: ["easy"], seed: "generated" };
await play({ ...table, game: "drink-exchange" }, { type: "order", units: {} });
await play({ ...table, game: "beer-run", options: { rounds: 3 } }, { type: "autopilot" });

// @ts-expect-error: if commands had no types, nothing above would have been checked.
({ type: "order", units: { beer: "3" } }) satisfies Schemas["Command"];
