/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();

/** Adds a stylesheet to the page, once. @param {string | URL} url */
export function loadStylesheet(url) {
  const href = `${url}`;
  const load = () =>
    new Promise((onload, fail) => {
      const link = document.createElement("link");
      const onerror = () => {
        loaded.delete(href);
        link.remove();
        fail(new Error(`${href} could not be loaded.`));
      };
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  if (!loaded.has(href)) loaded.set(href, load());
  return loaded.get(href);
}
