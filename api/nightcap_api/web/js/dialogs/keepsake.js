// A lasting code that someone has to keep outside this browser: to scan, copy, mail or save.

import { notify, openDialog } from "../app.js";
import { h } from "../dom.js";
import { download } from "../lib/download.js";
import { readInvitation } from "../lib/invitations.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { icon, lineArt } from "../ui/icons.js";
import { addressPicker, copyLink, publicLink, qrCode } from "../ui/invite.js";
import { button, codeField, filePicker, form } from "../ui/parts.js";

/** `about` goes into the mail and the file, which are read weeks later. @typedef {{title: string, about: string, code: string, path: string, file: string}} Keepsake */

const ENVELOPE = "M3 6h18v12H3zM3 7l9 6.5L21 7";
const MOST_READ = 4096;

export const keepsakeStyles = () => loadStylesheet("/web/css/keepsake.css");

/** @param {string} code */
export const inFours = (code) => code.replace(/(.{4})(?=.)/g, "$1 ");

/** @param {Keepsake} kept */
const letter = ({ title, about, code, path }) =>
  [
    `${title}: ${inFours(code)}`,
    about,
    publicLink(path),
    "If the server has another address by now, type the letters into the code box on its home page.",
  ].join("\n\n");

/** @param {Keepsake} kept */
export function keepsake(kept) {
  const { title, code, path } = kept;
  const mail = `mailto:?subject=${encodeURIComponent(title)}&body=${encodeURIComponent(letter(kept))}`;
  const save = () => download(kept.file, `${letter(kept)}\n`, "text/plain");
  return [
    h(
      "div.keepsake",
      null,
      qrCode(path, `QR code: ${title}`),
      h("p.letters", { translate: "no" }, inFours(code)),
    ),
    h(
      "div.keeping",
      null,
      button("", () => copyLink(path), icon("link"), "Copy link"),
      h("a.button", { href: mail }, lineArt(ENVELOPE), "Mail it"),
      button("", save, icon("download"), "Save a file"),
    ),
    addressPicker(),
  ];
}

/**
 * Asks for one back, in any form in which it can have been kept.
 * @param {{title: string, about: string, what: string, yes: string}} words
 * @param {(link: ReturnType<typeof readInvitation>) => string | undefined} inLink Finds its code.
 * @param {(code: string) => unknown} use
 */
export function askForKeepsake({ title, about, what, yes }, inLink, use) {
  let typed = "";
  function submit() {
    const read = readInvitation(typed);
    const code = inLink(read) || read.letters;
    return code ? use(code) : notify(`Type the letters of your ${what}, or paste its link.`);
  }
  /** @param {File} file */
  async function load(file) {
    const code = inLink(readInvitation(await file.slice(0, MOST_READ).text()));
    return code ? use(code) : notify(`${file.name} holds no ${what}.`);
  }
  openDialog(title, () => [
    h("p.soft", null, about),
    form(
      ".stack",
      submit,
      codeField(`Your ${what}, or its link`, typed, (text) => (typed = text)),
      h("button.primary", null, yes),
    ),
    filePicker("Or load the file that you saved", load),
  ]);
}
