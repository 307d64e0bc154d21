"""A night's views as server-sent events."""

from functools import partial
from typing import Any

from litestar.response import Stream
from litestar.response.base import ASGIResponse
from litestar.types import Receive, Scope, Send
from msgspec.json import encode

from nightcap_api.http.errors import problem_of
from nightcap_api.messages import Reaction
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.live.subscriptions import Subscription
from nightcap_api.runtime.services import Caller


class EventStream(Stream):
    """Its subscription sends the events, so that a silent stream holds no task but its request."""

    def __init__(
        self, caller: Caller, room: Room, *, invited: bool, reactions: bool, screen: bool
    ) -> None:
        super().__init__(())
        self._caller, self._room, self._reactions, self._screen = caller, room, reactions, screen
        self._invited = invited

    def to_asgi_response(self, *arguments: Any, **named: Any) -> Any:
        return partial(self._follow, super().to_asgi_response(*arguments, **named))

    async def _follow(self, head: ASGIResponse, _: Scope, receive: Receive, send: Send) -> None:
        caller, services = self._caller, self._caller.services
        with services.rates.stream(caller.address):
            await head.start_response(send)
            subscription = Subscription(
                self._room,
                caller.guest_id,
                _Events(send),
                invited=self._invited,
                ping_seconds=services.settings.ping_seconds,
                reactions=self._reactions,
                screen=self._screen,
            )
            try:
                # This also comes once the response is complete.
                while (await receive())["type"] != "http.disconnect":
                    pass
            finally:
                subscription.cancel()


class _Events:
    def __init__(self, send: Send) -> None:
        self._send = send

    async def show(self, room: Room, guest: str | None, invited: bool) -> None:
        await self._write(b"id: %d\ndata: %b\n\n" % (room.night.seq, room.encoded(guest, invited)))

    async def react(self, reaction: Reaction) -> None:
        await self._write(b"event: reaction\ndata: %b\n\n" % encode(reaction))

    async def ping(self) -> None:
        await self._write(b": ping\n\n")

    async def close(self, error: Exception | None) -> None:
        if error is not None:
            # This logs a fault. The client is told of it when it connects again.
            problem_of(error)
        await self._write(b"", more=False)

    async def _write(self, body: bytes, *, more: bool = True) -> None:
        await self._send({"type": "http.response.body", "body": body, "more_body": more})
