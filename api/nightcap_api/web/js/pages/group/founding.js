// The host makes tonight's room a named group, or brings it into one that exists.

import { call } from "../../api/requests.js";
import { attempt, closeDialog, notify, openDialog } from "../../app.js";
import { keepsakeStyles } from "../../dialogs/keepsake.js";
import { h } from "../../dom.js";
import { groupPath, knownGroups, rememberGroup } from "../../lib/groups.js";
import { readInvitation } from "../../lib/invitations.js";
import { isolated } from "../../lib/letters.js";
import { button, codeField, field, form } from "../../ui/parts.js";
import { showCode, showKey } from "./codes.js";
import { askForGroup, groupStyles } from "./of-room.js";

const MOST_OFFERED = 3;

/** @param {Session} session */
export async function found(session) {
  await Promise.all([keepsakeStyles(), groupStyles()]);
  const { night } = session;
  let [name, code, busy] = ["", "", false];

  /** @param {() => Promise<unknown>} act */
  async function once(act) {
    if (busy) return;
    busy = true;
    await attempt(act);
    busy = false;
    askForGroup(session);
  }

  const make = () =>
    once(async () => {
      if (!name.trim()) return notify("Give the group a name first.");
      const made = await call("/v1/groups", { night, name });
      rememberGroup(made, { key: made.key });
      const next = () => showKey(made, made.key);
      return showCode(made, button(".primary.large", next, "Next: your recovery key"));
    });

  /** @param {string} typed */
  const attach = (typed) =>
    once(async () => {
      const { group, letters } = readInvitation(typed);
      if (!group && !letters) return notify("Type the group's eight letters first.");
      const joined = await call(`${groupPath(`${group ?? letters}`)}/evenings`, { night });
      closeDialog();
      return notify(`Tonight counts for ${isolated(joined.name)}.`, "status");
    });

  const focus = (/** @type {HTMLElement} */ input) => input.focus();
  openDialog("Make this a group", () => [
    h(
      "p",
      null,
      "A group has a code that lasts, a season's table, ratings and packs of its own. ",
      "Tonight's games count, and everyone is known by their name.",
    ),
    form(
      ".stack",
      make,
      field("The group's name", name, (typed) => (name = typed), {
        placeholder: "The Thursday Club",
        created: focus,
      }),
      h("button.primary.large", null, "Make the group"),
    ),
    h("h3.label", null, "Or count tonight for your group"),
    knownGroups()
      .slice(0, MOST_OFFERED)
      .map((one) => button("", () => attach(one.code), h("bdi.clip", null, one.name))),
    form(
      ".inline",
      () => attach(code),
      codeField("Its code", code, (typed) => (code = typed)),
      h("button", null, "Add"),
    ),
  ]);
}
