"""A server process of our own, and clients that are light enough to load it from one core."""

import asyncio
import os
import re
import subprocess
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import msgspec
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

_EVENT_ID = re.compile(rb"\nid: (\d+)\n")
_VIEW_SEQ = re.compile(rb'(?:"seq"|"/seq","value"):(\d+)')


class Server:
    """`before` is Python to run in its process first."""

    def __init__(self, db: Path | str, before: str = "") -> None:
        command = [sys.executable, "-c", f"{before}\nimport nightcap_cli; nightcap_cli.main()"]
        command += ["serve", "--no-rate-limit", "--port", "0", "--db", str(db)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self.process.stdout is not None
        self.port = int(self.process.stdout.readline().rpartition(b":")[2])

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()


class Caller:
    """One HTTP connection, kept alive."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self.head = reader, writer, b""

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(
        self, path: str, token: str = "", body: object = None, key: str = "", ok: bytes = b"2"
    ) -> bytes:
        self._writer.write(request(path, token, body, key))
        head = self.head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(
            int(head.partition(b"content-length: ")[2].split()[0])
        )
        if not head.startswith(b"HTTP/1.1 " + ok):
            raise RuntimeError(answer.decode())
        return answer

    async def json(self, path: str, token: str = "", body: object = None, key: str = "") -> Any:
        return msgspec.json.decode(await self.send(path, token, body, key))

    def close(self) -> None:
        self._writer.close()


class Phone(asyncio.Protocol):
    """A socket, opened as the web client opens it. Of views, it reads only the `seq`."""

    def __init__(self, path: str, token: str, heard: Callable[[int], None]) -> None:
        offer = [ClientPerMessageDeflateFactory(client_max_window_bits=True)]
        self._ws = ClientProtocol(parse_uri(f"ws://bar{path}/socket"), extensions=offer)
        self._token, self._heard, self.received = token, heard, 0
        self._answer = asyncio.get_running_loop().create_future()

    @classmethod
    async def to(
        cls, port: int, path: str, token: str, heard: Callable[[int], None] = lambda _: None
    ) -> Self:
        """Returns once it has its first view."""
        phone, loop = cls(path, token, heard), asyncio.get_running_loop()
        await loop.create_connection(lambda: phone, "127.0.0.1", port)
        await phone._answer
        return phone

    async def command(self, body: dict[str, Any]) -> int:
        if self._transport.is_closing():
            raise ConnectionError
        self._answer = asyncio.get_running_loop().create_future()
        self._send({"id": 1, **body})
        return await self._answer

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._ws.send_request(self._ws.connect())
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._answer.done():
            self._answer.set_exception(ConnectionError())

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        self._ws.receive_data(data)
        for event in self._ws.events_received():
            if not isinstance(event, Frame):
                self._send({"token": self._token, "changes": True, "pings": True, "deflate": True})
            elif event.opcode is Opcode.TEXT:
                self._told(bytes(event.data))
            elif event.opcode is Opcode.BINARY:
                self._told(zlib.decompress(event.data))
        self._flush()

    def _told(self, text: bytes) -> None:
        found = _VIEW_SEQ.search(text)
        if b'"problem":' in text[:20]:
            self._answer.set_exception(RuntimeError(text.decode()))
        elif found and text.startswith((b'{"id"', b'{"view"')):
            self._answer.set_result(int(found[1]))
        if found:
            self._heard(int(found[1]))

    def _send(self, message: object) -> None:
        self._ws.send_text(msgspec.json.encode(message))
        self._flush()

    def _flush(self) -> None:
        if data := b"".join(self._ws.data_to_send()):
            self._transport.write(data)


class OverHttp(asyncio.Protocol):
    """As `Phone`, by the event stream and POST."""

    def __init__(self, caller: Caller, path: str, token: str, heard: Callable[[int], None]) -> None:
        self._caller, self._path, self._token, self._heard = caller, path, token, heard
        self._tail = b""

    @classmethod
    async def to(
        cls, port: int, path: str, token: str, heard: Callable[[int], None] = lambda _: None
    ) -> Self:
        phone, loop = cls(await Caller.to(port), path, token, heard), asyncio.get_running_loop()
        await loop.create_connection(lambda: phone, "127.0.0.1", port)
        return phone

    async def command(self, body: dict[str, Any]) -> int:
        answer = await self._caller.send(f"{self._path}/commands", self._token, body)
        return int(answer.partition(b'"seq":')[2].partition(b",")[0])

    def close(self) -> None:
        self._transport.close()
        self._caller.close()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        transport.write(request(f"{self._path}/stream", self._token))

    def data_received(self, data: bytes) -> None:
        found = _EVENT_ID.findall(self._tail + data)
        self._tail = data[-12:]
        if found:
            self._heard(int(found[-1]))


class Table:
    """A night of people. With four, its first order is record `STARTED + 1`."""

    SEATS, ROUNDS, STARTED = 4, 8, 5

    def __init__(self, night: str, tokens: list[str]) -> None:
        self.night, self.path, self.tokens = night, f"/v1/nights/{night}", tokens

    @classmethod
    async def open(
        cls, caller: Caller, timer: int | None = 600, seats: int = SEATS, **more: Any
    ) -> Self:
        opening = {"game": "drink-exchange", "name": "Ada", "options": {"timer": timer}, **more}
        host = await caller.json("/v1/nights", body=opening)
        table = cls(host["night"], [host["token"]])
        for seat in range(1, seats):
            seated = await caller.json(f"{table.path}/seats", body={"name": f"Guest {seat}"})
            table.tokens.append(seated["token"])
        await caller.send(f"{table.path}/commands", host["token"], {"command": {"type": "start"}})
        return table

    async def order(self, caller: Caller, number: int, seat: int) -> None:
        await caller.send(f"{self.path}/commands", self.tokens[seat], order(number, seat))


def order(number: int, seat: int) -> dict[str, Any]:
    """One unit a round, which any seat can afford."""
    units = {("beer", "wine", "shots", "soda")[(seat + number) % 4]: 1} if number < 6 else {}
    return {"prompt": f"order-{number}-{seat}", "command": {"type": "order", "units": units}}


def request(path: str, token: str, body: object = None, key: str = "") -> bytes:
    data = b"" if body is None else body if isinstance(body, bytes) else msgspec.json.encode(body)
    lines = [
        f"{'POST' if data else 'GET'} {path} HTTP/1.1",
        "Host: bar",
        f"Content-Length: {len(data)}",
    ]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += [f"Idempotency-Key: {key}"] if key else []
    return "\r\n".join([*lines, "", ""]).encode() + data
