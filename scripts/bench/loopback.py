"""A server process of our own, and clients that are light enough to load it from one core."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

_SEQ = re.compile(rb"\nid: (\d+)\n")


class Server:
    def __init__(self, db: Path, *before: str) -> None:
        command = [sys.executable, *before, "-m", "nightcap_cli", "serve", "--no-rate-limit"]
        self.process = subprocess.Popen(
            [*command, "--port", "0", "--db", db], stdout=subprocess.PIPE
        )
        assert self.process.stdout is not None
        self.port = int(self.process.stdout.readline().rpartition(b":")[2])

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()


class Caller:
    """One connection, kept alive."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> "Caller":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, path: str, token: str = "", body: object = None) -> bytes:
        self._writer.write(request(path, token, body))
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(
            int(head.partition(b"content-length: ")[2].split()[0])
        )
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(answer.decode())
        return answer

    async def json(self, path: str, token: str = "", body: object = None) -> Any:
        return msgspec.json.decode(await self.send(path, token, body))

    def close(self) -> None:
        self._writer.close()


class Listener(asyncio.Protocol):
    """A stream, of which only the ids are read."""

    def __init__(self, heard: Callable[[int], None]) -> None:
        self._heard, self._tail = heard, b""

    def data_received(self, data: bytes) -> None:
        found = _SEQ.findall(self._tail + data)
        self._tail = data[-12:]
        if found:
            self._heard(int(found[-1]))


class Table:
    """A night of four people. Its first order is record `STARTED + 1`."""

    SEATS, ROUNDS, STARTED = 4, 8, 5

    def __init__(self, night: str, tokens: list[str]) -> None:
        self.path, self.tokens = f"/v1/nights/{night}", tokens

    @classmethod
    async def open(cls, caller: Caller, timer: int | None = 600) -> "Table":
        opening = {"game": "drink-exchange", "name": "Ada", "options": {"timer": timer}}
        host = await caller.json("/v1/nights", body=opening)
        table = cls(host["night"], [host["token"]])
        for name in "Bo", "Cy", "Di":
            table.tokens.append(
                (await caller.json(f"{table.path}/seats", body={"name": name}))["token"]
            )
        await caller.send(f"{table.path}/commands", host["token"], {"command": {"type": "start"}})
        return table

    async def order(self, caller: Caller, number: int, seat: int) -> int:
        """One unit a round, which any seat can afford. Returns the `seq` that the answer shows."""
        units = {("beer", "wine", "shots", "soda")[(seat + number) % 4]: 1} if number < 6 else {}
        body = {"prompt": f"order-{number}-{seat}", "command": {"type": "order", "units": units}}
        answer = await caller.send(f"{self.path}/commands", self.tokens[seat], body)
        return int(answer.partition(b'"seq":')[2].partition(b",")[0])

    async def listen(self, port: int, seat: int, heard: Callable[[int], None]) -> asyncio.Transport:
        loop = asyncio.get_running_loop()
        transport, _ = await loop.create_connection(lambda: Listener(heard), "127.0.0.1", port)
        transport.write(request(f"{self.path}/stream", self.tokens[seat]))
        return transport


def request(path: str, token: str, body: object = None) -> bytes:
    data = b"" if body is None else msgspec.json.encode(body)
    lines = [
        f"{'POST' if data else 'GET'} {path} HTTP/1.1",
        "Host: bar",
        f"Content-Length: {len(data)}",
    ]
    lines += [f"Authorization: Bearer {token}"] if token else []
    return "\r\n".join([*lines, "", ""]).encode() + data
