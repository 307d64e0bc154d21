// The host changes scores by hand.

import { button, dialogs, forms, h, redraw, ui, words } from "/web/js/kit.js";
import { token } from "../art.js";
import { teamName } from "../text.js";

/** @param {RunTable} table @param {number} team */
const bonusBeers = ({ bonuses }, team) =>
  [...(bonuses?.wins ?? []), ...(bonuses?.distance ?? [])].filter((one) => one === team).length;

/** @param {Session} session */
export function openAdjust(session) {
  /** @type {Score} */
  let score = session.view.table.scores[0];
  /** @type {Map<number, Scores>} */
  const changes = new Map();

  async function apply() {
    // What the server refuses stays in the form, to be put right.
    for (const [team, change] of [...changes]) {
      if (!changes.delete(team) || !Object.values(change).some(Boolean)) continue;
      if (await session.send({ type: "adjust", team, ...change })) continue;
      changes.set(team, change);
      return redraw();
    }
    dialogs.close();
  }

  dialogs.open("Adjust the score", () => {
    /** @type {RunView} */
    const view = session.view;
    const rows = view.table.teams.map((team, number) => {
      const [held, change] = [team[score] ?? 0, changes.get(number)?.[score] ?? 0];
      const set = (/** @type {number} */ wanted) => {
        changes.set(number, { ...changes.get(number), [score]: Math.max(wanted, 0) - held });
        redraw();
      };
      const step = (/** @type {number} */ by) => () => set(held + change + by);
      const name = teamName(view, number);
      const bonus = score === "beers" ? bonusBeers(view.table, number) : 0;
      return h(
        "li.seat-row.stepper",
        null,
        token(view, number),
        h(
          "p.grow",
          null,
          h("span.clip", null, name),
          bonus > 0 && h("span.small.soft.clip", null, `${held + change + bonus} with the bonus`),
        ),
        change !== 0 &&
          h("span.small", { class: change > 0 ? "up" : "down" }, words.signed(change)),
        ui.iconButton("minus", `Fewer ${score} for ${name}`, step(-1), { "data-repeats": true }),
        h("input", {
          type: "number",
          inputmode: "numeric",
          min: 0,
          "aria-label": `${words.capital(score)} of ${name}`,
          value: `${held + change}`,
          onfocus: (/** @type {any} */ { target }) => target.select(),
          oninput: (/** @type {any} */ { target }) => set(Math.trunc(target.value) || 0),
        }),
        ui.iconButton("plus", `More ${score} for ${name}`, step(1), { "data-repeats": true }),
      );
    });
    const { scores } = view.table;
    return [
      scores.length > 1 &&
        forms.segments(
          "What to adjust",
          scores.map((one) => [one, words.capital(one)]),
          score,
          (one) => (score = /** @type {Score} */ (one)),
        ),
      h("ol.rows", null, rows),
      view.options.bonus_beers &&
        view.table.closing &&
        h("p.small.soft", null, "Bonus beers come on top, and follow the wins that you set here."),
      button(".primary.large.pinned", apply, "Apply"),
    ];
  });
}
