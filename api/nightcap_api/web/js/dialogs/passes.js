// Moving a seat to another browser.

import { call } from "../api/requests.js";
import { attempt, closeDialog, openDialog } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { addressPicker, copyLink, qrCode, unreachableWarning } from "../ui/invite.js";
import { button, field, form } from "../ui/parts.js";
import { named } from "../ui/players.js";

/** @param {Session} session @param {number} seat @param {Player} player */
export async function givePass(session, seat, player) {
  const ticket = session.view.tickets[seat];
  const given = await attempt(() => call(`${session.path}/passes`, { seat }));
  if (!given) return;
  const path = `/n/${session.night}#pass=${given.pass}`;
  openDialog(`A pass for ${named(player)}`, () => {
    // Once it is spent, it only covers the game.
    if (!session.view.tickets.includes(ticket)) queueMicrotask(closeDialog);
    return h(
      "div.stack.centred",
      null,
      h(
        "p.soft",
        null,
        "Scan this on the new device, or type the letters there in place of the room's code. It works once, within 15 minutes.",
      ),
      qrCode(path, "QR code of the pass"),
      h("p.big-code.pass", { translate: "no" }, `${given.pass.slice(0, 5)} ${given.pass.slice(5)}`),
      button("", () => copyLink(path), icon("link"), "Copy it as a link"),
      addressPicker(),
      unreachableWarning(),
    );
  });
}

/** @param {Session} session @returns {() => Content} */
export function passForm(session) {
  let pass = "";
  const use = async () => (await session.sit("move-ins", { pass })) && closeDialog();
  return () =>
    form(
      ".stack",
      use,
      field("Or type a pass's ten letters", pass, (typed) => (pass = typed), {
        class: "code",
        autocapitalize: "characters",
      }),
      h("button", null, "Take my seat"),
    );
}
