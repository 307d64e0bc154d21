// The host's tools for a real evening. Each correction is a new event that everyone sees.

import { button, dialogs, faces, h, scenes, seating, words } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { amount, does, scenesOf, verdict } from "../text.js";
import { openAdjust } from "./adjust.js";
import { confirmMoveOn } from "./party-desk.js";

const MORE_ROUNDS = [1, 3, 5];

/** @param {Session} session */
export const openTools = (session) => dialogs.open("Host's tools", () => tools(session));

/** @param {Session} session */
function tools(session) {
  /** @type {RunView} */
  const view = session.view;
  const { minigame, last, scores, closing, to_wins, last_call, question } = view.table;
  const send = (/** @type {Command} */ command) => () => {
    dialogs.close();
    session.send(command);
  };
  /** @param {string} title @param {string} about @param {() => unknown} onclick */
  const tool = (title, about, onclick) =>
    button(".choice", onclick, h("strong", null, title), h("span.small.soft", null, about));
  const lastCall = () =>
    dialogs.confirm(
      "Call last orders?",
      session.game.reference.whole_rounds
        ? "A round that has begun is played to its end, and then comes the final score."
        : "Play stops here, and goes on to the final score.",
      "Last orders",
      send({ type: "last_call" }),
    );
  const others = () => dialogs.open("Play for someone", () => seating.list(session));
  return [
    last_call && tool("Play on", "Take back last orders.", send({ type: "play_on" })),
    isParty(view) &&
      minigame?.scene &&
      tool("Move on", "Close this question without the missing answers.", () =>
        confirmMoveOn(session),
      ),
    moves(view).map(({ seat, to, order }) =>
      tool(
        `Move ${faces.name(view.seats[seat])} to another team`,
        `They take over from ${faces.name(view.seats[to])}, with that team's score.`,
        send({ type: "arrange", order }),
      ),
    ),
    last?.result &&
      tool("Take back the last result", `${last.card.title}: ${verdict(view, last.result)}.`, () =>
        takeBack(session, question),
      ),
    scenes.typedAnswers(scenesOf(view.table)).length > 0 &&
      tool("Hide an answer", "Take something that was typed off every screen.", () =>
        scenes.openHide(session, scenesOf(view.table)),
      ),
    minigame &&
      h(
        "div.pair",
        null,
        button("", send({ type: "skip", question }), "Skip this minigame"),
        minigame.step !== "correction" &&
          minigame.purpose !== "coin" &&
          button("", send({ type: "redraw", question }), "Draw another card"),
      ),
    scores.length > 0 &&
      tool("Adjust the score", words.capital(scores.join(", ")), () => openAdjust(session)),
    tool("Play for someone", "Answer once, use the autopilot, or hold their seat here.", others),
    view.code &&
      tool("Add latecomers", `By name here, or on their phones with ${view.code}.`, () =>
        seating.addGuests(session),
      ),
    h(
      "div.spread",
      { role: "group", "aria-label": "Play longer" },
      h("p.grow.small.soft", null, to_wins ? "Play longer, to more wins" : "Play more rounds"),
      MORE_ROUNDS.map((rounds) =>
        h(
          "button",
          {
            onclick: send({ type: "add_rounds", rounds }),
            "aria-label": `Add ${words.counted(rounds, to_wins ? "win" : "round")}`,
          },
          `+${rounds}`,
        ),
      ),
    ),
    !closing && !last_call && tool("Last orders", "End early, with a podium.", lastCall),
  ];
}

/** The later partner of each pair of people, to each team that has only Homies. @param {RunView} view */
export function moves({ seats, table, rules }) {
  // In version 1, a team that a guest has left is kept for them.
  if (rules.endsWith("/1") || table.closing) return [];
  const people = (/** @type {Team} */ team) => team.seats.filter((seat) => !seats[seat].homie);
  const empty = table.teams.filter((team) => !people(team).length).map((team) => team.seats[0]);
  return table.teams
    .flatMap((team) => people(team).slice(1))
    .flatMap((seat) =>
      empty.map((to) => {
        const order = seats.map((_, one) => (one === seat ? to : one === to ? seat : one));
        return { seat, to, order };
      }),
    );
}

/** What the last result's winners will keep if it is taken back. @param {RunView} view */
function spentPrizes(view) {
  const { feed, teams, last } = view.table;
  const since = feed.slice(feed.map(({ type }) => type).lastIndexOf("decided") + 1);
  /** @type {Gain[]} */
  const gains = last?.result?.gains ?? [];
  return gains.flatMap(({ team, coins = 0 }) => {
    const held = teams[team].coins ?? 0;
    const beers = since.filter((one) => one.type === "beer_bought" && one.team === team).length;
    const lines = [
      beers > 0 && `${does(view, [team], "keep")} ${amount(beers, "beers")} bought since.`,
      held < coins &&
        `${does(view, [team], "give")} back ${held} of the ${amount(coins, "coins")} won.`,
    ];
    return coins > 0 ? lines.filter(Boolean) : [];
  });
}

/** @param {Session} session @param {number} question */
async function takeBack(session, question) {
  const spent = spentPrizes(session.view);
  dialogs.close();
  if (!(await session.send({ type: "take_back", question })) || !spent.length) return;
  dialogs.open("The prize was spent", () => [
    h("p", null, `The result is taken back, but what was spent stays spent. ${spent.join(" ")}`),
    h(
      "div.pair",
      null,
      button("", dialogs.close, "Leave it so"),
      button(".primary", () => openAdjust(session), "Adjust the score"),
    ),
  ]);
}
