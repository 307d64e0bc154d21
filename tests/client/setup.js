// Lets Node.js load the client: its modules go by the addresses that the server gives them.

import { register } from "node:module";

register("./resolve.js", import.meta.url);
globalThis.location = new URL("http://bar.test/");
globalThis.navigator ??= {};
globalThis.HTMLVideoElement = class {};
