// A script's podium.

import { facesOf, nameOf, players } from "../show/players.js";
import { tieBreak, verdictOf } from "../show/ranking.js";
import { isScored, scoreText, standingsOf } from "../show/scores.js";

const SHORT_SCORE = 9;

/** @param {Act} act @returns {Ending} */
export function ending(act) {
  const { cast, places, tv } = act;
  const all = places?.length ? standingsOf(act) : [];
  const steps = all.map((one) => {
    const { place, seats, score, out } = one;
    const team = seats.length > 1 && { face: facesOf(cast, seats), name: nameOf(cast, one) };
    const fits = (isScored(act) || /^\d/.test(score)) && score.length <= SHORT_SCORE;
    const survived = all[1]?.out && place === 1;
    const said = survived ? "Winner" : out ? "Out" : fits ? scoreText(score) : "";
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
