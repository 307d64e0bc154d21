// A night's views and commands, kept going through lost connections, restarts and locked phones.

import { listen } from "../lib/listening.js";
import { getStored } from "../lib/storage.js";
import { call, forgetToken, nightPath, Refused, randomKey, send } from "./requests.js";
import { openSocket } from "./socket.js";
import { readStream } from "./stream.js";

// The server sends something every 15 seconds.
const SILENCE_MS = 35_000;
const LONGEST_PAUSE_MS = 3000;
const PASSING = /^(too_many|no_hello|bad_token)/;

/**
 * @param {string} night
 * @param {boolean} anonymous
 * @param {object} listener
 * @param {() => string} [listener.code] The join code, if this screen has been given it.
 * @param {(view: View) => Promise<void>} listener.prepare Loads what it takes to show the view.
 * @param {(view: View, isFirst: boolean) => void} listener.view Never gets a view from a connection that has ended.
 * @param {() => void} listener.lost
 * @param {(why: Refused) => void} listener.gone
 * @param {(reaction: Reaction) => void} [listener.reaction]
 */
export function connectTo(night, anonymous, listener) {
  const path = nightPath(night);
  let connection = new AbortController();
  /** @type {ReturnType<typeof openSocket> | undefined} */
  let socket;
  /** @type {"untried" | "worked" | "blocked"} */
  let sockets = "untried";
  let token = "";
  let timer = 0;
  let failures = 0;

  function hangUp() {
    clearTimeout(timer);
    connection.abort();
  }

  function connect() {
    hangUp();
    // A locked phone's socket dies silently, and hidden tabs' streams use up a browser's six.
    if (document.hidden) return;
    connection = new AbortController();
    token = anonymous ? "" : getStored("token");
    const { signal } = connection;
    let shown = Promise.resolve();
    let views = 0;

    /** @param {View} [view] */
    function heard(view) {
      if (signal.aborted) return;
      expectMore();
      failures = 0;
      if (!view) return;
      shown = shown
        .then(() => listener.prepare(view))
        // The next connection may be another guest's, and may have shown the same record already.
        .then(() => (signal.aborted ? undefined : listener.view(view, ++views === 1)))
        .catch(ended);
    }

    /** @param {unknown} why */
    function ended(why) {
      if (signal.aborted) return;
      if (!(why instanceof Refused) || PASSING.test(why.code)) return retry();
      close();
      listener.gone(why);
    }

    expectMore();
    follow(signal, heard).then(ended, ended);
  }

  /** @param {AbortSignal} signal @param {(view?: View) => void} heard */
  async function follow(signal, heard) {
    const code = listener.code?.();
    if (sockets !== "blocked") {
      socket = openSocket(path, token, signal, heard, listener.reaction, code);
      const { spoke, problem } = await socket.ended;
      if (spoke) sockets = "worked";
      if (signal.aborted) return;
      if (problem?.code === "bad_token") forgetToken(token);
      if (problem && problem.status < 500) throw new Refused(problem.code, problem.detail);
      if (spoke || problem) return;
    }
    if (sockets === "worked") {
      // A server that answers now may have just come back, so the socket gets one more try.
      await send(path, { anonymous, signal });
      sockets = "untried";
      return;
    }
    const streamed = (/** @type {View | undefined} */ view) => {
      sockets = "blocked";
      heard(view);
    };
    await readStream(path, anonymous, signal, streamed, listener.reaction, code);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
  }

  function retry() {
    hangUp();
    listener.lost();
    const pause = Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MS);
    timer = setTimeout(connect, pause * (0.5 + Math.random() / 2));
  }

  function close() {
    hangUp();
    stopWatching();
  }

  const stopWatching = listen(
    [document, "visibilitychange", connect],
    [window, "online", connect],
    [window, "offline", retry],
  );
  connect();

  const isOwn = () => token === getStored("token");
  return {
    close,
    /** The connection may have been opened before this browser had its token. */
    identify: () => isOwn() || connect(),
    /**
     * What the socket leaves unanswered is posted under the same key, and so counts once.
     * @param {Command} command @param {string} [prompt] @returns {Promise<View>}
     */
    async send(command, prompt) {
      const key = randomKey();
      const view = isOwn() && (await socket?.send({ command, prompt, key }));
      return view || call(`${path}/commands`, { command, prompt }, { key });
    },
  };
}
