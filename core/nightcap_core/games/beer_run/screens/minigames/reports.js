// The controls around a minigame: choosing its form, and reporting what happened at the table.

import { button, faces, h, redraw, ui } from "/web/js/kit.js";
import { sign, token } from "../art.js";
import { mainButton } from "../board/controller.js";
import { TEAMS, teamName, teamNames } from "../text.js";
import { openPicker } from "./picker.js";

/** @param {Prompt} prompt @param {Answer} answer */
export function formChoice({ choices = [] }, answer) {
  const plays = choices.filter(({ type }) => type === "play");
  const play = (/** @type {Command} */ one) =>
    one.form === "phone"
      ? mainButton(answer(one), plays.length < 2 && ui.icon("phone"), "Play on phones")
      : mainButton(answer(one), plays.length < 2 && sign("cup"), "Play at the table");
  return h("div.picks.starts", null, plays.map(play));
}

/** Another card, and a change of player for each pair that this device speaks for. @param {Session} session @param {Minigame} minigame @param {Prompt} [prompt] */
export function secondThoughts(session, minigame, prompt) {
  /** @type {RunView} */
  const view = session.view;
  const playing = minigame.players.flat();
  const switches = minigame.sides.flat().flatMap((team) => {
    const { seats } = view.table.teams[team];
    const resting = seats.find(
      (seat) =>
        !playing.includes(seat) && !view.seats[seat].homie && !view.on_autopilot.includes(seat),
    );
    if (resting === undefined || !seats.some((seat) => view.yours.includes(seat))) return [];
    const send = () => session.send({ type: "switch", team });
    return [
      button(".quiet", send, ui.icon("shuffle"), `Send in ${faces.name(view.seats[resting])}`),
    ];
  });
  const redrawn = prompt?.choices?.find(({ type }) => type === "redraw");
  return h(
    "div.picks.pocket",
    null,
    redrawn &&
      button(".quiet", () => session.send(redrawn, prompt?.key), ui.icon("again"), "Another card"),
    view.hosting &&
      minigame.to_pick.length > 0 &&
      button(".quiet", () => openPicker(session), ui.icon("cards"), "Pick a game"),
    switches,
  );
}

/** @returns {(view: RunView, minigame: Minigame, prompt: Prompt, answer: Answer) => Content} */
export function teamReport() {
  let winner = { prompt: "", team: 0 };
  return (view, { purpose, sides }, { key, choices = [] }, answer) => {
    const ask = (/** @type {string} */ question, /** @type {Content} */ buttons, columns = 2) => [
      h("h2.asked", { "data-focus": true }, question),
      h("div.options", { style: `--columns: ${columns}` }, buttons),
    ];
    const side = (/** @type {number[]} */ teams, /** @type {() => unknown} */ onclick) =>
      button(
        ".winner",
        onclick,
        h(
          "span.row",
          null,
          teams.map((team) => token(view, team)),
        ),
        teamNames(view, teams),
      );
    if (purpose === "coin") {
      const [[team]] = sides;
      const question = `${teamName(view, (team + 1) % TEAMS)} to toss. How many did ${teamName(view, team)} catch?`;
      return ask(
        question,
        choices.map((one) => button("", answer(one), `${one.coins}`)),
        6,
      );
    }
    if (purpose !== "battle") {
      return ask(
        "Who won?",
        sides.map((teams, at) => side(teams, answer(choices[at]))),
      );
    }
    const choose =
      (/** @type {string} */ prompt, team = 0) =>
      () => {
        winner = { prompt, team };
        redraw();
      };
    if (winner.prompt !== key)
      return ask(
        "Who won?",
        sides.map((teams) => side(teams, choose(key, teams[0]))),
      );
    const seconds = sides.filter(([team]) => team !== winner.team);
    return ask(`${teamName(view, winner.team)} won. Who came second?`, [
      seconds.map((teams) =>
        side(teams, answer({ type: "report", places: [[winner.team], teams] })),
      ),
      button(".quiet", choose(""), "Back"),
    ]);
  };
}
