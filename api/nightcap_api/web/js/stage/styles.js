/** The stage's stylesheets in /web/css, in the order in which they load. */
export const STAGE_STYLES = [
  "stage/form",
  "stage/baize",
  "stage/scenes",
  "stage/ballot",
  "stage/drawings",
];
