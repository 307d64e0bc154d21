"""The WebSocket: commands in, and views out, through the same runtime, limits and errors."""

import asyncio
import zlib
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from msgspec import Struct
from msgspec.json import Decoder

from nightcap_api import messages as m
from nightcap_api.http.auth import host_of
from nightcap_api.http.errors import Problem, problem_of
from nightcap_api.runtime.access.limits import address_of
from nightcap_api.runtime.errors import TooMany
from nightcap_api.runtime.live.patches import patch
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.live.subscriptions import Subscription
from nightcap_api.runtime.operations import commands
from nightcap_api.runtime.services import Services
from nightcap_core import Malformed, Message, View, strict_json

_GOING_AWAY, _REFUSED, _TRY_LATER = 1001, 1008, 1013
# Less than this, sent to 99 phones, is still under 300 KB.
_DEFLATE_FROM = 3000


class Hello(Message, frozen=True):
    token: m.Label | None = None
    changes: bool = False
    pings: bool = False
    deflate: bool = False
    heartbeats: bool = False
    reactions: bool = False


class _Named(Struct):
    id: int | m.Label | None = None


class Send(m.SendCommand, frozen=True):
    id: int | m.Label | None = None
    key: str | None = None


_HELLO, _NAMED, _SEND = Decoder(Hello), Decoder(_Named), Decoder(Send)
_encode = msgspec.json.Encoder().encode


@websocket("/v1/nights/{night:str}/socket")
async def night_socket(socket: WebSocket[Any, Any, Any], night: FromPath[str]) -> None:
    await socket.accept()
    # A server's own error for a closed connection is an OSError, by the ASGI specification.
    with suppress(WebSocketDisconnect, OSError):
        # A task of its own, or every message would wake each middleware above it.
        await asyncio.create_task(_Session(socket, night).run())


class _Session:
    def __init__(self, socket: WebSocket[Any, Any, Any], night: str) -> None:
        self._socket, self._night, self._host = socket, night, host_of(socket)
        self._services: Services = socket.app.state.services
        self._hello = Hello()
        self._sent: View | None = None
        self._sent_at: object = None

    async def run(self) -> None:
        services = self._services
        try:
            with services.rates.stream(address_of(self._host)):
                await self._follow(await self._subscribe())
        except (WebSocketDisconnect, OSError):
            raise
        except Exception as error:
            problem = self._problem(error)
            await self._send({"problem": problem})
            await self._socket.close(_TRY_LATER if problem.status in (429, 503) else _REFUSED)

    async def _subscribe(self) -> Subscription:
        services = self._services
        try:
            async with asyncio.timeout(services.settings.patience_seconds):
                self._hello = strict_json.decode(await self._receive(), _HELLO)
        except TimeoutError:
            raise Malformed("no_hello", 'First send {"token": "..."}, or {} to watch.') from None
        caller = await services.admit(self._host, self._hello.token)
        return Subscription(
            await caller.enter(self._night),
            caller.guest_id,
            services.settings.ping_seconds,
            attends=not self._hello.heartbeats,
            reactions=self._hello.reactions,
        )

    async def _follow(self, subscription: Subscription) -> None:
        """One command at a time, so a client that sends faster is simply not read."""
        telling = asyncio.create_task(self._tell(subscription))
        try:
            while True:
                data = await self._receive()
                if data == b"{}" and self._hello.heartbeats:
                    await self._beat()
                else:
                    await self._answer(data, subscription)
        finally:
            subscription.end()
            telling.cancel()

    async def _beat(self) -> None:
        """A dead phone's socket stays open for a minute, so its own word counts for more."""
        caller = await self._services.admit(self._host, self._hello.token)
        self._services.presence.hear(await self._services.rooms.find(self._night), caller.guest_id)

    async def _tell(self, subscription: Subscription) -> None:
        with suppress(WebSocketDisconnect, OSError, RuntimeError):
            async for news in subscription.views(self._news, lambda one: {"reaction": one}):
                if news:
                    await self._send(news)
                elif news is None and self._hello.pings:
                    await self._send({"ping": {}})
            await self._socket.close(_GOING_AWAY)

    async def _answer(self, data: bytes, subscription: Subscription) -> None:
        # Its answer will bring the news, which saves a message.
        subscription.muted = self._sent is not None
        try:
            caller = await self._services.admit(self._host, self._hello.token)
            sent = strict_json.decode(data, _SEND)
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
        seq, news = room.night.seq, self._news(room, subscription.guest)
        if "view" in news:
            await self._send(news)
            news = {}
        await self._send({"id": sent.id, "seq": seq, **news})

    def _news(self, room: Room, guest: str | None) -> dict[str, Any]:
        old, newest = self._sent, (room.night.seq, room.rematch, room.away)
        if self._sent_at == newest:
            return {}
        new = self._sent = room.view(guest)
        self._sent_at = newest
        return {"changes": patch(old, new)} if old and self._hello.changes else {"view": new}

    async def _receive(self) -> bytes:
        """A binary message comes out empty, and is refused as no JSON."""
        return (await self._socket.receive_text()).encode()

    async def _send(self, message: dict[str, Any]) -> None:
        data = _encode(message)
        if self._hello.deflate and len(data) >= _DEFLATE_FROM:
            await self._socket.send_bytes(zlib.compress(data))
        else:
            await self._socket.send_text(data)

    def _problem(self, error: Exception) -> Problem:
        problem = problem_of(error)
        self._services.metrics.problems.labels(problem.status, problem.code).inc()
        return problem
