// What a group's host can do about a member: rename, merge and erase.

import { closeDialog, go, notify, openDialog } from "../../app.js";
import { h } from "../../dom.js";
import { button, confirm, counted, toggle } from "../../ui/parts.js";
import { askForName, askTwice, choice } from "./asking.js";
import { called, namePicker } from "./names.js";

/** @typedef {import("./club.js").Club} Club */

/** @param {Club} club @param {string} id */
export function editMember(club, id) {
  const { members } = club.group;
  const member = members.find((one) => one.id === id);
  if (!member) return;
  openDialog(called(member), () => [
    choice("Rename", "The same history, under another name.", () => rename(club, member)),
    members.length > 1 &&
      choice("Merge", "For one person who has played under two names.", () => merge(club, member)),
    choice("Erase", "Takes their name out of the group and its games, for good.", () =>
      erase(club, member),
    ),
  ]);
}

/** @param {Club} club @param {GroupMember} member */
function rename(club, member) {
  let keeps = true;
  const words = {
    title: `Rename ${called(member)}`,
    about: "The group's page gets the new name. Replays keep the one that they were played under.",
    label: "The new name",
    value: member.name,
    yes: "Rename",
    more: () =>
      toggle("Whoever sits down under the old name is still them", keeps, (on) => (keeps = on)),
  };
  askForName(words, (name) => club.change(`/members/${member.id}`, { name, keep_old_name: keeps }));
}

/** @param {Club} club @param {RatedMember} member */
function merge(club, member) {
  const picker = namePicker((into) => {
    const [goes, stays] = [called(member), called(into)];
    const act = async () => {
      if (!(await club.post(`/members/${member.id}/merge`, { into: into.id }))) return;
      if (club.me?.id === member.id) club.setMe(into);
      go(`${club.address}/m/${into.id}`, { replace: true });
      notify(`${goes} is now ${stays}.`, "status");
    };
    const why = `${stays} gets the ${counted(member.games, "game")} of ${goes}, and the tables and ratings are worked out again. Whoever sits down as ${goes} counts as ${stays}. It can't be undone.`;
    confirm(`Merge ${goes} into ${stays}?`, why, "Merge them", act);
  });
  openDialog(`Who else is ${called(member)}?`, () => [
    h("p", null, "Tap the name that is to stay."),
    picker(club.group.members.filter(({ id }) => id !== member.id)),
  ]);
}

/** @param {Club} club @param {RatedMember} member */
function erase(club, member) {
  const name = called(member);
  const words = {
    title: `Erase ${name}?`,
    effects: [
      `${name} leaves the tables, the ratings and the head-to-heads.`,
      "Their name goes from this group's replays, reviews and recaps, and from the database.",
      "Their answers and drawings stay, without their name. So do the others' points.",
      "Files that people have saved, and backups that the server did not make, are not touched.",
    ],
    again: `Erase ${name}, who has played ${counted(member.games, "game")} here? Nobody can bring their record back.`,
    yes: "Erase for good",
  };
  askTwice(words, async () => {
    /** @type {{notes: string[]} | undefined} */
    const erased = await club.post(`/members/${member.id}/erase`, { name: member.name });
    if (!erased) return;
    go(club.address, { replace: true });
    const notes = erased.notes.map((one) => h("li", null, one));
    if (notes.length === 0) notify("The member has been erased.", "status");
    else
      openDialog("Their name is gone", () => [
        h("ul.what-goes", null, notes),
        button(".primary.large", closeDialog, "OK"),
      ]);
  });
}
