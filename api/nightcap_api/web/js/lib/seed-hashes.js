// The seeds' hashes that this browser saw while their nights ran, to hold the server to them later.

import { getStored, setStored } from "./storage.js";

const MOST_NIGHTS = 100;

const kept = () =>
  getStored("hashes")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" "));

/** @param {string} night @returns {string | undefined} */
export const seenHash = (night) => kept().find(([id]) => id === night)?.[1];

/** Only the first one counts. @param {View} view */
export function saveHash({ night, seed_hash, phase }) {
  if (phase === "over" || seenHash(night)) return;
  const lines = [...kept(), [night, seed_hash]].map((pair) => pair.join(" "));
  setStored("hashes", lines.slice(-MOST_NIGHTS).join("\n"));
}
