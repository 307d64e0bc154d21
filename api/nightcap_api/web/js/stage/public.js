// What kit.js offers as `scenes`. docs/authors/screens.md explains each name.

import { STAGE_STYLES } from "./styles.js";

export { exampleOf as example } from "../teaching/example.js";
export { lessonOf as lesson } from "../teaching/lessons.js";
export { castOf as cast, spoken } from "./cast.js";
export { chip, chips } from "./chips.js";
export { coin } from "./coin.js";
export { Draft } from "./draft.js";
export { napkin as drawing } from "./drawings/easel.js";
export { given, isSecret, PhoneForm } from "./phone-form.js";
export { revealed } from "./revealed.js";
export { titled } from "./show/felt.js";
export { playerRow as row } from "./show/players.js";
export { question } from "./show/question.js";
export { result } from "./show/ranking.js";
export { tell } from "./show/tell.js";
export { hideButton, openHide, typedAnswers, withoutHidden } from "./typed-answers.js";

export const styles = STAGE_STYLES.map((name) => `/web/css/${name}.css`);
