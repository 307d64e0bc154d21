// The ways from the home page into a night.

import { call, nightPath, takeSeat } from "../../api/requests.js";
import { attempt, go, notify } from "../../app.js";
import { suggestedFace } from "../../dialogs/faces.js";
import { groupPath, hostWithKey } from "../../lib/groups.js";
import { readInvitation } from "../../lib/invitations.js";
import { startCommand } from "../../lib/starting.js";
import { getStored, setStored } from "../../lib/storage.js";
import { setTonight } from "../../lib/whereabouts.js";
import { carrying } from "./history.js";

const NAMELESS = "Stranger";
// A code's length says what it is for.
const [GROUP_LETTERS, PASS_LETTERS, HISTORY_LETTERS, KEY_LETTERS] = [8, 10, 16, 20];

let busy = false;

const name = () => getStored("name").trim();

/** @param {() => Promise<string>} action Gives the address to go to. */
async function leaveBy(action) {
  if (busy) return;
  busy = true;
  const path = await attempt(action);
  busy = false;
  if (path) go(path);
}

/** @param {string} night @param {Command} command */
const send = (night, command) => call(`${nightPath(night)}/commands`, { command });

/** @param {{game: string, options?: object}} night */
async function open(night) {
  const id = await takeSeat("/v1/nights", { name: name() || NAMELESS, ...night });
  setStored("face", suggestedFace());
  await send(id, { type: "set_face", seat: 0, face: getStored("face") });
  return id;
}

/** @param {GameInfo} game */
export const hostOnTv = ({ id, listing: { options } }) =>
  leaveBy(async () => `/n/${(await call("/v1/rooms", { game: id, options })).night}/tv`);

/** @param {{game: string, homies: string[], options?: object, seed?: string}} night @param {string} [mode] */
export const playAtOnce = (night, mode) =>
  leaveBy(async () => {
    const id = await open(night);
    // A mode, such as a practice, does its own teaching.
    await send(id, mode ? { type: "start" } : startCommand());
    return `/n/${id}${mode ? `/${mode}` : ""}`;
  });

/** @param {GameInfo} game */
export function openRoom({ id, listing: { options } }) {
  if (name()) return leaveBy(async () => `/n/${await open({ game: id, options })}`);
  document.getElementById("name")?.focus();
  return notify("Type your name first, so that your friends know you.");
}

/** @param {string} typed Any code or key, or a pasted link. @param {"phone" | "tv"} screen */
export function join(typed, screen) {
  const { night: linked, pass = "", letters = "", history, group, key } = readInvitation(typed);
  if (history || letters.length === HISTORY_LETTERS)
    return carrying((it) => it.offerHistory(history ?? letters));
  if (!linked && !letters && !group)
    return notify("Type the six letters that the host's screen shows, or your group's eight.");
  const end = screen === "tv" ? "/tv" : "";
  return leaveBy(async () => {
    if (key || letters.length === KEY_LETTERS)
      return `/g/${(await hostWithKey(key || letters)).code}${end}`;
    if (group || letters.length === GROUP_LETTERS)
      return `/g/${(await call(groupPath(group ?? letters))).code}${end}`;
    if (letters.length === PASS_LETTERS) {
      const { night } = await call("/v1/passes/find", { pass: letters });
      setTonight(night, "phone");
      return `/n/${night}#pass=${letters}`;
    }
    const night =
      linked ?? (await call(`/v1/codes/${encodeURIComponent(letters)}?watch=true`)).night;
    setTonight(night, screen, letters);
    return `/n/${night}${end || pass}`;
  });
}
