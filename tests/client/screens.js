// Screens are trees of tags, so a test can read them and press their buttons without a page.

import { setImmediate } from "node:timers/promises";

const nodes = (content) =>
  [content].flat(Infinity).flatMap((one) => (one?.tag ? [one, ...nodes(one.children)] : one || []));

/** Without the marks that keep a name's direction to itself. */
export const plain = (words) => words.replace(/[\u2068\u2069]/g, "");

export const text = (content) =>
  plain(
    nodes(content)
      .filter((one) => !one.tag)
      .join(""),
  );

export const buttons = (content) =>
  new Map(
    nodes(content)
      .filter(({ tag }) => tag === "button")
      .map((one) => [one.props["aria-label"] ?? text(one), one]),
  );

export const press = (content, label) => buttons(content).get(label).props.onclick();

/** For answers of a mocked `fetch` to arrive. */
export async function settled() {
  for (let turn = 0; turn < 20; turn++) await setImmediate();
}

export const players = (...names) => names.map((name) => ({ name, homie: null }));

/** The host's session, in a night of three. */
export function night(changes, screens = {}) {
  const view = {
    ...{ night: "n", phase: "playing", seq: 1, seats: players("Ada", "Bo", "Cy"), yours: [0] },
    ...{ hosting: true, prompts: [], waiting: [], deadline: null, winners: null, places: [] },
    ...{ table: {}, options: {}, rematch_of: null, time_scale: 1, ...changes },
  };
  return {
    ...{ view, game: { title: "Test game", screens }, screen: "phone", path: "/v1/nights/n" },
    isMember: true,
    get prompt() {
      return this.view.prompts[0];
    },
    cue() {},
    scored() {},
  };
}
