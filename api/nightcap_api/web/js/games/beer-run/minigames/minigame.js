// What everyone sees of a minigame: its card, its sides, its scene and its result.

import { openDialog } from "../../../app.js";
import { h } from "../../../dom.js";
import { die } from "../../../ui/dice.js";
import { icon } from "../../../ui/icons.js";
import { iconButton, listed, unseen } from "../../../ui/parts.js";
import { named } from "../../../ui/players.js";
import { ordinal } from "../../../ui/podium.js";
import { isParty, sign, token } from "../art.js";
import {
  gainText,
  occasion,
  SUPPLIES,
  spoken,
  teamName,
  teamNames,
  teamOf,
  verdict,
} from "../text.js";

const FORMS = { phone: "On phones", table: "At the table" };
const PLAYING_CARD = /^(10|[2-9JQKA])([♣♦♥♠])$/;
const MOST_MARKS = 12;
const MOST_PLACES = 6;
const NEWS_LINES = 6;
// A pack's rules can be far longer than ours.
const WORDY = 600;

/** @param {MinigameCard} card @param {("phone" | "table")[]} forms @param {boolean} crowd */
export function rules(card, forms, crowd) {
  const lines = (/** @type {"phone" | "table"} */ form) =>
    crowd && (form === "phone" || !card.phone.length) ? card.crowd : card[form];
  return h(
    "div.forms",
    { class: forms.length > 1 && "both" },
    forms.map((form) =>
      h(
        "div",
        null,
        h("h3", null, form === "phone" ? icon("phone") : sign("cup"), FORMS[form]),
        h(
          "ol",
          null,
          lines(form).map((line) => h("li", null, line)),
        ),
        form === "table" &&
          card.supplies.length > 0 &&
          h(
            "p.needs",
            null,
            `You need ${listed(card.supplies.map((one) => SUPPLIES[one].toLowerCase().replace(/^\d+ /, "")))}.`,
          ),
      ),
    ),
  );
}

/** @param {RunView} view @param {Minigame} minigame */
function cardView(view, minigame) {
  const { card, step, forms, random } = minigame;
  const drinks = card.water && view.options.drinks !== "off" && step !== "phone";
  return h(
    "section.playcard",
    { key: card.id, class: card.table.join("").length > WORDY && "wordy" },
    h("p.kind", null, occasion(minigame), random && " · Random card"),
    h("h2", null, card.title),
    step === "correction"
      ? h("p", null, "The result was taken back. The host reports it again.")
      : rules(card, step === "phone" || step === "table" ? [step] : forms, isParty(view)),
    drinks &&
      h(
        "p.needs",
        null,
        view.options.drinks === "soft"
          ? "Soft drinks may replace the water."
          : "Drinks may replace the water.",
      ),
  );
}

/** Who plays, with their marks and whether they have answered. @param {RunView} view @param {Minigame} minigame */
function lineUp(view, { players, scene, step }) {
  const marks = new Map(scene?.tally);
  const player = (/** @type {number} */ seat) =>
    h(
      "span.player",
      null,
      token(view, teamOf(view, seat)),
      h("span.clip", null, named(view.seats[seat])),
      marks.has(seat) && h("strong", { key: marks.get(seat) }, marks.get(seat)),
      step === "phone" && view.waiting.includes(seat) && [icon("waiting"), unseen("to answer")],
    );
  if (isParty(view) && (!scene || players.length > MOST_MARKS)) {
    const left = view.waiting.length;
    const progress = h("progress", {
      max: players.length,
      value: players.length - left,
      "aria-label": "Answers",
    });
    return scene && h("p.answers", null, `${left} of ${players.length} still to answer`, progress);
  }
  const two = players.length === 2;
  return h(
    "div.line-up",
    { class: two && "two" },
    players.map((side, at) => [
      two && at > 0 && h("em", null, "vs"),
      h("div", null, side.map(player)),
    ]),
  );
}

/** @param {string} text */
export function chip(text) {
  const [, rank, suit] = PLAYING_CARD.exec(text) ?? [];
  if (rank)
    return h(
      "span.chip.playing-card",
      { class: "♦♥".includes(suit) && "red" },
      rank,
      h("span", null, suit),
    );
  return h(
    "span.chip",
    { dir: "auto", class: text === "?" ? "face-down" : text.length <= 2 && "short" },
    text,
  );
}

/** @param {string[]} texts @param {string} label */
export const chips = (texts, label) =>
  texts.length > 0 &&
  h(
    "div.chips",
    { role: "group", "aria-label": label, class: texts.length < 4 && "few" },
    texts.map(chip),
  );

