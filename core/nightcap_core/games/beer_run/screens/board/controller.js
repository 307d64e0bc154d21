// A team's controls on the board, built from its prompt's choices.

import { button, h, last, redraw, ui, words } from "/web/js/kit.js";
import { scoreArt, sign, token } from "../art.js";
import { amount, effect, itemOf, SPACES, teamName, teamOf } from "../text.js";
import { heading as bearing } from "./crawl.js";
import { spaceArt } from "./pieces.js";
import { exits, stepsTo, walks } from "./streets.js";

/** @param {RunBox} box @returns {(view: RunView, prompt: Prompt, answer: Answer) => Content} */
export function controller(box) {
  let chosen = { prompt: "", item: "" };

  /** @param {string} id @param {() => unknown} onclick @param {Content} [tail] */
  const itemButton = (id, onclick, tail) =>
    button(
      ".choice.ware",
      onclick,
      sign(id),
      h("strong", null, itemOf(box, id).title),
      h("span.small.soft", null, itemOf(box, id).text),
      tail,
    );

  /** @param {RunView} view @param {Prompt} prompt @param {Answer} answer */
  function turn(view, prompt, answer) {
    const uses = (prompt.choices ?? []).filter(({ type }) => type === "use_item");
    const choose = (/** @type {string} */ item) => () => {
      chosen = { prompt: prompt.key, item };
      redraw();
    };
    const aims =
      chosen.prompt === prompt.key ? uses.filter(({ item }) => item === chosen.item) : [];
    if (aims.length) {
      const { title, text } = itemOf(box, chosen.item);
      return [
        h("p", null, h("strong", null, `${title}: `), text),
        h(
          "div.picks",
          null,
          aims.map((use) => button(".primary", answer(use), aim(view, use))),
        ),
        button("", choose(""), "Keep it"),
      ];
    }
    const items = [...new Set(uses.map(({ item }) => String(item)))];
    return [
      items.length > 0 &&
        h(
          "div.picks.pocket",
          { role: "group", "aria-label": "Use an item first" },
          items.map((id) => button("", choose(id), sign(id), itemOf(box, id).title)),
        ),
      mainButton(answer({ type: "roll" }), ui.icon("dice"), "Roll"),
    ];
  }

  return (view, prompt, answer) => {
    const team = teamOf(view, prompt.seat);
    const { coins = 0 } = view.table.teams[team];
    const choices = prompt.choices ?? [];
    const card = view.table.board?.dare;
    const pass = (/** @type {string} */ label) => button(".large", answer({ type: "pass" }), label);
    const heading = (/** @type {string} */ text) =>
      h(
        "h2.asked",
        null,
        token(view, team),
        view.yours.length > 1 && `${teamName(view, team)}: `,
        text,
      );
    switch (prompt.kind) {
      case "turn":
        return [heading("Your turn"), turn(view, prompt, answer)];
      case "fork":
        return [heading("Which way?"), ways(view, team, choices, answer)];
      case "gamble":
        return [
          heading(`Roll 4 or more for ${amount(card?.gamble ?? 0, "coins")}?`),
          h(
            "div.pair",
            null,
            pass((card && effect({ ...card, gamble: 0 })) || "Pass"),
            mainButton(answer({ type: "gamble" }), ui.icon("dice"), "Gamble"),
          ),
        ];
      case "rival":
        return [
          heading((card?.rival ?? 0) > 0 ? "Who pays you?" : "Whom do you pay?"),
          h(
            "div.picks",
            null,
            choices.map((one) =>
              button(
                ".primary",
                answer(one),
                token(view, Number(one.team)),
                teamName(view, Number(one.team)),
              ),
            ),
          ),
        ];
      case "beer":
        return [
          heading(`You have ${amount(coins, "coins")}`),
          h(
            "div.pair",
            null,
            pass("Walk on"),
            choices.length > 1 && mainButton(answer(choices[0]), scoreArt("beers"), "Buy the beer"),
          ),
        ];
      case "shop":
        return [
          heading(`You have ${amount(coins, "coins")}`),
          choices.slice(0, -1).map((buy) => {
            const id = String(buy.item);
            return itemButton(
              id,
              answer(buy),
              h("b", null, amount(itemOf(box, id).price, "coins")),
            );
          }),
          button("", answer({ type: "pass" }), "Buy nothing"),
        ];
      case "discard":
        return [
          heading("Discard one item"),
          choices.map((discard) => itemButton(String(discard.item), answer(discard))),
        ];
      default:
        return [
          heading(`Dare! ${card ? effect(card) : ""}`),
          h("div.pair", null, pass("Pass"), mainButton(answer({ type: "dare_done" }), "Done it")),
        ];
    }
  };
}

/** The button that a keyboard lands on. @param {() => unknown} onclick @param {Content[]} content */
export const mainButton = (onclick, ...content) =>
  h("button.primary.large", { type: "button", onclick, "data-focus": true }, content);

/** @param {RunView} view @param {Command} use @returns {Content} */
function aim(view, { item, target }) {
  const { board, teams } = view.table;
  if (typeof target !== "number" || !board) return "Use it";
  if (item === "loaded_die") return [ui.die(target), `Roll ${target}`];
  if (item !== "moving_day") return [token(view, target), teamName(view, target)];
  const ahead = stepsTo(board.layout, exits(board.layout, teams[board.turn ?? 0].space ?? 0), [
    target,
  ]);
  return `Site ${target}, ${words.counted(ahead, "step")} ahead`;
}

const DIRECTIONS = ["Right", "Down", "Left", "Up"];

/** Each says where it can end, and how near it comes to a beer. @param {RunView} view @param {number} team @param {Command[]} choices @param {Answer} answer */
function ways({ table }, team, choices, answer) {
  if (!table.board) return null;
  const { layout, beers, steps_left } = table.board;
  const here = table.teams[team].space ?? 0;
  const buttons = choices.map((go) => {
    const to = Number(go.to);
    const ends = walks(layout, to, steps_left - 1).map(
      (walk) => layout.spaces[last([to, ...walk])],
    );
    const kinds = [...new Set(ends)];
    const degrees = bearing(layout, here, to);
    const beer = stepsTo(layout, [to], beers);
    const direction = DIRECTIONS[Math.round((degrees + 360) / 90) % DIRECTIONS.length];
    return button(
      ".turning",
      answer(go),
      h("span.pointer", { style: `transform: rotate(${degrees}deg)` }, sign("way")),
      h(
        "span.unseen",
        null,
        `${direction}, to ${kinds.map((kind) => SPACES[kind]).join(" or ")}. `,
      ),
      h("span.pieces", null, kinds.map(spaceArt)),
      h(
        "span.small",
        { class: beer > steps_left && "soft" },
        beer > steps_left ? `Beer in ${beer}` : "Reaches a beer!",
      ),
    );
  });
  return h("div.picks", null, buttons);
}
