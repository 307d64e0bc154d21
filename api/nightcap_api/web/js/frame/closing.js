// Closing time in any game: the awards, tonight's standings, the picture and the ways on.

import { call } from "../api/requests.js";
import { attempt, redraw } from "../app.js";
import { menuButton } from "../dialogs/menu.js";
import { pickNextGame } from "../dialogs/next-game.js";
import { h } from "../dom.js";
import { endButton } from "../finale/ending.js";
import { last } from "../lib/lists.js";
import { groupCard } from "../pages/group/room.js";
import { icon } from "../ui/icons.js";
import { button, card, link, topBar } from "../ui/parts.js";
import { avatar, nameTag } from "../ui/players.js";
import { ordinal, podium, verdict } from "../ui/podium.js";
import { tonight } from "../ui/tonight.js";

const [PODIUM, IN_THE_ROW] = [3, 7];
const OTHER_PLACES_MS = 6000;

/** The sessions whose TV has begun to show the other places, and whether it still does. @type {WeakMap<Session, boolean>} */
const showsOthers = new WeakMap();

/** Without places, all who won. @param {View} view @returns {NonNullable<Ending["steps"]>} */
function usualSteps({ winners, places = [] }) {
  const ranked = places.length
    ? places.map((place, seat) => ({ place, seat })).sort((a, b) => a.place - b.place)
    : (winners ?? []).map((seat) => ({ place: 1, seat }));
  return ranked.map(({ place, seat }) => ({
    place,
    seats: [seat],
    score: place === 1 ? "Winner" : "",
  }));
}

/** @param {Session} session @param {Ending} ending */
export function closingScreen(session, ending) {
  const { view, whatIf } = session;
  const { stage, side, spare, controls, layout, awards } = ending;
  const [tv, over] = [session.screen === "tv", view.phase === "over"];
  const all = (ending.steps ?? usualSteps(view)).map((step) => {
    const [seat] = step.seats;
    const { name, tail } = view.seats[seat];
    return { face: avatar(view.seats[seat]), ...(!step.name && { tail }), name, ...step };
  });
  const steps = all.slice(0, PODIUM);
  const result = { verdict: ending.verdict ?? verdict({ ...view, yours: [] }), steps, awards };
  const standings = over && tonight(session);
  const picture = button(
    "",
    () => attempt(() => save(session, result)),
    icon("picture"),
    "Save a picture",
  );
  const closed = view.ended_early ? "Closed early" : "Closing time";
  const words = whatIf && tv ? "What if" : closed;
  const title = h("h1", null, words, tv && h("span.soft", null, ` · ${session.game.title}`));
  const beside = [
    over && !tv && whatIf?.comparison(view),
    awardList(ending),
    !tv && standings,
    over && !tv && groupCard(session),
    !(tv && standings) && spare,
    side,
  ];
  const hasSide = !tv || beside.flat().some(Boolean);
  session.company?.closingTime();
  return [
    topBar(".over-table", session.company?.render() ?? title, menuButton(session)),
    h(
      "main.table.closing",
      { key: "closing", class: [layout, !hasSide && "podium-only"].filter(Boolean).join(" ") },
      h(
        "div.stage",
        null,
        podium(steps, ending.verdict ?? verdict(view)),
        stage,
        over &&
          !tv &&
          !whatIf &&
          h("div.keepsakes", null, steps.length > 0 && picture, endButton(session)),
      ),
      hasSide && h("div.side", null, beside),
      tv && h("div.lower-row", null, lowerRow(session, all.slice(PODIUM), standings)),
      controls ? h("div.dock", null, controls) : !tv && closingActions(session),
    ),
  ];
}

/**
 * A TV has one row under its podium: the other places, and then the evening's standings.
 * @param {Session} session @param {Step[]} others @param {Content} standings
 */
function lowerRow(session, others, standings) {
  if (!showsOthers.has(session)) {
    showsOthers.set(session, true);
    setTimeout(() => showsOthers.set(session, false) && redraw(), OTHER_PLACES_MS);
  }
  if (!others.length || (standings && !showsOthers.get(session))) return standings;
  const shown = others.slice(0, others.length > IN_THE_ROW ? IN_THE_ROW - 2 : IN_THE_ROW);
  const rows = shown.map(({ place, face, name, tail, score }) =>
    h(
      "li.seat-row",
      null,
      h("span.rank.soft", null, ordinal(place)),
      face,
      nameTag("", { name, tail, homie: null }),
      h("strong", null, score),
    ),
  );
  const more = others.length - shown.length;
  return h(
    "section",
    { key: "others", "aria-label": "The other places" },
    h("ol", null, rows),
    more > 0 && h("p.soft", null, `and ${more} more`),
  );
}

/** @param {Session} session @param {Result} ending */
async function save({ path, game, view }, { verdict, steps, awards = [] }) {
  /** @type {[Evening, typeof import("../ui/picture.js")]} */
  const [{ nights }, { showPicture }] = await Promise.all([
    call(`${path}/evening?tonight=true`),
    import("../ui/picture.js"),
  ]);
  const day = new Date(last(nights).updated_at).toLocaleDateString("en-GB", { dateStyle: "long" });
  const rows = awards.map(({ title, sign, who, feat }) => ({
    sign,
    title: `${title}: ${who}`,
    text: feat,
  }));
  await showPicture({
    heading: `${game.title} · ${day}`,
    verdict,
    steps: steps.map((step) => ({ ...step, players: step.seats.map((one) => view.seats[one]) })),
    parts: [{ rows }],
  });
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
  if (session.whatIf) return h("div.dock.pair.trio", null, session.whatIf.waysOn(session));
  const reviewed = session.view.reviewable;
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
  if (view.fork_of) return link(".button.primary.large", `/n/${view.fork_of.night}`, "Real night");
  if (view.rematch && !view.imported)
    return link(".button.primary.large", `/n/${view.rematch}`, "To the next game");
  if (view.hosting || (isMember && view.host_away))
    return button(".primary.large", () => pickNextGame(session), "Next game");
  return isMember
    ? h("p.small.soft.starter", null, "Stay here: the host picks the next game.")
    : link(".button.primary.large", "/", "Play a night");
}
