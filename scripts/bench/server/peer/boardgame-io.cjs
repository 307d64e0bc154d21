// boardgame.io's server CPU per move: 100 matches of 4, secret simultaneous bids, in memory.
// Usage: node boardgame-io.cjs ROUNDS. Everything stays on loopback.
process.env.NODE_ENV = "production";
const { fork } = require("node:child_process");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const [MATCHES, SEATS, WARM_ROUNDS, CAP_MS] = [100, 4, 5, 120_000];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function bid({ G, playerID, events, random }, round, amount) {
  if (round !== G.round || G.done.includes(playerID)) return INVALID_MOVE;
  G.bids[playerID] = amount;
  G.done.push(playerID);
  if (G.done.length < SEATS) return;
  const price = random.D6();
  for (const player of G.done) G.cash[player] += G.bids[player] - price;
  Object.assign(G, { bids: {}, done: [], round: G.round + 1 });
  events.endTurn();
}

const game = {
  name: "bids",
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  setup: () => ({ round: 0, bids: {}, done: [], cash: Array(SEATS).fill(0) }),
  // Without ignoreStaleStateID, it drops moves that are sent together.
  moves: { bid: { move: bid, client: false, redact: true, ignoreStaleStateID: true } },
  playerView: ({ G, playerID }) => ({ ...G, bids: { [playerID]: G.bids[playerID] } }),
};

async function serve() {
  const server = require("boardgame.io/server").Server({ games: [game], origins: [] });
  const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
  process.on("disconnect", () => process.exit());
  process.on("message", () => process.send(process.cpuUsage()));
  process.send(appServer.address().port);
}

async function measure(rounds) {
  setTimeout(() => process.exit(1), CAP_MS);
  const child = fork(__filename, ["serve"]);
  const next = () => new Promise((resolve) => child.once("message", resolve));
  const cpu = async () => {
    child.send("cpu");
    const { user, system } = await next();
    return user + system;
  };
  const url = `http://127.0.0.1:${await next()}`;
  const post = async (path, body) => {
    const headers = { "content-type": "application/json" };
    const init = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(`${url}/games/bids/${path}`, init)).json();
  };
  const players = [];
  let [target, playing, allDone] = [0, 0, null];

  async function seat(matchID, playerID) {
    const joined = await post(`${matchID}/join`, { playerID, playerName: playerID });
    const credentials = joined.playerCredentials;
    const options = { transports: ["websocket"], forceNew: true };
    const socket = require("socket.io-client").io(`${url}/bids`, options);
    let lastRound = -1;
    let state = await new Promise((resolve) => {
      socket.once("sync", (_, data) => resolve(data.state));
      socket.emit("sync", matchID, playerID, credentials, SEATS);
    });
    const act = () => {
      if (state.G.round === lastRound) return;
      lastRound = state.G.round;
      const payload = { type: "bid", args: [lastRound, 1 + Number(playerID)], playerID, credentials };
      socket.emit("update", { type: "MAKE_MOVE", payload }, state._stateID, matchID, playerID);
    };
    socket.on("update", (_, newest) => {
      state = newest;
      if (state.G.round < target) act();
      else if (--playing === 0) allDone();
    });
    players.push(act);
  }

  const play = (more) =>
    new Promise((resolve) => {
      [target, playing, allDone] = [target + more, players.length, resolve];
      for (const act of players) act();
    });

  for (let match = 0; match < MATCHES; match++) {
    const { matchID } = await post("create", { numPlayers: SEATS });
    for (let player = 0; player < SEATS; player++) await seat(matchID, `${player}`);
  }
  await play(WARM_ROUNDS);
  await sleep(500);
  const before = await cpu();
  await play(rounds);
  await sleep(500);
  console.log(((await cpu()) - before) / (MATCHES * SEATS * rounds));
  process.exit(0);
}

if (process.argv[2] === "serve") serve();
else measure(Number(process.argv[2]));