/** @param {RunView} view @param {Scene} scene */
function news(view, { news, fresh }) {
  const lines = news.map((line, at) =>
    h("li", { class: at >= news.length - fresh && "fresh" }, spoken(view, line)),
  );
  // The latest step comes first, where a phone's controls cannot cover it.
  const older = lines.slice(0, lines.length - fresh).reverse();
  const shown = [...lines.slice(lines.length - fresh), ...older].slice(
    0,
    Math.max(fresh, NEWS_LINES),
  );
  return (
    shown.length > 0 &&
    h("ol.news", { "aria-live": "polite", class: shown.length < 3 && "few" }, shown)
  );
}

/** The dice that made Mini's sides, or a battle's stake. @param {RunView} view @param {Minigame} minigame */
function sideDice(view, { purpose, step }) {
  const called = view.table.feed.filter(({ type }) => type === "minigame_called").pop();
  if (purpose !== "round" || step !== "intro" || !called?.dice.length) return null;
  const last = called.dice.slice(-view.table.teams.length);
  return h(
    "p.side-dice",
    null,
    "Rolled for sides:",
    last.map((/** @type {number} */ face, /** @type {number} */ team) =>
      h(
        "span.row",
        null,
        token(view, team),
        unseen(teamName(view, team)),
        h("strong.d12", null, face),
      ),
    ),
  );
}

/** @param {RunView} view @param {Minigame} minigame @param {Content} [status] */
export function minigameStage(view, minigame, status) {
  const { scene, card } = minigame;
  if (!scene) {
    return h(
      "div.contest",
      { key: "card" },
      lineUp(view, minigame),
      sideDice(view, minigame),
      cardView(view, minigame),
      status,
    );
  }
  const help = () => openDialog(card.title, () => rules(card, ["phone"], isParty(view)));
  return h(
    "div.contest.live",
    { key: "scene" },
    lineUp(view, minigame),
    h(
      "section.baize",
      null,
      h("div.spread", null, h("h2", null, card.title), iconButton("help", "The rules", help)),
      chips(scene.shown, "On the table"),
      news(view, scene),
      !scene.news.length && h("p.soft.opening", null, (isParty(view) ? card.crowd : card.phone)[0]),
    ),
    scene.news.length < 3 && h("div.reminder", null, rules(card, ["phone"], isParty(view))),
    status,
  );
}

/** @param {RunView} view @param {Told} result @param {Minigame | null} [minigame] */
export function resultStage(view, result, minigame) {
  /** @type {number[][]} */
  const places = result.places;
  /** @type {Map<number, Gain>} */
  const gains = new Map(result.gains.map((/** @type {Gain} */ gain) => [gain.team, gain]));
  const dice = new Map(result.tie_break);
  const party = isParty(view);
  const you = view.yours.length === 1 ? teamOf(view, view.yours[0]) : -1;
  let before = 0;
  const all = places.flatMap((group, at) => {
    const place = party ? before + 1 : at + 1;
    before += group.length;
    return group.map((team) => ({ team, place }));
  });
  const rows = all
    .filter(({ team }, at) => at < MOST_PLACES || team === you)
    .map(({ team, place }) =>
      h(
        "li.seat-row",
        { class: team === you && "yours" },
        h("span.small.soft.rank", null, ordinal(place)),
        token(view, team),
        h(
          "p.grow.earned",
          null,
          h("span.clip", null, teamName(view, team)),
          h("strong.small", null, gainText(gains.get(team) ?? {})),
        ),
        dice.has(team) && [die(dice.get(team)), unseen(`rolled ${dice.get(team)}`)],
      ),
    );
  const { style, forfeit } = view.options;
  const scene = minigame?.scene;
  const own = scene?.yours.length === 1 && view.yours.length === 1 ? scene.yours[0].hand : [];
  const shown = scene && [
    chips(scene.shown, "On the table"),
    party && chips(own, "Yours"),
    news(view, { ...scene, news: scene.news.slice(-Math.max(scene.fresh, 1)) }),
  ];
  const baize = shown?.some(Boolean) && h("section.baize", null, shown);
  return h(
    "div.contest.result",
    { key: "result", role: "status" },
    h("p.label", null, result.title),
    h("h2.neon", null, `${verdict(view, result)}${places.length ? "!" : ""}`),
    style === "fun" &&
      places.length > 1 &&
      h(
        "p.warning",
        null,
        h("strong", null, `Forfeit for ${teamNames(view, places[places.length - 1])}: `),
        forfeit || "the group names it.",
      ),
    h(
      "div.outcome",
      { class: !baize && "alone" },
      rows.length > 0 &&
        h(
          "div.card",
          null,
          h("ol.rows.ranks", null, rows),
          dice.size > 0 && h("p.small.soft", null, "It was level, so a die decided."),
        ),
      baize,
    ),
  );
}
