// A script's game in play, on a phone, a shared device or a TV.

import { now } from "../../api/requests.js";
import { notify } from "../../app.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { awaitedNames, button } from "../../ui/parts.js";
import { named } from "../../ui/players.js";
import { tableTiles } from "../baize.js";
import { castOf, spoken } from "../cast.js";
import { Draft } from "../draft.js";
import { beside } from "../drawings/easel.js";
import { hideDrawingButton } from "../drawings/hiding.js";
import { ownTiles } from "../hand.js";
import { isSecret, PhoneForm } from "../phone-form.js";
import { baize, LAYOUT, titled } from "../show/felt.js";
import { players } from "../show/players.js";
import { newsList, question, settled } from "../show/question.js";
import { openHide, possibleAnswers } from "../typed-answers.js";
import { actOf } from "./act.js";
import { AutoPass } from "./auto-pass.js";
import { earlier, howItEnded } from "./earlier.js";
import { ending } from "./ending.js";
import { lyingOn } from "./news.js";
import { Telling } from "./telling.js";

const NEWS_LINES = { beside: 2, alone: 4, tv: 2 };

/** @param {Session} session @param {Beats} beats @returns {PlayScreen} */
export function play(session, beats) {
  /** @type {ScriptGame} */
  const game = session.game;
  const tv = session.screen === "tv";
  const draft = new Draft(session);
  const autoPass = new AutoPass(session);
  const form = new PhoneForm(draft);
  const cast = () => castOf(session.view, { crowd: session.view.table.crowd });
  /** The cast is the newest view's, in which a drawing may be hidden. @param {ScriptTable} table */
  const act = (table) => ({ ...actOf({ ...session.view, table }, game, tv), cast: cast() });
  const telling = new Telling(session, beats, act, whileTelling);
  const { recent } = telling;
  /** A pick that this device has been asked for and has not sent. @type {Prompt | undefined} */
  let owed;

  /** @param {Prompt | undefined} prompt @param {Content[]} content */
  const panel = (prompt, ...content) =>
    h(
      "div.controller",
      { key: prompt?.key ?? "waiting", "aria-busy": prompt && session.isSending(prompt) },
      content,
    );

  /** @param {ScriptTable} table @param {number} [told] The step that is being told. */
  function hide({ typed, scene }, told) {
    const texts = typed && session.view.hosting && scene.asked.length ? possibleAnswers(scene) : [];
    const open = () => openHide(session, [scene], texts);
    const buttons = [
      hideDrawingButton(session, cast(), scene, told),
      texts.length > 0 && button(".quiet.slim", open, "Hide an answer"),
    ].filter(Boolean);
    return buttons.length > 0 && h("div.picks", null, buttons);
  }

  /** @param {ScriptTable} table */
  function whileTelling(table) {
    if (tv) return null;
    const [part] = session.view.yours.length === 1 ? table.scene.yours : [];
    const skip = { key: "skip", type: "button", onclick: () => beats.finish(), "data-focus": true };
    return panel(
      undefined,
      part && ownTiles(cast(), part),
      hide(session.view.table, table.step),
      h("button.strip", skip, "Skip ahead", icon("last")),
    );
  }

  /** @param {Prompt} prompt @returns {Answer} */
  const answerTo = (prompt) => (command) => () => {
    owed = undefined;
    return session.send(command, prompt.key);
  };

  /** @param {ScriptView} view @param {Prompt} prompt @returns {Slots} */
  function asking(view, prompt) {
    const { scene, sides } = view.table;
    const ask = scene.yours.find(({ seat }) => seat === prompt.seat)?.ask;
    const isHeadline = ask && spoken(view, ask.question) === spoken(view, scene.headline);
    const ballot = scene.picture?.kind === "ballot";
    // A question for all has nothing else to show, so it takes the stage, with its answers.
    const alone = ask?.sketch || (isHeadline && !scene.race && (ballot || !scene.picture));
    const bare = alone || ballot ? { ...scene, picture: null, reveals: [] } : scene;
    const { controls, picture } = form.ask(cast(), bare, prompt, answerTo(prompt), sides);
    if (alone) {
      // A pad has the whole screen, and shrinks to fit it, so that the page cannot scroll.
      const more = !ask?.sketch;
      const answers = panel(prompt, controls, more && hide(view.table));
      const content = baize(
        !more,
        tableTiles(cast(), scene),
        beside(cast(), scene.drawing, answers, { fresh: !scene.picture }),
        more && [newsList(cast(), recent.news(view.table, 0)), earlier(session)],
      );
      return {
        stage: h("div.contest.asking", { key: "asking" }, content),
        layout: `${LAYOUT} all-asked`,
        ...(!more && { standings: null, layout: `${LAYOUT} with-pad` }),
      };
    }
    return {
      ...(picture && { stage: stageOf(view, picture) }),
      controls: [controls].flat(2).some(Boolean) && panel(prompt, controls, hide(view.table)),
    };
  }

  /** Everyone at a shared device has a button, so that nobody waits for it to be passed. @param {ScriptView} view */
  function sharedRace({ prompts, seats, table: { scene } }) {
    const asks = prompts.map(({ seat }) => scene.yours.find((one) => one.seat === seat)?.ask);
    const pick = (/** @type {Prompt} */ prompt, /** @type {number} */ option) =>
      answerTo(prompt)({ type: "pick", option });
    const buttons = prompts.flatMap((prompt, at) =>
      (asks[at]?.options.slice(0, -1) ?? []).map((line, option) => {
        const label = `${named(seats[prompt.seat])}: ${spoken({ seats }, line)}`;
        const isBarred = asks[at]?.barred.includes(option);
        return (
          !isBarred &&
          button(".primary.large", pick(prompt, option), cast().token(prompt.seat), label)
        );
      }),
    );
    const passAll = () =>
      prompts.map((prompt, at) => pick(prompt, (asks[at]?.options.length ?? 1) - 1)());
    return panel(
      prompts[0],
      h("div.buzzers", null, buttons),
      button(".quiet", passAll, "We all pass"),
    );
  }

  /** @param {ScriptView} view @param {Content} [touched] */
  function stageOf(view, touched) {
    // A script may draw its own table, and leave the rest to these screens.
    const own = game.screens.table?.(view, game);
    const { scene } = view.table;
    if (own) {
      const untold = settled(cast(), recent.untold(scene));
      const unread = newsList(cast(), recent.news(view.table, 0));
      return [own, touched, untold, unread, earlier(session)];
    }
    const untold = recent.untold(scene);
    const news = newsFor(view.table, Boolean(touched || untold.length || lyingOn(scene)));
    return question(act(view.table), { touched, news, untold, below: earlier(session) }).stage;
  }

  /** @param {ScriptTable} table @param {boolean} pictured */
  function newsFor(table, pictured) {
    const { headline, asked, race, own_scene } = table.scene;
    if (tv && own_scene && !race) return undefined;
    // Under a new question for all, news that has been read would only distract.
    const quiet = headline.length > 0 && (tv || asked.length > 1) && !race && table.step > 0;
    const room = tv ? NEWS_LINES.tv : pictured ? NEWS_LINES.beside : NEWS_LINES.alone;
    return recent.news(table, quiet ? 0 : room);
  }

  /** @param {ScriptView} view */
  function waiting(view) {
    const { scene } = view.table;
    const isOut = view.yours.length === 1 && scene.out.includes(view.yours[0]);
    const status = view.paused ? "Paused" : `Waiting for ${awaitedNames(view)}`;
    const said = form.wait(cast(), scene, `${isOut ? "You are out. " : ""}${status}`);
    return panel(undefined, said, hide(view.table));
  }

  /** Whoever was too slow must not wonder what became of their question. @param {ScriptView} view */
  function noteTimeOut({ prompts, table }) {
    const missed = owed && !prompts.some(({ key }) => key === owed?.key);
    if (missed && now() >= (owed?.deadline ?? Infinity)) notify("Time ran out.", "status");
    const prompt = session.prompt;
    const sent = prompt && session.isSending(prompt);
    owed = prompt?.kind === "pick" && !table.scene.race && !sent ? prompt : undefined;
  }

  /** @param {ScriptView} view @returns {Slots} */
  function render(view) {
    const { table } = view;
    const { scene } = table;
    telling.follow(view);
    draft.check();
    autoPass.check();
    noteTimeOut(view);
    if (view.phase === "over") {
      const side = !tv && howItEnded(session, cast());
      return { ending: { ...ending(act(table)), side }, timer: null };
    }
    const prompt = view.paused ? undefined : session.prompt;
    /** @type {Slots} */
    const slots = {
      title: titled(game.title, scene.round),
      timer: table.seconds,
      layout: LAYOUT,
      key: table.step,
      stage: stageOf(view),
      standings: players(act(table)),
    };
    if (!prompt) return { ...slots, controls: !tv && waiting(view) };
    const shared = view.yours.length > 1;
    if (shared && scene.race && !view.prompts.some(({ seat }) => isSecret(scene, seat)))
      return { ...slots, controls: sharedRace(view) };
    const show = () => asking(view, prompt);
    return isSecret(scene, prompt.seat)
      ? { ...slots, secret: { seat: prompt.seat, show } }
      : { ...slots, ...show() };
  }

  return { render, keepsSecrets: true, close: () => autoPass.cancel() };
}
