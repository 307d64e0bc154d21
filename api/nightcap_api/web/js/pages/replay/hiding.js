// The host's way to hide what a step shows, which may never have reached a screen during play.

import { call, nightPath } from "../../api/requests.js";
import { attempt } from "../../app.js";
import { button, confirm } from "../../ui/parts.js";
import { sees } from "./shots.js";

/** @typedef {import("./playback.js").Playback} Playback */

/** The text that this step's caption quotes. @param {Playback} playback */
function typedIn({ view, viewer, records, captions }) {
  const { seat, events } = records[view.seq - 1];
  const text = events.find(({ type }) => type === "answered")?.answer;
  const quoted =
    typeof text === "string" && captions.steps[view.seq - 1]?.secret?.includes(`“${text}”`);
  return quoted && sees(viewer, seat) ? text : undefined;
}

/** The id of the drawing that this step handed in, or else of the one on display. @param {Playback} playback */
function drawnIn({ view, records }) {
  /** @type {Scene | undefined} */
  const scene = view.table?.scene;
  const own = scene?.yours?.find(({ seat }) => seat === records[view.seq - 1].seat)?.answer;
  const visible = scene?.drawings?.filter(({ strokes }) => strokes.length).map(({ id }) => id);
  return [own, scene?.drawing].find((one) => visible?.some((id) => id === one));
}

/** @param {Playback} playback @param {string} night */
export function hideButtons(playback, night) {
  /** @param {string} what @param {Command} command */
  function offer(what, command) {
    async function hide() {
      const path = `${nightPath(night)}/commands`;
      if (!(await attempt(() => call(path, { command })))) return;
      // Every step and caption that was fetched so far may hold it.
      history.replaceState(null, "", `?${playback.query}`);
      location.reload();
    }
    const why = "It goes from the replay, the recap and the what-ifs, for everyone and for good.";
    const ask = () => {
      playback.stop();
      confirm(`Hide this ${what}?`, `${why} The log file keeps it.`, "Hide it", hide);
    };
    return button(".quiet", ask, `Hide this ${what}`);
  }

  const [text, drawing] = [typedIn(playback), drawnIn(playback)];
  return [
    text && offer("answer", { type: "hide", text }),
    drawing && offer("drawing", { type: "hide_drawing", drawing }),
  ];
}
