// Closing time: the podium, the verdict, and the ways on.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { button, link, listed, named, topBar } from "./parts.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export const ordinal = (place) => `${place}${ENDINGS[ORDINALS.select(place)]}`;

/** @param {{place: number, face: Content, name: string, score: Content}[]} steps */
export const podium = (steps) =>
  h(
    "ol.podium",
    null,
    steps.map(({ place, face, name, score }) =>
      h(
        `li.place-${place}`,
        null,
        place === 1 && icon("crown"),
        face,
        h("bdi.clip", null, name),
        h("span.plinth", null, h("strong", null, score), h("span.small", null, ordinal(place))),
      ),
    ),
  );

/** @param {View} view */
export function verdict({ winners, yours, seats }) {
  if (!winners?.length) return "No winner tonight";
  const names = winners.map((seat) =>
    yours.length === 1 && seat === yours[0] ? "You" : named(seats[seat]),
  );
  if (winners.length > 1) return `${listed(names)} share the win`;
  return names[0] === "You" ? "You win!" : `${names[0]} wins!`;
}

/**
 * @param {Session} session
 * @param {string} name Classes, as for `h`.
 * @param {{stage: Content, side: Content, dock?: Content, menu?: Content}} parts
 */
export function closingScreen(session, name, { stage, side, dock, menu }) {
  const reviewed = session.game.screens.hasReview?.(session.view);
  return [
    topBar(h("h1", null, session.view.ended_early ? "Closed early" : "Closing time"), menu),
    h(
      `main.table.closing${name}`,
      { key: "closing" },
      h("div.stage", null, stage),
      h("div.side", null, side),
      dock ?? (session.screen !== "tv" && closingActions(session, reviewed)),
    ),
  ];
}

/** @param {Session} session */
const closingActions = (session, reviewed = false) =>
  h(
    "div.dock.pair",
    { class: reviewed && "trio" },
    reviewed && link(".button.large", `/n/${session.night}/review`, "Review"),
    link(".button.large", `/n/${session.night}/replay`, !reviewed && icon("play"), "Replay"),
    again(session),
  );

/** @param {Session} session */
function again(session) {
  const { view } = session;
  if (view.rematch && !view.imported)
    return link(".button.primary.large", `/n/${view.rematch}`, "To the rematch");
  if (view.hosting)
    return button(
      ".primary.large",
      () => session.send({ type: "rematch" }),
      icon("again"),
      "Rematch",
    );
  return session.isMember
    ? h("p.small.soft.starter", null, "Stay here: the host can call a rematch.")
    : link(".button.primary.large", "/", "Play a night");
}
