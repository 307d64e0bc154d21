// The controls for one prompt: its choices, or else a form for any of the game's commands.

import { attempt } from "../../app.js";
import { h } from "../../dom.js";
import { button, form, humanized, segments, select } from "../../ui/parts.js";
import { commandSchemas, fieldsOf, SchemaForm } from "./schema.js";
import { labelOf, textOf } from "./table.js";

const MOST_BUTTONS = 6;
const SHORT_LABEL = 3;

/** @typedef {(command: Command) => unknown} Send */

/** Such as "Bid: count 3, face 4". @param {Player[]} players @param {Command} command */
function commandText(players, { type, ...fields }) {
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  if (!given.length) return humanized(type);
  const [name, value] = given.length === 1 ? given[0] : ["", fields];
  return `${humanized(type)}: ${textOf(players, name, value)}`;
}

/** @param {Game} game @param {Player[]} players @param {Prompt} prompt @param {Send} send @returns {() => Content} */
export function answers(game, players, { choices, kind }, send) {
  if (!choices) return commandForm(game, players, kind, send);
  const groups = [...new Set(choices.map(({ type }) => type))].map((type) =>
    choices.filter((choice) => choice.type === type),
  );
  const pickers = groups
    .filter(({ length }) => length > MOST_BUTTONS)
    .map((group) => picker(players, group, send));
  const buttons = groups
    .filter(({ length }) => length <= MOST_BUTTONS)
    .flat()
    .map((choice) =>
      button(pickers.length ? "" : ".primary", () => send(choice), commandText(players, choice)),
    );
  return () => [pickers.map((render) => render()), buttons];
}

/**
 * One control a field. Each offers only the values that go with those before it.
 * @param {Player[]} players @param {Command[]} choices Of one type. @param {Send} send
 */
function picker(players, choices, send) {
  const names = [...new Set(choices.flatMap(Object.keys))].filter((name) => name !== "type");
  /** @type {Map<string, string>} */
  const wanted = new Map();
  return () => {
    let left = choices;
    const controls = names.map((name) => {
      const keyOf = (/** @type {Command} */ choice) => JSON.stringify(choice[name] ?? null);
      const valuesIn = (/** @type {Command[]} */ some) => [
        ...new Map(some.map((one) => [keyOf(one), textOf(players, name, one[name])])),
      ];
      const [all, offered] = [valuesIn(choices), valuesIn(left)];
      const [picked] = offered.find(([key]) => key === wanted.get(name)) ?? offered[0];
      left = left.filter((choice) => keyOf(choice) === picked);
      const pick = (/** @type {string} */ key) => wanted.set(name, key);
      const label = labelOf(name);
      return all.length <= MOST_BUTTONS && all.every(([, text]) => text.length <= SHORT_LABEL)
        ? h(
            "div.field.keys",
            null,
            h("span", { "aria-hidden": true }, label),
            segments(label, offered, picked, pick),
          )
        : select(label, offered, picked, pick);
    });
    const [choice] = left;
    return answerForm(controls, commandText(players, choice), () => send(choice));
  };
}

/** @param {Game} game @param {Player[]} players @param {string} kind @param {Send} send */
function commandForm(game, players, kind, send) {
  const forms = new Map(
    [...commandSchemas(game)].map(([type, schema]) => {
      const fields = fieldsOf(game.commands_schema, schema).filter(({ name }) => name !== "type");
      return [type, new SchemaForm(fields, players)];
    }),
  );
  const types = [...forms.keys()].map((one) => [one, humanized(one)]);
  let type = forms.has(kind) ? kind : types[0][0];
  return () => {
    const chosen = /** @type {SchemaForm} */ (forms.get(type));
    const which = types.length > 1 && select("Move", types, type, (one) => (type = one));
    const submit = () => attempt(async () => send({ type, ...chosen.values() }));
    return answerForm([which, chosen.render()], humanized(type), submit);
  };
}

/** @param {Content} controls @param {string} label @param {() => unknown} submit */
const answerForm = (controls, label, submit) =>
  form("", submit, h("div.plain-fields", null, controls), h("button.primary", null, label));
