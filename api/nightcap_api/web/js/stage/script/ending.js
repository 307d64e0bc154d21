// A script's podium.

import { facesOf, nameOf, players } from "../show/players.js";
import { tieBreak, verdictOf } from "../show/ranking.js";
import { isScored, scoreText, standingsOf } from "../show/scores.js";

const SHORT_SCORE = 6;

/** @param {Act} act @returns {Ending} */
export function ending(act) {
  const { cast, places, tv } = act;
  const all = places?.length ? standingsOf(act) : [];
  const steps = all.map((one) => {
    const { place, seats, score, out } = one;
    const team = seats.length > 1 && { face: facesOf(cast, seats), name: nameOf(cast, one) };
    // Without scores, a mark such as "5 caught" has the number.
    const [number = ""] = isScored(act) ? [scoreText(score)] : (/^\d+/.exec(score) ?? []);
    const survived = all[1]?.out && place === 1;
    const said = survived ? "Winner" : out ? "Out" : number.length <= SHORT_SCORE ? number : "";
    return { place, seats, score: said, ...team };
  });
  return {
    steps,
    verdict: all.length ? verdictOf(act) : undefined,
    stage: tieBreak(act),
    // A TV has all the places under its podium.
    spare: !(tv && steps.length) && players(act),
    layout: "script-closing",
  };
}
