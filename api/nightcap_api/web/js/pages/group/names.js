// Members' names: in a line, in a sentence, and as buttons for "tap your name".

import { h } from "../../dom.js";
import { getStored } from "../../lib/storage.js";
import { field, listed } from "../../ui/parts.js";
import { avatar, named, nameTag, toldApart } from "../../ui/players.js";

const WITHOUT_SEARCH = 12;
const MOST_NAMED = 2;
const BY_NAME = new Intl.Collator(undefined, { numeric: true });

/** @template {GroupMember} M @param {M} member */
export const asPlayer = (member) => ({ ...member, homie: null });

/** @template {GroupMember} M @param {M[]} members */
export const distinct = (members) => toldApart(members.map(asPlayer));

/** @param {GroupMember} member */
export const faceAndName = (member) => [
  avatar(asPlayer(member)),
  nameTag(".grow", asPlayer(member)),
];

/** @param {GroupMember} member */
export const called = (member) => named(asPlayer(member));

/** @param {GroupMember[]} members */
export function inWords(members) {
  if (members.length <= MOST_NAMED) return listed(members.map(called));
  return `${called(members[0])} and ${members.length - 1} others`;
}

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * Whoever was picked before, or else has this browser's name.
 * @template {GroupMember} M @param {M[]} members @param {string} [id] Empty after "Not you?".
 */
export function findMe(members, id) {
  const own = getStored("name").trim().toLowerCase();
  if (id === "") return undefined;
  return (
    members.find((one) => one.id === id) ?? members.find(({ name }) => name.toLowerCase() === own)
  );
}

/** @param {GroupMember[]} members @param {string} sought @param {GroupMember} [first] */
export const matching = (members, sought, first) =>
  distinct(members)
    .filter(({ name }) => plain(name).includes(plain(sought)))
    .sort(
      (a, b) =>
        Number(b.id === first?.id) - Number(a.id === first?.id) || BY_NAME.compare(a.name, b.name),
    );

/** @param {(member: GroupMember) => unknown} pick @returns {(members: GroupMember[], first?: GroupMember) => Content} */
export function namePicker(pick) {
  let typed = "";
  return (members, first) => {
    const isLong = members.length > WITHOUT_SEARCH;
    const buttons = matching(members, isLong ? typed : "", first).map((member) => {
      const props = { key: member.id, type: "button", class: member.id === first?.id && "primary" };
      return h("button", { ...props, onclick: () => pick(member) }, faceAndName(member));
    });
    return [
      isLong && field("Find a name", typed, (text) => (typed = text), { type: "search" }),
      h(
        "div.name-plates",
        { class: isLong && "long" },
        buttons.length ? buttons : h("p.soft", null, "No member has those letters."),
      ),
    ];
  };
}
