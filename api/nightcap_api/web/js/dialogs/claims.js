// Getting a seat back by its name: the new device asks, and someone at the table allows it.

import { call } from "../api/requests.js";
import { attempt, closeDialog, openDialog } from "../app.js";
import { h } from "../dom.js";
import { play } from "../lib/sound.js";
import { button, iconButton } from "../ui/parts.js";
import { avatar, named, nameTag, seated } from "../ui/players.js";
import { passForm } from "./passes.js";

const ALIKE = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** This device's claim. @type {{night: string, id: string, pass: string, seen?: boolean} | undefined} */
let made;

/** Seats that are, or were, other people's. Those who are missed come first. @param {View} view */
function claimable(view) {
  const missed = (/** @type {number} */ seat) =>
    Number(view.away.includes(seat) || view.vacated.includes(seat));
  return view.seats
    .flatMap(({ homie, heldFor, bot }, seat) => ((homie && !heldFor) || bot ? [] : [seat]))
    .filter((seat) => !view.yours.includes(seat))
    .sort((a, b) => missed(b) - missed(a));
}

/** Joins, unless a seat has that name and this may be its player. @param {Session} session @param {string} name @param {() => unknown} join */
export function joinOrClaim(session, name, join) {
  const { view } = session;
  const seat = claimable(view).find((one) => !ALIKE.compare(seated(view, one).name, name));
  if (seat === undefined) return join();
  const player = seated(view, seat);
  const other = () => {
    closeDialog();
    join();
  };
  openDialog(`Are you ${named(player)}?`, () => [
    h("p", null, `${named(player)} has a seat here already.`),
    button(".primary", () => claim(session, player), "Yes, give me my seat back"),
    button("", other, "No, I'm someone else"),
  ]);
}

/** @param {Session} session */
export function getSeatBack(session) {
  const withPass = passForm(session);
  openDialog("Get your seat back", () => {
    const { view } = session;
    const names = claimable(view).map((seat) => {
      const player = seated(view, seat);
      return button("", () => claim(session, player), avatar(player), nameTag("", player));
    });
    return [
      names.length > 0 && [
        h("h3.label", null, "Who are you?"),
        h("div.pair.claimable", null, names),
      ],
      withPass(),
    ];
  });
}

/** By name, since a lobby's seats move up. @param {Session} session @param {Player} player */
async function claim(session, player) {
  const seat = claimable(session.view).find(
    (one) => seated(session.view, one).name === player.name,
  );
  if (seat === undefined) return closeDialog();
  const given = await attempt(() => call(`${session.path}/claims`, { seat }));
  if (!given) return;
  const mine = { night: session.night, ...given };
  made = mine;
  openDialog(`Asking for ${named(player)}'s seat`, () => {
    const { view } = session;
    const stands = view.claims.some(({ id }) => id === mine.id);
    mine.seen ||= stands;
    if (mine.seen && !stands) {
      return [
        h("p", null, "That was not allowed, or nobody answered."),
        button(".primary", () => claim(session, player), "Ask again"),
      ];
    }
    return h(
      "div.stack.centred",
      null,
      h("p", { role: "status" }, whoAllows(view, seat)),
      h("p.big-code", { translate: "no" }, mine.id),
      h("p.small.soft", null, "They see the same letters."),
    );
  });
}

/** @param {View} view @param {number} seat */
function whoAllows({ host, host_away, seats }, seat) {
  if (host === seat || host_away)
    return "Allow it on your old device. If that is lost, ask again once someone has taken over as host.";
  return `${host === null ? "The host" : named(seats[host])} can let you back in with one tap.`;
}

/** Those that this device can allow. @param {View} view */
const toAnswer = ({ claims, hosting, yours }) =>
  claims.filter(({ seat, allowed }) => !allowed && (hosting || yours.includes(seat)));

/** With each new view. @param {Session} session @param {View} before */
export async function followClaim(session, before) {
  const { view } = session;
  if (toAnswer(view).length > toAnswer(before).length) play("turn");
  const mine = made;
  if (mine?.night !== view.night) return;
  if (!view.claims.some(({ id, allowed }) => allowed && id === mine.id)) return;
  made = undefined;
  if (await session.sit("move-ins", { pass: mine.pass })) closeDialog();
}

/** For the banner. @param {Session} session @returns {Content} */
export function aboutAClaim(session) {
  const { view } = session;
  const [asked] = toAnswer(view);
  if (!asked) return null;
  const answer = (/** @type {boolean} */ allow) => () =>
    attempt(() => call(`${session.path}/claims/${asked.id}`, { allow }));
  const name = named(seated(view, asked.seat));
  // With a key, the next claim's buttons count as new, and a double tap allows only one.
  return [
    h(
      "span",
      null,
      `Is that ${name} on a new device? It shows `,
      h("b", { translate: "no" }, asked.id),
    ),
    h("button", { key: asked.id, onclick: answer(true) }, "Allow"),
    iconButton("close", "Refuse", answer(false), { key: `no ${asked.id}` }),
  ];
}
