// The game that was taken from the shelf, and the ways to play it.

import { attempt, closeDialog, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { loadGame } from "../../games/registry.js";
import { getStored, setStored } from "../../lib/storage.js";
import { factsOf, pictureOf } from "../../shelf/box.js";
import { icon } from "../../ui/icons.js";
import { button, capital, segments } from "../../ui/parts.js";
import { hostOnTv, openRoom, playAtOnce } from "./ways-in.js";

const HOMIES = 3;

/** A TV or a laptop, as in home.css. */
export const LARGE_SCREEN = "(min-width: 56rem) and (min-height: 30.01rem)";

/** @param {GameInfo} game @param {boolean} large */
export function counter(game, large) {
  const { rules, listing } = game;
  const howItWorks = () => loadGame(rules).then((one) => one.screens.howItWorks(one));
  const [first, ...others] = waysToPlay(game, large);
  const beside = others.splice(0, large ? others.length : 1);
  const minor = [
    ...others,
    { label: "How it works", sign: "help", act: () => attempt(howItWorks) },
    ...(listing.shortcuts ?? []).map(({ label, icon: sign, mode, ...night }) => ({
      label,
      sign,
      act: () => playAtOnce(night, mode),
    })),
    hasHomies(game) && { label: "Level", sign: "sliders", act: () => setUpHomies(game) },
  ];
  /** @param {string} look @param {any} way */
  const control = (look, { label, sign, act }, props = {}) =>
    h(`button${look}`, { key: label, type: "button", onclick: act, ...props }, icon(sign), label);
  return h(
    "section.counter",
    { "aria-label": "The chosen game" },
    h(
      "div.taken",
      { "aria-live": "polite" },
      pictureOf(game),
      h("div.spread", null, h("h2", null, game.title), factsOf(game)),
      h("p.small.soft", null, game.pitch),
    ),
    h(
      "div.ways",
      null,
      control(".primary", first, { "data-first": true }),
      beside.map((way) => control("", way)),
    ),
    h(
      "div.minor",
      null,
      minor.map((way) => way && control("", way)),
    ),
  );
}

/** @param {GameInfo} game */
const hasHomies = ({ people_only, listing }) => !people_only && !listing.one_device;

/** The main one first. @param {GameInfo} game @param {boolean} large */
function waysToPlay(game, large) {
  const room = { label: "Open a room for friends", sign: "phone", act: () => openRoom(game) };
  if (game.listing.one_device) return [{ ...room, label: "Play on this device" }];
  const tv = { label: "Host on this TV", sign: "tv", act: () => hostOnTv(game) };
  const alone = hasHomies(game)
    ? [{ label: "Play the Homies", sign: "play", act: () => playTheHomies(game) }]
    : [];
  return large ? [tv, room, ...alone] : [room, ...alone, tv];
}

/** As this browser last chose them, where this game has those. @param {GameInfo} game */
function settings({ homies, listing: { lengths = [] } }) {
  const stored = getStored("level");
  const nearest = [stored, ...(stored === "learned" ? ["hard"] : []), "normal"];
  const level = nearest.find((one) => homies.includes(one)) ?? homies[0];
  const usual = lengths[Math.floor(lengths.length / 2)];
  return { level, length: lengths.find(({ label }) => label === getStored("length")) ?? usual };
}

/** @param {GameInfo} game */
function playTheHomies(game) {
  const { level, length } = settings(game);
  const count = Math.min(Math.max(HOMIES, game.min_seats - 1), game.max_seats - 1);
  const options = { ...game.listing.options, ...length?.options };
  return playAtOnce({ game: game.id, homies: Array(count).fill(level), options });
}

/** @param {GameInfo} game */
function setUpHomies(game) {
  const levels = game.homies.map((one) => [one, capital(one)]);
  const lengths = (game.listing.lengths ?? []).map(({ label, time }) => [
    label,
    [label, h("span.small", null, time)],
  ]);
  const play = () => {
    closeDialog();
    playTheHomies(game);
  };
  openDialog("Against the Homies", () => {
    const { level, length } = settings(game);
    return [
      segments("The Homies' level", levels, level, (one) => setStored("level", one)),
      h("p.small.soft.character", null, game.characters[level]),
      length && segments("Length", lengths, length.label, (one) => setStored("length", one)),
      button(".primary.large", play, "Play the Homies"),
    ];
  });
}
