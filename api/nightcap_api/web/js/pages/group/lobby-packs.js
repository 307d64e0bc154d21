// In a lobby: putting one of the group's packs in, and saving this game's to the group.

import { call } from "../../api/requests.js";
import { attempt, closeDialog, notify, openDialog } from "../../app.js";
import { keep } from "../../dialogs/questions/kept.js";
import { fieldsOf } from "../../games/plain/schema.js";
import { groupPath } from "../../lib/groups.js";
import { isolated } from "../../lib/letters.js";
import { button } from "../../ui/parts.js";
import { askForName, choice } from "./asking.js";
import { askForGroup, groupOf } from "./of-room.js";
import { sizeOf } from "./packs.js";

/** @param {Session} session */
export function lobbyPacks(session) {
  askForGroup(session);
  openDialog("The group's packs", () => {
    const { packs = [], hosting, code } = groupOf(session) ?? {};
    return [
      packs.map((pack) =>
        choice(isolated(pack.name), `Play its ${sizeOf(pack)}`, () => use(session, pack)),
      ),
      hosting &&
        code &&
        session.view.options.pack &&
        button("", () => save(session, code), "Save this game's pack to the group"),
    ];
  });
}

/** A pack of ten makes a game of those ten. @param {Session} session @param {GroupPack} pack */
async function use({ game, path }, { id, name, questions }) {
  const counter = fieldsOf(game.options_schema).find(
    (one) => one.name === game.reference.question_counter,
  );
  const { minimum = 1, maximum = Infinity, default: usual } = counter?.schema ?? {};
  const fits = questions >= minimum && questions <= maximum;
  const options = counter && { [counter.name]: fits ? questions : usual };
  if (!(await attempt(() => call(`${path}/pack`, { pack: id, options })))) return;
  // The questions that this browser keeps are no longer the ones in use.
  keep(game.id, { count: 0, trouble: "" });
  closeDialog();
  notify(`${isolated(name)} is in this game.`, "status");
}

/** @param {Session} session @param {string} code */
function save(session, code) {
  const words = {
    title: "Save it to the group",
    about:
      "It is then there for later evenings, on any phone. It replaces a pack of the same name.",
    label: "The pack's name",
    value: "",
    yes: "Save it",
  };
  askForName(words, async (name) => {
    const saved = await attempt(() =>
      call(`${groupPath(code)}/packs`, { name, night: session.night }),
    );
    if (saved) notify(`The group has ${isolated(saved.name)} now.`, "status");
    askForGroup(session);
    return saved;
  });
}
