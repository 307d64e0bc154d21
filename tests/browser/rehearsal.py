"""A page that is given views made in Python, and whose beats a test steps through."""

import msgspec

from tests.browser.devices import TV_FAULTS, TVS

# The page's own code runs on a socket that only this file writes to.
WIRING = """window.WebSocket = class {
    constructor() { window.socket = this; window.connected?.(); }
    send() {}
    close() {}
};
window.frozen = false;
const soon = setTimeout;
window.setTimeout = (call, ms) => (frozen && ms > 0 ? 0 : soon(call, ms));
window.setInterval = () => 0;
// To wait for a frame costs more than all the rest, so what watches a size is called at once.
let watching = [];
window.ResizeObserver = class {
    constructor(call) { this.call = call; }
    observe(element) {
        if (element !== document.body) return watching.push([element, this.call]);
        watching = watching.filter(([one]) => one.isConnected);
        for (const [, call] of watching) call([]);
        this.call([]);
    }
    disconnect() { watching = watching.filter(([, call]) => call !== this.call); }
};
window.settled = () => new Promise((done) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(0);
});
"""
PREPARE = f"""async () => {{
    const {{Beats}} = await import("/web/js/frame/beats.js");
    const {{add}} = Beats.prototype;
    Beats.prototype.add = function (...given) {{
        window.beats = this;
        return add.apply(this, given);
    }};
    window.tvFaults = {TV_FAULTS}
    frozen = true;
}}"""
OPEN = """async ([path, message]) => {
    const {go} = await import("/web/js/app.js");
    await new Promise((done) => { window.connected = done; go(path, {replace: true}); });
    window.beats = undefined;
    socket.onmessage({data: message});
    while (!document.querySelector("main.table")) await settled();
}"""
SHOW = "async (message) => { socket.onmessage({data: message}); await settled(); }"
BEAT = """async (goOn) => {
    if (goOn) beats.next();
    await settled();
    return window.beats?.now && (beats.now.kind ?? "beat");
}"""


class Rehearsal:
    def __init__(self, device, screen="tv"):
        self.device, self.page, self._end = device, device.page, "/tv" * (screen == "tv")
        device.context.add_init_script(WIRING)
        device.go("/").page.evaluate(PREPARE)

    def open(self, view):
        """As a screen that has just been switched on."""
        self.page.evaluate(OPEN, [f"/n/{view.night}{self._end}", _message(view)])

    def show(self, view):
        self.page.evaluate(SHOW, _message(view))

    def beats(self):
        """The kind of each beat, while it is up."""
        kind = self.page.evaluate(BEAT, False)
        while kind:
            yield kind
            kind = self.page.evaluate(BEAT, True)

    def sizes(self):
        for label, size in TVS.items():
            self.page.set_viewport_size(size)
            yield label

    def faults(self):
        return self.page.evaluate("tvFaults()")


def _message(view):
    past_the_opening = msgspec.structs.replace(view, opening=None)
    return msgspec.json.encode({"view": past_the_opening}).decode()
