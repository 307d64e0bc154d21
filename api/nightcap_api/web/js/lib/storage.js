// What this browser remembers. Where storage is switched off, it lasts as long as the page.

/** @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} key */
export function getStored(key) {
  try {
    return localStorage.getItem(`nightcap.${key}`) ?? fallback.get(key) ?? "";
  } catch {
    return fallback.get(key) ?? "";
  }
}

/** @param {string} key @param {string} value */
export function setStored(key, value) {
  try {
    localStorage.setItem(`nightcap.${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}
