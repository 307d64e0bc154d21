// Closing time in any game: the awards, tonight's standings, the picture and the ways on.

import { call } from "../api/requests.js";
import { attempt } from "../app.js";
import { menuButton } from "../dialogs/menu.js";
import { pickNextGame } from "../dialogs/next-game.js";
import { h } from "../dom.js";
import { last } from "../lib/lists.js";
import { icon } from "../ui/icons.js";
import { button, card, link, topBar } from "../ui/parts.js";
import { avatar } from "../ui/players.js";
import { podium, verdict } from "../ui/podium.js";
import { tonight } from "../ui/tonight.js";

const PODIUM = 3;

/** Without places, all who won. @param {View} view @returns {NonNullable<Ending["steps"]>} */
function usualSteps({ winners, places = [] }) {
  const ranked = places.length
    ? places.map((place, seat) => ({ place, seat })).sort((a, b) => a.place - b.place)
    : (winners ?? []).map((seat) => ({ place: 1, seat }));
  return ranked
    .slice(0, PODIUM)
    .map(({ place, seat }) => ({ place, seats: [seat], score: place === 1 ? "Winner" : "" }));
}

/** @param {Session} session @param {Ending} ending */
export function closingScreen(session, ending) {
  const { view } = session;
  const { stage, side, spare, controls, layout, awards } = ending;
  const [tv, over] = [session.screen === "tv", view.phase === "over"];
  const steps = (ending.steps ?? usualSteps(view)).map((step) => {
    const [seat] = step.seats;
    const { name, tail } = view.seats[seat];
    return { face: avatar(view.seats[seat]), ...(!step.name && { tail }), name, ...step };
  });
  const result = { verdict: ending.verdict ?? verdict({ ...view, yours: [] }), steps, awards };
  const standings = over && tonight(session);
  const picture = button(
    "",
    () => attempt(() => save(session, result)),
    icon("picture"),
    "Save a picture",
  );
  const title = h("h1", null, view.ended_early ? "Closed early" : "Closing time");
  session.company?.closingTime();
  return [
    topBar(".over-table", session.company?.render() ?? title, menuButton(session)),
    h(
      "main.table.closing",
      { key: "closing", class: layout },
      h(
        "div.stage",
        null,
        podium(steps, ending.verdict ?? verdict(view)),
        stage,
        over && !tv && steps.length > 0 && picture,
      ),
      h("div.side", null, awardList(ending), standings, !(tv && standings) && spare, side),
      controls ? h("div.dock", null, controls) : !tv && closingActions(session),
    ),
  ];
}

/** @param {Session} session @param {Result} ending */
async function save(session, ending) {
  /** @type {[Evening, typeof import("../ui/picture.js")]} */
  const [{ nights }, { showPicture }] = await Promise.all([
    call(`${session.path}/evening`),
    import("../ui/picture.js"),
  ]);
  await showPicture(session, ending, last(nights).updated_at);
}

/** @param {Ending} ending */
function awardList({ awards = [] }) {
  const rows = awards.map(({ title, sign, who, feat }) =>
    h(
      "li.seat-row",
      null,
      icon(sign),
      h(
        "p.grow",
        null,
        h("strong.clip", null, `${title}: ${who}`),
        h("span.small.soft", null, feat),
      ),
    ),
  );
  return rows.length > 0 && card(".awards", "Awards", h("ul", null, rows));
}

/** @param {Session} session */
function closingActions(session) {
  const reviewed = session.game.screens.hasReview?.(session.view);
  return h(
    "div.dock.pair",
    { class: reviewed && "trio" },
    reviewed && link(".button.large", `/n/${session.night}/review`, "Review"),
    link(".button.large", `/n/${session.night}/replay`, !reviewed && icon("play"), "Replay"),
    again(session),
  );
}

/** @param {Session} session */
export function again(session) {
  const { view, isMember } = session;
  if (view.rematch && !view.imported)
    return link(".button.primary.large", `/n/${view.rematch}`, "To the next game");
  if (view.hosting || (isMember && view.host_away))
    return button(".primary.large", () => pickNextGame(session), "Next game");
  return isMember
    ? h("p.small.soft.starter", null, "Stay here: the host picks the next game.")
    : link(".button.primary.large", "/", "Play a night");
}
