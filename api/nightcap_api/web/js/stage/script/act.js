import { castOf } from "../cast.js";

/** A script's view as the show takes it. @param {ScriptView} view @param {ScriptGame} game @param {boolean} tv @returns {Act} */
export function actOf(view, { pitch, reference }, tv) {
  const { sides, scene, places, crowd, sitting_out: sittingOut } = view.table;
  const cast = castOf(view, { crowd });
  return { cast, sides, scene, places, sittingOut, pitch, scoredIn: reference.scored_in, tv };
}
