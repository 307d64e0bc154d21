"""Server-sent events: the view now, and the newest view after each change."""

import asyncio

from litestar.types import Receive, Send

from nightcap_api.runtime.room import Room

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
_PING = b": ping\n\n"
_EARLY = 0.01


class Stream:
    """Keeps no queue: a slow reader skips to the newest view, and holds up nobody."""

    def __init__(self, room: Room, guest: str | None, ping_seconds: float) -> None:
        self.guest = guest
        self._room, self._ping_seconds = room, ping_seconds
        self._loop = asyncio.get_running_loop()
        self._waiting: asyncio.Future[None] | None = None
        self._changed, self._ended = True, False
        self._sent_at = self._loop.time()
        self._pinger = self._loop.call_later(ping_seconds, self._ping)

    def wake(self) -> None:
        self._changed = True
        self._stir()

    def end(self, *_: object) -> None:
        self._ended = True
        self._pinger.cancel()
        self._stir()

    async def pump(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        while not self._ended:
            await send({"type": "http.response.body", "body": self._frame(), "more_body": True})
            if not (self._changed or self._ended):
                self._waiting = self._loop.create_future()
                await self._waiting
        await send({"type": "http.response.body", "body": b"", "more_body": False})

    def _frame(self) -> bytes:
        if not self._changed:
            return _PING
        self._changed, self._sent_at = False, self._loop.time()
        return b"id: %d\ndata: %b\n\n" % (self._room.night.seq, self._room.view(self.guest))

    def _ping(self) -> None:
        wait = self._sent_at + self._ping_seconds - self._loop.time()
        if wait < _EARLY * self._ping_seconds:
            wait = self._ping_seconds
            self._stir()
        self._pinger = self._loop.call_later(wait, self._ping)

    def _stir(self) -> None:
        if self._waiting is not None and not self._waiting.done():
            self._waiting.set_result(None)


class Streams:
    def __init__(self, ping_seconds: float) -> None:
        self._ping_seconds = ping_seconds
        self._open: set[Stream] = set()
        self._closing = False

    async def serve(self, room: Room, guest: str | None, receive: Receive, send: Send) -> None:
        stream = Stream(room, guest, self._ping_seconds)
        gone = asyncio.create_task(_disconnect(receive))
        gone.add_done_callback(stream.end)
        self._open.add(stream)
        room.listeners.add(stream)
        if self._closing:
            stream.end()
        try:
            await stream.pump(send)
        finally:
            room.listeners.discard(stream)
            self._open.discard(stream)
            gone.cancel()

    def end_all(self) -> None:
        """An open stream would keep the server from stopping."""
        self._closing = True
        for stream in self._open:
            stream.end()


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
