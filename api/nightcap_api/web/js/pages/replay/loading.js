import { redraw } from "../../app.js";
import { h } from "../../dom.js";
import { failurePage, link, message } from "../../ui/parts.js";

/**
 * Shows a page of a finished night once it has loaded, or why it did not.
 * @param {"replay" | "review"} what
 * @param {string | undefined} night
 * @param {Promise<() => Content>} page
 * @returns {() => Content}
 */
export function whenLoaded(what, night, page) {
  /** @type {() => Content} */
  let render = () => message(`Fetching the ${what}…`);
  const stillGoing = () =>
    message(
      "This night is still going",
      h("p.soft", null, `Its ${what} opens at closing time.`),
      link(".button.primary", `/n/${night}`, "Watch it"),
    );
  const failed = (/** @type {any} */ error) =>
    error.code === "not_over" ? stillGoing : () => failurePage(`There is no ${what} here`, error);
  page.catch(failed).then((loaded) => {
    render = loaded;
    redraw();
  });
  return () => render();
}
