import { redraw } from "../app.js";
import { errorPage } from "../ui/parts.js";

/** A page whose code loads on first use. @template M @param {Promise<M>} module @param {(module: M) => Page} open @returns {Page} */
export function lazyPage(module, open) {
  /** @type {Page | undefined} */
  let page;
  let closed = false;
  const failed = () => ({
    title: () => "Nightcap",
    render: () => errorPage("This page could not be loaded", "Reload it to try again."),
  });
  module
    .then((loaded) => (closed ? undefined : open(loaded)), failed)
    .then((opened) => {
      page = opened;
      redraw();
    });
  return {
    title: () => page?.title() ?? "Nightcap",
    render: () => page?.render(),
    close() {
      closed = true;
      page?.close?.();
    },
  };
}
