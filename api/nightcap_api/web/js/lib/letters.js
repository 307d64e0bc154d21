// What a reader takes for one letter: a flag, or a sign with its accents, skin tone and joined parts.
const PART = String.raw`[^][\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]*`;
const LETTER = new RegExp(String.raw`\p{Regional_Indicator}{2}|${PART}(?:\u200d${PART})*`, "gu");

/** @param {string} text @returns {string[]} */
export const letters = (text) => text.match(LETTER) ?? [];

/** Text that may run from right to left, made safe to put into a sentence. @param {string} text */
export const isolated = (text) => `\u2068${text}\u2069`;
