// What this browser keeps of a host's own questions.

import { getStored, setStored } from "../../lib/storage.js";

/** @param {string} key @returns {KeptQuestions} */
export function kept(key) {
  const none = { text: "", columns: [], start: 0, count: 0, trouble: "", night: "" };
  try {
    return { ...none, ...JSON.parse(getStored(`questions.${key}`)) };
  } catch {
    return none;
  }
}

/** @param {string} key @param {Partial<KeptQuestions>} changes */
export const keep = (key, changes) =>
  setStored(`questions.${key}`, JSON.stringify({ ...kept(key), ...changes }));

/** @param {string} key */
export const forget = (key) => setStored(`questions.${key}`, "");

/** What this night lacks of them, if anything. @param {Session} session @param {string} key */
export function trouble(session, key) {
  const { night, trouble } = kept(key);
  return night === session.night ? trouble : "";
}
