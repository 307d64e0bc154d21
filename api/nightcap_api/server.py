"""Running the application on uvicorn."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from nightcap_api import garbage
from nightcap_api.app import create_app
from nightcap_api.http.connection import Connection
from nightcap_api.runtime.services import Bar
from nightcap_api.settings import Settings
from nightcap_core.text import printable, quoted

_BACKLOG = 4096
_STOP_SECONDS = 10
# The writer needs the interpreter's lock ten times a commit, and would wait 5 ms for each.
_SWITCH_SECONDS = 0.001
# Longer than a round, and than a proxy's own idle time.
_KEEP_ALIVE_SECONDS = 75


class CannotServe(Exception):
    """The message is for the person who started the server."""


def serve(settings: Settings, host: str, port: int, ready: Callable[[str, int], None]) -> None:
    """Serves until SIGTERM or Ctrl-C. `ready` gets the address and port that were bound."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with ExitStack() as stack:
        listener = stack.enter_context(_listening(host, port))
        bar = Bar(settings)
        bar.bound = bound = listener.getsockname()[:2]
        stack.enter_context(closing(bar.disk))
        if not bar.disk.shared:
            stack.enter_context(_alone_on(settings.db))
        config = uvicorn.Config(
            create_app(bar),
            http=type("Connection", (Connection,), {"patience_seconds": settings.patience_seconds}),
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        # uvicorn raises a signal again once it has stopped. A clean stop should exit with 0.
        for stop in signal.SIGINT, signal.SIGTERM:
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: None))
        _Server(config, bar, lambda: ready(*bound)).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, bar: Bar, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._bar, self._ready = bar, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._collecting = asyncio.create_task(garbage.collect())
            self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._bar.streams.end_all()
        await super().shutdown(sockets)


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise CannotServe(
            f"Cannot listen on {quoted(host)}, port {port}: {cause}. Try another --host or --port."
        ) from None


@contextmanager
def _alone_on(db: str) -> Iterator[None]:
    """Streams hear only of their own server's writes, so an SQLite file has one server."""
    lock = FileLock(f"{Path(db).resolve()}.lock")
    try:
        # A server that was just killed needs a moment to be gone.
        lock.acquire(timeout=1)
    except Timeout:
        raise CannotServe(f"Another server is using {printable(db)}. Stop it first.") from None
    except OSError as error:
        raise CannotServe(f"Cannot lock {printable(db)}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(65_536, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
