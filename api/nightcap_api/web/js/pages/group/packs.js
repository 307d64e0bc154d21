// A group's own packs: the list, a look into one, and adding or changing questions.

import { call, gameInfo } from "../../api/requests.js";
import { attempt, closeDialog, notify, openDialog } from "../../app.js";
import { forget, keep, kept } from "../../dialogs/questions/kept.js";
import { open as openQuestions } from "../../dialogs/questions/open.js";
import { questionCard } from "../../dialogs/questions/preview.js";
import { h } from "../../dom.js";
import { isolated } from "../../lib/letters.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { icon } from "../../ui/icons.js";
import {
  button,
  card,
  confirm,
  counted,
  field,
  filePicker,
  form,
  select,
  toggle,
} from "../../ui/parts.js";

/** @typedef {import("./club.js").Club} Club */
/** @typedef {{name: string, game: string, shared: boolean}} Saved */

/** @param {GroupPack} pack */
export const sizeOf = ({ questions }) => (questions ? counted(questions, "question") : "cards");

/** @param {Club} club */
export function packList(club) {
  const { packs, hosting } = club.group;
  const row = (/** @type {GroupPack} */ pack) => {
    const words = [
      icon("cards"),
      h(
        "span.grow",
        null,
        h("bdi.clip", null, h("strong", null, pack.name)),
        h("span.small.soft.clip", null, `${club.titleOf(pack.game)} · ${sizeOf(pack)}`),
      ),
    ];
    const look = () => attempt(() => preview(club, pack));
    return h(
      "li",
      { key: pack.id },
      hosting ? button(".club-pack", look, words, icon("next")) : h("p.club-pack", null, words),
    );
  };
  const about = packs.length
    ? "A room's host puts one in from its game's lobby, under “Group's packs”."
    : "Your own questions, kept with the group, for any of its evenings.";
  return (
    (hosting || packs.length > 0) &&
    card(
      ".stack.club-packs",
      "The group's packs",
      packs.length > 0 && h("ul.rows", null, packs.map(row)),
      h("p.small.soft", null, about),
      hosting && button("", () => add(club), icon("plus"), "Add a pack"),
    )
  );
}

/** Every entry of a pack's lists, whichever game it is for. @param {Record<string, any>} pack @returns {ShownQuestion[]} */
export function entriesOf(pack) {
  const words = (/** @type {unknown} */ value) =>
    [value]
      .flat()
      .filter((one) => typeof one === "string")
      .join(" · ");
  return Object.values(pack)
    .filter(Array.isArray)
    .flat()
    .map((entry) => {
      const {
        title,
        text,
        answer = "",
        wrong = [],
        ...rest
      } = typeof entry === "object" ? entry : { text: entry };
      const said = Object.entries({ ...(title && { says: text }), ...rest }).map(
        ([name, value]) => [name, words(value)],
      );
      const more = Object.fromEntries(said.filter(([, value]) => value));
      return { line: null, text: title ?? text, answer: `${answer}`, wrong, more };
    });
}

/** @param {Club} club @param {GroupPack} listed */
async function preview(club, { id, name, game }) {
  const route = `/packs/${id}`;
  const [{ pack, source }] = await Promise.all([
    call(club.path + route),
    loadStylesheet("/web/css/questions.css"),
  ]);
  const shared = () => club.group.packs.find((one) => one.id === id)?.shared ?? false;
  const why = "The group loses it for good. Games that were played with it stay as they are.";
  const remove = () =>
    confirm(`Remove ${isolated(name)}?`, why, "Remove it", () => club.change(`${route}/remove`));
  const change = () => attempt(() => write(club, { name, game, shared: shared() }, source));
  openDialog(name, () => [
    toggle("Whoever hosts one of our rooms may play it", shared(), (on) =>
      club.change(route, { shared: on }),
    ),
    h("div.pair", null, source && button("", change, "Change it"), button("", remove, "Remove")),
    h("ol.own-questions", null, entriesOf(pack).map(questionCard)),
  ]);
}

/** @param {Club} club */
function add(club) {
  const games = club.games.filter(({ options }) => "pack" in options);
  const choices = games.map(({ id, title }) => [id, title]);
  let [name, game] = [
    "",
    (games.find(({ id }) => id === club.group.packs[0]?.game) ?? games[0])?.id,
  ];
  function next() {
    const wanted = name.trim();
    if (!wanted) return notify("Give the pack a name first.");
    if (club.group.packs.some((one) => one.game === game && one.name === wanted))
      return notify("That game has a pack of this name. Open it to change it.");
    return attempt(() => write(club, { name: wanted, game, shared: false }));
  }
  openDialog("Add a pack", () =>
    form(
      ".stack",
      next,
      field("The pack's name", name, (typed) => (name = typed)),
      select("For the game", choices, game, (one) => (game = one)),
      h("button.primary.large", null, "Next"),
    ),
  );
}

/** @param {Club} club @param {Saved} saved @param {string} [source] Of a pack that exists. */
async function write(club, saved, source) {
  const installed = club.games.find(({ id }) => id === saved.game);
  if (!installed) return notify("That pack's game is no longer installed.");
  const game = await gameInfo(installed.rules);
  /** @param {Blob} file @param {Record<string, string>} [query] */
  const readPack = (file, query) =>
    call(`/v1/games/${game.id}/packs?${new URLSearchParams(query)}`, file);
  if (!game.reference.script) return fromFile(club, saved, readPack);

  const key = `${club.code}.${saved.game}.${saved.name}`;
  // What was typed and never saved stays. All else is as the group has it.
  if (!kept(key).trouble && kept(key).text !== source) {
    forget(key);
    keep(key, { text: source ?? "" });
  }
  /** @param {unknown} pack */
  async function use(pack) {
    if (!pack) return true;
    const body = { ...saved, pack, source: kept(key).text };
    const answer = await attempt(() => call(`${club.path}/packs`, body));
    club.load();
    return Boolean(answer);
  }
  const wanted = { key, use, title: saved.name, inUse: source !== undefined };
  return openQuestions({ night: key, game, readPack }, wanted);
}

/** For a game whose packs have a form of their own, in its lobby. @param {Club} club @param {Saved} saved @param {Session["readPack"]} readPack */
function fromFile(club, saved, readPack) {
  /** @param {File} file */
  async function load(file) {
    const read = await attempt(() => readPack(file));
    if (!read || !(await club.change("/packs", { ...saved, pack: read.pack }))) return;
    closeDialog();
    if (read.warning) notify(read.warning);
  }
  openDialog(saved.name, () => [
    filePicker("Load a pack's file", load),
    h(
      "p.small.soft",
      null,
      "Or write one in this game's lobby, and save it there under “Group's packs”.",
    ),
  ]);
}
