// The buttons that save the recap.

import { attempt } from "../app.js";
import { download } from "../lib/download.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";
import { recaps } from "./loading.js";
import { podiumSteps } from "./pieces.js";
import * as words from "./words.js";

const MOST_GAMES = 12;

let isSaving = false;

/** It waits for every review, and more taps meanwhile would each save a copy. @param {() => Promise<void>} save */
async function once(save) {
  if (isSaving) return;
  isSaving = true;
  await attempt(save);
  isSaving = false;
}

/** What is saved is whole, and lacks what the host has hidden since the page was opened. @param {string} night */
async function newest(night) {
  let recap;
  for await (const newer of recaps(night)) recap = newer;
  return /** @type {Recap} */ (recap);
}

/** As in nightcap-2027-01-04. @param {Recap} recap */
const fileName = ({ began_at }) => `nightcap-${new Date(began_at).toLocaleDateString("sv")}`;

/** @param {string} night */
export function pictureButton(night) {
  const save = async () => {
    const [recap, { showPicture }] = await Promise.all([newest(night), import("../ui/picture.js")]);
    await showPicture(poster(recap), fileName(recap));
  };
  return button("", () => once(save), icon("picture"), "Save a picture");
}

/** @param {string} night */
export function fileButton(night) {
  const save = async () => {
    const [recap, { recapFile }] = await Promise.all([newest(night), import("./file.js")]);
    download(`${fileName(recap)}.html`, recapFile(recap), "text/html");
  };
  return button("", () => once(save), icon("download"), "Save as a file");
}

/** @param {RecapGame} game */
function turnLine(game) {
  const turn = words.turnOf(game);
  return turn && words.captionOf(turn, game.seats);
}

/** @param {Recap} recap @returns {import("../ui/picture.js").Poster} */
function poster(recap) {
  const { games, standings, awards, answers, drawings } = recap;
  const listed = games.slice(-MOST_GAMES);
  const favourites = [...answers.slice(0, 1), ...drawings.slice(0, 1)];
  return {
    heading: `${words.dayOf(recap)} · ${words.extent(recap)}`,
    verdict: words.championLine(recap),
    steps: podiumSteps(recap),
    parts: [
      {
        title: listed.length < games.length ? `The last ${listed.length} games` : "The games",
        rows: listed.map((game) => ({
          player: words.winnersOf(game)[0],
          title: `${game.title}: ${words.result(game)}`,
          text: turnLine(game),
        })),
      },
      {
        title: "Awards",
        rows: awards.map((award) => ({
          sign: words.signOf(award),
          title: `${award.title}: ${words.names(award.who.map((one) => standings[one]))}`,
          text: award.evidence,
        })),
      },
      {
        title: "The table's favourites",
        rows: favourites.map((one) => {
          const { text, strokes, seats } = one.exhibit;
          const [about, credit] = [words.aboutOf(recap, one), words.creditOf(recap, one)];
          return {
            player: games[one.game].seats[seats[0]],
            strokes,
            title: text ? words.quoteOf(one) : about,
            text: text ? `${about} ${credit}` : credit,
          };
        }),
      },
    ],
  };
}
