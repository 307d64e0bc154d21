// All that a plug-in's screens may import. Later releases keep these names.

export { redraw } from "./app.js";
export { h } from "./dom.js";
export { loadStylesheet } from "./lib/stylesheet.js";
export { button } from "./ui/parts.js";
