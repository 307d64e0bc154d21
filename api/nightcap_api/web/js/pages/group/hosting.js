// A group's menu, with its host's powers and the way to get those back.

import { call, Refused } from "../../api/requests.js";
import { attempt, closeDialog, go, openDialog } from "../../app.js";
import { askForKeepsake } from "../../dialogs/keepsake.js";
import { h } from "../../dom.js";
import { forgetGroup, hostWithKey, knownGroup, rememberGroup } from "../../lib/groups.js";
import { isolated } from "../../lib/letters.js";
import { button, confirm, toggle } from "../../ui/parts.js";
import { askForName, askTwice, choice } from "./asking.js";
import { showKey } from "./codes.js";
import { editMember } from "./members.js";
import { inWords, namePicker } from "./names.js";

/** @typedef {import("./club.js").Club} Club */

/** @param {Club} club */
export function groupMenu(club) {
  const forget = () => {
    forgetGroup(club.code);
    go("/");
  };
  openDialog("Menu", () => [
    choice("TV view", "The board for a big screen.", () => go(`${club.address}/tv`)),
    club.group.hosting
      ? powers(club)
      : [
          choice("I am the host", "Get the group back with its recovery key.", askForKey),
          choice("Forget this group", "Takes it off this browser's home page.", forget),
        ],
  ]);
}

/** @param {Club} club */
function powers(club) {
  const { members, hosts_only } = club.group;
  const picker = namePicker(({ id }) => editMember(club, id));
  const pickMember = () => openDialog("Which member?", () => picker(club.group.members));
  return [
    h("h3.label", null, "For the host"),
    choice("Recovery key", "Gets the group back on a new phone.", () =>
      attempt(() => recoveryKey(club)),
    ),
    members.length > 0 && choice("Members", "Rename, merge or erase someone.", pickMember),
    choice("Start a new season", "Crowns the leader, and clears the table.", () => newSeason(club)),
    toggle("Only a host can start an evening", hosts_only, (on) =>
      club.change("", { hosts_only: on }),
    ),
    h(
      "div.pair",
      null,
      button("", () => rename(club), "Rename the group"),
      button("", () => newCode(club), "Change its code"),
      button(".quiet", () => remove(club), "Delete the group"),
    ),
  ];
}

/** Resolves to whether the key was right. @param {string} key */
export async function recover(key) {
  const group = await attempt(() => hostWithKey(key));
  if (group) go(`/g/${group.code}`, { replace: true });
  return Boolean(group);
}

function askForKey() {
  const words = {
    title: "Get the group back",
    about:
      "The key was shown when the group was made. A device that still hosts it has one in this menu.",
    what: "recovery key",
    yes: "Host the group here",
  };
  askForKeepsake(words, ({ key }) => key, recover);
}

/** The server has only its hash, and another host may have replaced the one that is here. @param {Club} club */
async function recoveryKey(club) {
  const key = knownGroup(club.code)?.key;
  if (!key) return newKey(club);
  try {
    await call("/v1/group-keys", { key });
  } catch (error) {
    if (error instanceof Refused && error.code === "no_such_key") return newKey(club);
    throw error;
  }
  return showKey(
    club.group,
    key,
    button(".quiet", () => newKey(club), "Make a new key"),
  );
}

/** @param {Club} club */
function newKey(club) {
  let alone = false;
  async function make() {
    const made = await club.post("/key", { keep_hosts: !alone });
    if (!made) return;
    rememberGroup(made, { key: made.key });
    showKey(made, made.key);
  }
  openDialog("Make a new key?", () => [
    h("p", null, "Any key that you have kept stops working, so keep the new one in its place."),
    toggle("Other devices stop being hosts", alone, (on) => (alone = on)),
    h("div.pair", null, button("", closeDialog, "Cancel"), button(".primary", make, "Make it")),
  ]);
}

/** @param {Club} club */
function newSeason(club) {
  const { name, number, champions, games } = club.group.season;
  const crowned = champions.length ? `, with ${inWords(champions)} on the board of champions` : "";
  const words = {
    title: "Start a new season",
    about: `${isolated(name)} ends now${crowned}. The table starts from nothing, and the ratings go on.`,
    label: "The new season's name",
    value: `Season ${number + 1}`,
    yes: "Start it",
  };
  const unplayed = {
    title: "Name the season",
    about: "This one has had no game yet, so it only gets a name.",
    label: "The season's name",
    value: name,
    yes: "Name it",
  };
  askForName(games ? words : unplayed, (typed) => club.change("/seasons", { name: typed }));
}

/** @param {Club} club */
function rename(club) {
  const words = {
    title: "Rename the group",
    about: "Its code and its links stay the same.",
    label: "The group's name",
    value: club.group.name,
    yes: "Rename",
  };
  askForName(words, (name) => club.change("", { name }));
}

/** @param {Club} club */
function newCode(club) {
  const why =
    "The old code and its links stop working, so every member needs the new one. The recovery key stays.";
  confirm("Change the group's code?", why, "Change it", async () => {
    const [before, group] = [knownGroup(club.code), await club.post("/code")];
    if (!group) return;
    forgetGroup(club.code);
    rememberGroup(group, before);
    go(`/g/${group.code}`, { replace: true });
  });
}

/** @param {Club} club */
function remove(club) {
  const { name } = club.group;
  const words = {
    title: "Delete the group?",
    effects: [
      "Its members, seasons, ratings and packs go, and its code stops working.",
      "Its games stay on the server with their players' names, for whoever has a link. To take a name out of those, erase that member first.",
    ],
    again: `Delete ${isolated(name)}? Nobody can bring it back.`,
    yes: "Delete for good",
  };
  askTwice(words, async () => {
    if (!(await club.post("/delete", { name }))) return;
    forgetGroup(club.code);
    go("/", { replace: true });
  });
}
