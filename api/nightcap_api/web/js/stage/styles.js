/** The stage's stylesheets in /web/css, in the order in which they load. */
export const STAGE_STYLES = [
  ...["form", "baize", "scenes", "scene-kinds", "touching", "ballot", "show", "standings"],
  ...["ranking", "entry", "show-wide", "show-tv", "drawings"],
].map((name) => `stage/${name}`);
