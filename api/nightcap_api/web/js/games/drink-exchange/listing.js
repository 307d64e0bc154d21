import { printPage } from "./real-table/print.js";

const PRACTICE = { game: "drink-exchange/1", seed: "practice-96164", homies: ["easy"] };

/** @type {Listing} */
export const drinkExchange = {
  title: "Drink Exchange",
  variants: { "drink-exchange": "On phones", "drink-exchange-table": null },
  shortcuts: [
    { label: "Practice", icon: "cap", act: (home) => home.playAtOnce(PRACTICE, "/practice") },
    {
      label: "At a real table",
      icon: "dice",
      act: (home) => home.openRoom("drink-exchange-table"),
    },
  ],
  pages: { print: printPage },
  modes: ["practice"],
  screens: () => import("./index.js"),
  styles: ["table", "wide", "dock", "results", "sideways"].map((name) => `drink-exchange/${name}`),
};
