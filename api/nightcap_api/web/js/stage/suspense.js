// A reveal in time: one player after another, and then the points.

const BEAT_MS = 300;
// All the points want reading, but one player's move is taken in at once.
const VERDICT_MS = { lone: 700, least: 1400, move: 150 };

/** @param {Picture} picture */
const newMoves = ({ moves = [], settled = 0 }) => moves.slice(settled);

/** It lingers on the points, unless only one player has moved. @param {Picture} picture */
function beats(picture) {
  const moves = newMoves(picture);
  const { lone, least, move } = VERDICT_MS;
  const isLone = moves.length === 1 && !moves[0].mark;
  return moves.length + (isLone ? lone : least + move * moves.length) / BEAT_MS;
}

/** @param {Move[]} moves @returns {Sound[]} */
function verdictSound(moves) {
  if (moves.some(({ gain = 0, mark }) => gain > 0 || mark === "good")) return ["coins"];
  return moves.some(({ gain = 0, mark }) => gain < 0 || mark) ? ["spilled"] : [];
}

/** @param {Move[]} moves @returns {Sound[]} */
const ticks = (moves) => moves.map(() => "tick");

/** One sound on each beat. @param {Sound[]} sounds @param {number} length */
const inTime = (sounds, length) => sounds.map((sound, at) => ({ at: at / length, sound }));

/** How long a reveal takes, and how it sounds: its `count` moves, and then the points. @param {Picture} picture */
export function revealParts(picture) {
  const moves = newMoves(picture);
  const count = moves.length;
  return {
    count,
    moves: { wait: BEAT_MS * count, sound: inTime(ticks(moves), count) },
    verdict: { wait: BEAT_MS * (beats(picture) - count), sound: verdictSound(moves) },
  };
}

/** Sets the pace of a picture's animations, on an element around it. @param {HTMLElement} stage @param {Picture} picture @param {number} beatMs */
export function setPace(stage, picture, beatMs) {
  stage.style.cssText = `--beat: ${beatMs}ms; --moves: ${newMoves(picture).length}`;
}
