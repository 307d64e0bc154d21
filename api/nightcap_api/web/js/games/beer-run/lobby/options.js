// The house rules: a summary for all, and the host's controls. Each version has only some of them.

import { closeDialog, openDialog } from "../../../app.js";
import { h } from "../../../dom.js";
import { icon } from "../../../ui/icons.js";
import {
  button,
  capital,
  counted,
  field,
  numberSelect,
  segments,
  select,
  toggle,
} from "../../../ui/parts.js";
import { sipSwitch } from "../play/sips.js";
import { PILES, SUPPLIES } from "../text.js";
import { openCards } from "./cards.js";
import { packPicker } from "./pack.js";
import { Settings } from "./settings.js";

const ROUNDS = [1, 2, 3, 5, 8, 10, 12, 15, 20, 25, 30, 40, 50];
const WINS = [1, 2, 3, 4, 5, 7, 10, 15];
const TIMERS = [15, 20, 30, 45, 60, 90, 120, 300];
const SIPS = [0, 1, 2, 3, 4, 5];
/** @type {Record<string, [string, string]>} */
const STYLES = {
  tournament: [
    "Tournament",
    "Of N players, first place gets N points, second one fewer, and so on.",
  ],
  standard: ["Standard", "The first to a number of wins."],
  fun: ["Just for fun", "No scores. Whoever comes last pays a forfeit."],
  custom: ["Our own rules", "You write the rules, and give points by hand."],
};
/** @type {Record<string, string>} */
const SIP_AMOUNTS = { red: "Red space", blue: "Blue space", lost: "Lost, per rival" };

/** @param {Record<string, any>} options */
function summary({ style, to_wins, rounds, timer, drinks, remote, pack, removed }) {
  const toWins = to_wins && (style ?? "standard") === "standard";
  return [
    style && STYLES[style][0],
    toWins ? `First to ${counted(to_wins, "win")}` : counted(rounds, "round"),
    timer ? `${timer} seconds to answer` : "No timer",
    { off: "No sips", soft: "Sips of soft drinks", on: "Sips on" }[String(drinks)],
    remote && "Remote",
    removed?.length && `${counted(removed.length, "card")} removed`,
    pack && `Pack: ${pack.name}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Session} session */
export function options(session) {
  const { view, game } = session;
  const settings = () => new Settings(session);
  return [
    h("p.small.soft", null, summary(view.options)),
    h(
      "div.picks",
      null,
      view.hosting && button("", () => openRules(settings()), icon("sliders"), "House rules"),
      button("", () => openCards(game, settings()), icon("cards"), "The cards"),
    ),
    sipSwitch(view),
  ];
}

/** @param {Settings} settings */
function openRules(settings) {
  const pack = packPicker(settings);
  const done = () => {
    settings.flush();
    closeDialog();
  };
  openDialog("House rules", () => {
    const inLobby = settings.session.view.phase === "lobby";
    return [
      style(settings, inLobby),
      inLobby && length(settings),
      room(settings),
      drinks(settings),
      inLobby && "pack" in settings.values && group("Your own cards", pack()),
      settings.session.view.warnings.map((warning) => h("p.warning", null, warning)),
      button(".primary.large.pinned", done, "Done"),
    ];
  });
}

/** @param {string} title @param {Content[]} content */
const group = (title, ...content) =>
  h("section.stack.settings", null, h("h3.label", null, title), content);

/** @param {Settings} settings @param {boolean} inLobby */
function style(settings, inLobby) {
  const { style, forfeit, own_rules } = settings.values;
  if (!style) return null;
  /** @param {string} name @param {string} text */
  const write = (name, text) =>
    settings.change({ [name]: text.replace(/\t/g, " ") }, { typed: true });
  const long = { rows: 4, maxlength: 2000 };
  return [
    inLobby && [
      select(
        "Style",
        Object.entries(STYLES).map(([id, [name]]) => [id, name]),
        style,
        (one) => settings.change({ style: one }),
      ),
      h("p.small.soft", null, STYLES[style][1]),
    ],
    style === "fun" &&
      field("The losers' forfeit", forfeit, (text) => write("forfeit", text), { maxlength: 300 }),
    style === "custom" && field("Our rules", own_rules, (text) => write("own_rules", text), long),
  ];
}

/** @param {Settings} settings */
function length(settings) {
  const { to_wins, style, piles, bonus_beers } = settings.values;
  /** @param {string} label @param {number[]} usual @param {string} name */
  const count = (label, usual, name) =>
    numberSelect(label, usual, settings.values[name], (one) => settings.change({ [name]: one }));
  const wins = count("Wins needed", WINS, "to_wins");
  const played = count(style === "standard" ? "Rounds at most" : "Rounds", ROUNDS, "rounds");
  if (style) return h("div.picks", null, style === "standard" && wins, played);
  if (!piles) {
    return [
      played,
      toggle("Bonus beers for most wins and greatest distance", bonus_beers, (on) =>
        settings.change({ bonus_beers: on }),
      ),
    ];
  }
  const pile = (/** @type {string} */ one) =>
    toggle(
      capital(one),
      piles.includes(one),
      (on) =>
        (on || piles.some((/** @type {string} */ other) => other !== one)) &&
        settings.include("piles", one, on),
    );
  return [
    segments(
      "How to win",
      [
        ["most", "Most wins"],
        ["first", "First to a number"],
      ],
      to_wins ? "first" : "most",
      (way) => settings.change({ to_wins: way === "first" ? 5 : null }),
    ),
    to_wins ? wins : played,
    group("Piles, in rotation", h("div.pair", null, PILES.map(pile))),
  ];
}

/** @param {Settings} settings */
function room(settings) {
  const { timer, supplies, complex, remote, style } = settings.values;
  return [
    numberSelect(
      "Time to answer, with two or more people",
      style ? TIMERS : [null, ...TIMERS],
      timer,
      (one) => settings.change({ timer: one }),
      (one) => (one ? `${one} seconds` : "No timer"),
    ),
    group(
      "The room",
      toggle("Remote: phones only, nothing physical", remote, (on) =>
        settings.change({ remote: on }),
      ),
      supplies && [
        Object.entries(SUPPLIES).map(([id, text]) =>
          toggle(text, supplies.includes(id), (on) => settings.include("supplies", id, on)),
        ),
        toggle("Complex cards too", complex, (on) => settings.change({ complex: on })),
      ],
    ),
  ];
}

/** @param {Settings} settings */
function drinks(settings) {
  const { drinks, sips } = settings.values;
  const kinds = settings.session.game.reference.board ? Object.keys(SIP_AMOUNTS) : ["lost"];
  const amount = (/** @type {string} */ kind) =>
    numberSelect(
      SIP_AMOUNTS[kind],
      SIPS,
      sips[kind],
      (one) => settings.change({ sips: { ...sips, [kind]: one } }),
      (one) => counted(one ?? 0, "sip"),
    );
  return group(
    "Sips",
    segments(
      "Drinks",
      [
        ["off", "Off"],
        ["soft", "Soft drinks"],
        ["on", "On"],
      ],
      drinks,
      (one) => settings.change({ drinks: one }),
    ),
    drinks !== "off" && h("div.picks", null, kinds.map(amount)),
    h(
      "p.small.soft",
      null,
      "A sip is only a notice, and never changes the score. Alcohol is for those of legal age, and water plays the same.",
    ),
  );
}
