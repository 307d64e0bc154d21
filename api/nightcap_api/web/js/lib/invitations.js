// Invitations as they arrive from a chat: inside a sentence, or with its full stop attached.

// What may follow a link in a sentence, also as a browser escapes it.
const PUNCTUATION = /([.,;:!?)\]}>'"*]|%(20|22|27|3E|7D|C2%BB|E2%80%(99|9C|9D|A6)|E3%80%82))+$/i;

/** Only a night's address is trimmed. @param {string} address */
export const withoutPunctuation = (address) =>
  address.includes("/n/") ? address.replace(PUNCTUATION, "") : address;

/** The night of a pasted link and its seat's pass, or else the letters of a code. @param {string} typed */
export function readInvitation(typed) {
  const [, night, pass = ""] = typed.match(/\/n\/([0-9a-f]{32})[\w/]*(#pass=[\w-]+)?/i) ?? [];
  if (night) return { night: night.toLowerCase(), pass };
  return { letters: typed.replace(/[^\p{L}\p{N}]/gu, "") };
}
