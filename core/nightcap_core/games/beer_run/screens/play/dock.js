// What this device is asked for now, and the controls that answer it. The dock's last strip is kept
// for taps that only move the screen on, so a late one never lands on an answer.

import { h, scenes } from "/web/js/kit.js";
import { isParty } from "../art.js";
import { controller } from "../board/controller.js";
import { Placings } from "../minigames/placings.js";
import { formChoice, secondThoughts, teamReport } from "../minigames/reports.js";
import { amount, awaited, cast, teamName, teamOf } from "../text.js";
import { partyDesk } from "./party-desk.js";
import { nextGameNote } from "./presence.js";

export class Dock {
  #phone;
  #report = teamReport();
  /** @type {Placings | undefined} */
  #placings;

  /** @param {Session} session @param {import("../minigames/reading.js").Reading} reading */
  constructor(session, reading) {
    this.session = session;
    this.reading = reading;
    this.draft = new scenes.Draft(session);
    this.#phone = new scenes.PhoneForm(this.draft);
    this.board = controller(session.game.reference);
  }

  get #prompt() {
    return this.session.view.paused ? undefined : this.session.prompt;
  }

  /** The seat that is asked, if the others at a shared device must look away. */
  get secretSeat() {
    const [prompt, scene] = [this.#prompt, this.session.view.table.minigame?.scene];
    return prompt && scene && scenes.isSecret(scene, prompt.seat) ? prompt.seat : undefined;
  }

  /** Whether a shared device must be covered first. */
  get needsTheScreen() {
    return this.secretSeat !== undefined && this.session.view.yours.length > 1;
  }

  /** `stage` and `picture` take the place of the table's own. @param {Content} extra @returns {{dock: Content, stage?: Content, picture?: Content}} */
  render(extra) {
    const { session } = this;
    /** @type {RunView} */
    const view = session.view;
    const { minigame } = view.table;
    const prompt = this.#prompt;
    /** @type {Answer} */
    const answer = (command) => () => {
      if (command.type === "play") this.reading.finish();
      return session.send(command, prompt?.key);
    };
    const panel = (/** @type {Content[]} */ ...content) =>
      h(
        "div.controller",
        { key: prompt?.key ?? "waiting", "aria-busy": prompt && session.isSending(prompt) },
        content,
        ownScore(view, prompt),
      );
    if (prompt?.kind === "report" && minigame && isParty(view)) {
      const id = `${view.night}/${prompt.key}`;
      if (this.#placings?.id !== id) this.#placings = new Placings(id, minigame.overturned);
      return {
        stage: this.#placings.names(view, minigame),
        dock: panel(this.#placings.controls(view, minigame, answer)),
      };
    }
    const asked =
      prompt && minigame?.scene
        ? this.#phone.ask(cast(view), minigame.scene, prompt, answer, minigame.players)
        : null;
    const controls = asked ? asked.controls : this.#controls(view, prompt, answer);
    return { dock: panel(controls, this.desk(view), extra), picture: asked?.picture };
  }

  /** @param {RunView} view @param {Prompt | undefined} prompt @param {Answer} answer */
  #controls(view, prompt, answer) {
    const { minigame } = view.table;
    const waiting = h("div.waiting", { role: "status" }, h("p.soft", null, awaited(view)));
    if (!minigame) return prompt ? this.board(view, prompt, answer) : waiting;
    const { scene, step } = minigame;
    const latecomer = !prompt && !view.paused && nextGameNote(view);
    if (latecomer) return latecomer;
    if (scene) return this.#phone.wait(cast(view), scene, awaited(view));
    if (step === "intro") {
      return [
        secondThoughts(this.session, minigame, prompt),
        prompt ? formChoice(prompt, answer) : waiting,
      ];
    }
    return prompt ? this.#report(view, minigame, prompt, answer) : waiting;
  }

  /** What a party's host needs at hand. @param {RunView} view */
  desk(view) {
    return partyDesk(this.session, view);
  }
}

/** @param {RunView} view @param {Prompt | undefined} prompt */
function ownScore(view, prompt) {
  const seat = prompt?.seat ?? view.yours[0];
  if (seat === undefined) return null;
  const team = teamOf(view, seat);
  const scores = view.table.scores.map((score) =>
    amount(view.table.teams[team][score] ?? 0, score),
  );
  return h("p.strip.small.soft", null, [teamName(view, team), ...scores].join(" · "));
}
