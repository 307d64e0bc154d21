// Invitations as they arrive from a chat: inside a sentence, or with its full stop attached.

// What may follow a link in a sentence, also as a browser escapes it.
const PUNCTUATION = /([.,;:!?)\]}>'"*]|%(20|22|27|3E|7D|C2%BB|E2%80%(99|9C|9D|A6)|E3%80%82))+$/i;

/** A game's own page may need its last sign. @param {string} address */
export const withoutPunctuation = (address) =>
  /\/[ng]\/|#history=/.test(address) ? address.replace(PUNCTUATION, "") : address;

/**
 * What a pasted link names: a night and its pass or code, a group and its key, or a history.
 * Otherwise, the letters of a code.
 * @param {string} typed
 */
export function readInvitation(typed) {
  const [, night, pass = ""] =
    typed.match(/\/n\/([0-9a-f]{32})[\w/]*(#(?:pass|code)=[\w-]+)?/i) ?? [];
  if (night) return { night: night.toLowerCase(), pass };
  const [, group, key = ""] = typed.match(/\/g\/([a-z]+)[\w/]*(?:#key=([a-z]+))?/i) ?? [];
  if (group) return { group, key };
  const [, history] = typed.match(/#history=([a-z]+)/i) ?? [];
  if (history) return { history };
  return { letters: typed.replace(/[^\p{L}\p{N}]/gu, "") };
}
