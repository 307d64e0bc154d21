"""The WebSocket: commands in, and views out, through the same runtime, limits and errors.

It is plain ASGI. Litestar's layers would add thirty objects to each open socket, for every full
garbage collection to walk.
"""

import asyncio
import re
import zlib
from contextlib import suppress
from typing import Any

import msgspec
from litestar.types import Receive, Scope, Send
from msgspec import Struct
from msgspec.json import Decoder

from nightcap_api import messages as m
from nightcap_api.http.errors import Problem, problem_of
from nightcap_api.runtime.access.limits import address_of
from nightcap_api.runtime.errors import TooMany
from nightcap_api.runtime.live.patches import patch
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.live.subscriptions import Subscription
from nightcap_api.runtime.operations import commands
from nightcap_api.runtime.services import Services
from nightcap_core import Malformed, Message, View, strict_json

_PATH = re.compile(r"/v1/nights/([^/]+)/socket/?")
_GOING_AWAY, _REFUSED, _TRY_LATER = 1001, 1008, 1013
# Less than this, sent to 99 phones, is still under 300 KB.
_DEFLATE_FROM = 3000


class Hello(Message, frozen=True):
    token: m.Label | None = None
    code: m.Label | None = None
    changes: bool = False
    pings: bool = False
    deflate: bool = False
    heartbeats: bool = False
    reactions: bool = False
    screen: bool = False


class _Named(Struct):
    id: int | m.Label | None = None


class _Sent(m.SendCommand, frozen=True):
    id: int | m.Label | None = None
    key: str | None = None


_HELLO, _NAMED, _SENT = Decoder(Hello), Decoder(_Named), Decoder(_Sent)
_encode = msgspec.json.Encoder().encode


async def night_socket(services: Services, scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    host = (scope["client"] or ("",))[0]
    if found := _PATH.fullmatch(scope["path"]):
        await _Session(services, found[1], host, receive, send).run()
    else:
        await send({"type": "websocket.close", "code": _REFUSED, "reason": ""})


class _Session:
    def __init__(
        self, services: Services, night: str, host: str, receive: Receive, send: Send
    ) -> None:
        self._services, self._night, self._host = services, night, host
        self._receive, self._send_event = receive, send
        self._hello, self._open = Hello(), True
        self._sent: View | None = None
        self._sent_at: int | None = None

    async def run(self) -> None:
        """One command at a time, so a client that sends faster is simply not read."""
        await self._event({"type": "websocket.accept"})
        subscription = None
        try:
            with self._services.rates.stream(address_of(self._host)):
                subscription = await self._subscribe()
                while subscription and (data := self._read(await self._receive())) is not None:
                    if data == b"{}" and self._hello.heartbeats:
                        await self._beat()
                    else:
                        await self._answer(data, subscription)
        except Exception as error:
            await self.close(error)
        finally:
            if subscription:
                subscription.cancel()
                if self._hello.screen and (room := self._services.rooms.loaded(self._night)):
                    self._services.presence.hang_up(room, subscription.guest)

    async def show(self, room: Room, guest: str | None, invited: bool) -> None:
        if news := self._news(room, guest, invited):
            await self._send(news)

    async def react(self, reaction: m.Reaction) -> None:
        await self._send({"reaction": reaction})

    async def ping(self) -> None:
        await self._send({"ping": {}})

    async def close(self, error: Exception | None) -> None:
        code = _GOING_AWAY
        if error is not None:
            problem = self._problem(error)
            await self._send({"problem": problem})
            code = _TRY_LATER if problem.status in (429, 503) else _REFUSED
        await self._event({"type": "websocket.close", "code": code})
        self._open = False

    async def _subscribe(self) -> Subscription | None:
        services = self._services
        try:
            async with asyncio.timeout(services.settings.patience_seconds):
                data = self._read(await self._receive())
        except TimeoutError:
            raise Malformed("no_hello", 'First send {"token": "..."}, or {} to watch.') from None
        if data is None:
            return None
        hello = self._hello = strict_json.decode(data, _HELLO)
        caller = await services.admit(self._host, hello.token)
        room = await caller.enter(self._night, screen=hello.screen)
        return Subscription(
            room,
            caller.guest_id,
            self,
            invited=caller.is_invited(room, hello.code),
            ping_seconds=services.settings.ping_seconds if hello.pings else None,
            attends=not hello.heartbeats,
            reactions=hello.reactions,
            screen=hello.screen,
        )

    async def _beat(self) -> None:
        """A dead phone's socket stays open for a minute, so its own word counts for more."""
        caller = await self._services.admit(self._host, self._hello.token)
        room = await self._services.rooms.find(self._night)
        self._services.notes.hear(room, caller.guest_id, screen=self._hello.screen)

    async def _answer(self, data: bytes, subscription: Subscription) -> None:
        # Its answer will bring the news, which saves a message.
        subscription.muted = self._sent is not None
        try:
            caller = await self._services.admit(self._host, self._hello.token)
            sent = strict_json.decode(data, _SENT)
            body = m.SendCommand(sent.command, sent.prompt)
            room = await commands.send(caller, self._night, body, sent.key)
        except Exception as error:
            subscription.muted, named = False, _Named()
            subscription.wake()
            with suppress(Malformed):
                named = strict_json.decode(data, _NAMED)
            await self._send({"id": named.id, "problem": self._problem(error)})
            await asyncio.sleep(min(error.seconds, 1) if isinstance(error, TooMany) else 0)
            return
        subscription.muted = False
        seq, news = room.night.seq, self._news(room, subscription.guest, subscription.invited)
        if "view" in news:
            await self._send(news)
            news = {}
        await self._send({"id": sent.id, "seq": seq, **news})

    def _news(self, room: Room, guest: str | None, invited: bool) -> dict[str, Any]:
        if self._sent_at == room.revision:
            return {}
        old, new = self._sent, room.view(guest, invited)
        self._sent, self._sent_at = new, room.revision
        return {"changes": patch(old, new)} if old and self._hello.changes else {"view": new}

    def _read(self, event: Any) -> bytes | None:
        """None once the socket is closed. A binary message comes out empty, and is no JSON."""
        if self._open and event["type"] == "websocket.receive":
            return (event.get("text") or "").encode()
        return None

    async def _send(self, message: dict[str, Any]) -> None:
        data = _encode(message)
        if self._hello.deflate and len(data) >= _DEFLATE_FROM:
            await self._event({"type": "websocket.send", "bytes": zlib.compress(data)})
        else:
            await self._event({"type": "websocket.send", "text": data.decode()})

    async def _event(self, event: Any) -> None:
        try:
            await self._send_event(event)
        # uvicorn raises the second for a socket that it is closing itself.
        except (OSError, RuntimeError):
            self._open = False

    def _problem(self, error: Exception) -> Problem:
        problem = problem_of(error)
        self._services.metrics.problems.labels(problem.status, problem.code).inc()
        return problem
