// A group's pages: its honours board for a phone, a laptop or a TV, and each member's own.

import { go } from "../../app.js";
import { inFours, keepsakeStyles } from "../../dialogs/keepsake.js";
import { h } from "../../dom.js";
import { loadStylesheet } from "../../lib/stylesheet.js";
import { icon } from "../../ui/icons.js";
import { publicHost, qrCode } from "../../ui/invite.js";
import {
  button,
  card,
  counted,
  failurePage,
  iconButton,
  link,
  message,
  topBar,
} from "../../ui/parts.js";
import { avatar, nameTag } from "../../ui/players.js";
import { ordinal } from "../../ui/podium.js";
import {
  board,
  champions,
  note,
  rankTable,
  ratingOf,
  ratingsBoard,
  STANDING,
  seasonBoard,
  span,
} from "./board.js";
import { Club, day } from "./club.js";
import { showCode } from "./codes.js";
import { eveningList } from "./evenings.js";
import { groupMenu, recover } from "./hosting.js";
import { inLights, memberPage } from "./member.js";
import { asPlayer, distinct, faceAndName, namePicker } from "./names.js";
import { groupStyles } from "./of-room.js";
import { packList } from "./packs.js";
import { tonightsRoom } from "./tonight.js";

const [ROLL, FEW_ROWS, TV_ROWS] = [8, 7, 10];

/** @param {string[]} parts What follows /g/. @param {string} hash It can hold the recovery key. @returns {Promise<() => Page>} */
export async function groupPage([code, part, member], hash) {
  const sheets = ["group", "group-tv"].map((name) => loadStylesheet(`/web/css/${name}.css`));
  await Promise.all([groupStyles(), keepsakeStyles(), ...sheets]);
  const key = new URLSearchParams(hash.slice(1)).get("key");
  return () => (key ? recovering(code, key) : pageOf(new Club(code), part, member));
}

/** @param {Club} club @param {string} [part] @param {string} [member] @returns {Page} */
function pageOf(club, part, member) {
  document.documentElement.classList.toggle("on-tv", part === "tv");
  const nearby = part === "m" && member ? memberPage(club, member) : honours(club);
  return {
    title: () => (club.group && !club.gone ? `${club.group.name} · Nightcap` : "Nightcap"),
    render() {
      if (club.gone) return failurePage("This group is not here", club.gone);
      if (!club.group) return message("Opening the door…");
      return part === "tv" ? onTv(club) : nearby();
    },
    close() {
      document.documentElement.classList.remove("on-tv");
      club.close();
    },
  };
}

/** The key finds its group, even if the link's code has been replaced since. @param {string} code @param {string} key @returns {Page} */
function recovering(code, key) {
  history.replaceState(null, "", location.pathname);
  recover(key).then((done) => done || go(`/g/${code}`, { replace: true }));
  return { title: () => "Nightcap", render: () => message("Opening the door…") };
}

/** @param {GroupInfo} group */
const crest = ({ name, created_at, members }) =>
  h(
    "div.crest",
    null,
    inLights(name),
    h(
      "p.soft",
      null,
      `Founded ${day(created_at)}`,
      members.length > 0 && ` · ${counted(members.length, "member")}`,
    ),
  );

/** @param {Club} club @returns {() => Content} */
function honours(club) {
  const [season, ratings, evenings] = [seasonBoard(club), ratingsBoard(club), eveningList(club)];
  const picker = namePicker((member) => {
    club.setMe(member);
    go(`${club.address}/m/${member.id}`);
  });
  return () => {
    const { group, me } = club;
    const code = h("span.group-code", { translate: "no" }, inFours(group.code));
    return [
      topBar(
        "",
        h("span"),
        button(".quiet", () => showCode(group), icon("link"), "Code ", code),
        iconButton("menu", "Menu", () => groupMenu(club)),
      ),
      h(
        "main.club.whole-group",
        { key: "club" },
        crest(group),
        h(
          "div.stack",
          null,
          tonightsRoom(club),
          me
            ? you(club, me)
            : group.members.length > 0 && card(".stack", "Tap your name", picker(group.members)),
          season(),
          ratings(),
        ),
        h("div.stack", null, champions(group, ROLL), evenings(), packList(club)),
      ),
    ];
  };
}

/** @param {Club} club @param {RatedMember} me */
function you(club, me) {
  const standing = club.group.season.standings.find(({ id }) => id === me.id);
  const place = standing && `${ordinal(standing.place)} this season, `;
  return h(
    "section.card.spread.club-you",
    { "aria-label": "You" },
    link(
      ".past.grow",
      `${club.address}/m/${me.id}`,
      avatar(asPlayer(me)),
      h(
        "span.grow",
        null,
        nameTag(".gilt", asPlayer(me)),
        h("span.small.soft.clip", null, place, `rated ${ratingOf(me)}`),
      ),
      icon("next"),
    ),
    button(".quiet", () => club.setMe(null), "Not you?"),
  );
}

/** @param {Club} club */
function onTv(club) {
  const { group } = club;
  const { season } = group;
  const rows = distinct(season.standings).slice(0, TV_ROWS);
  const [more, roll] = [season.standings.length - rows.length, champions(group, ROLL)];
  return h(
    "div.night.tv",
    null,
    h(
      "main.club-tv",
      { class: roll && "with-champions" },
      crest(group),
      h(
        "div.stack",
        null,
        h(
          "section.card.centred.grow.scan",
          { "aria-label": "Invitation" },
          qrCode(club.address, "QR code of the group's link"),
          h("p.soft", null, "Scan this, or go to"),
          h("p.address", null, publicHost()),
          h("p.big-code", { translate: "no" }, inFours(group.code)),
        ),
        tonightsRoom(club, true),
      ),
      board(
        rows.length <= FEW_ROWS ? ".season.few" : ".season",
        h("bdi.clip", { translate: "no" }, season.name),
        note(span(season)),
        rows.length > 0 &&
          rankTable(rows, STANDING, (one) => h("span.club-member", null, faceAndName(one))),
        more > 0 && note(`and ${more} more`),
      ),
      roll,
    ),
  );
}
