"""Running the application on uvicorn."""

import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from ipaddress import ip_network

import uvicorn
from litestar import Litestar
from litestar.types import ASGIApp

from nightcap_api.app import create_app
from nightcap_api.http.connection import Connection, Socket
from nightcap_api.runtime.services import Services
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.workers import Workers
from nightcap_api.settings import MAX_BODY_BYTES, Settings
from nightcap_core.text import printable, quoted
from nightcap_replays.store.sqlite.files import alone_on

_BACKLOG = 4096
_STOP_SECONDS = 10
# The writer needs the interpreter's lock ten times a commit, and would wait 5 ms for each.
_SWITCH_SECONDS = 0.0002
# Longer than a round, and than a proxy's own idle time.
_KEEP_ALIVE_SECONDS = 75
# Requests and sockets leave no cycles, so a wave of them should not set off a collection. A full
# one still comes after about a million more objects.
_GC_THRESHOLDS = (100_000, 1, 2)
# Of Windows' own loops, one stops listening after a connection that is dropped too early, and the
# other has no subprocesses, which reviews need.
_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "uvloop"


class CannotServe(Exception):
    """The message is for the person who started the server."""


def serve(settings: Settings, host: str, port: int, ready: Callable[[str, int], None]) -> None:
    """Serves until SIGTERM or Ctrl-C. `ready` gets the address and port that were bound."""
    with listening(host, port) as listener:
        serve_on(listener, settings, ready)


def serve_on(
    listener: socket.socket,
    settings: Settings,
    ready: Callable[[str, int], None],
    around: Callable[[Litestar], ASGIApp] = lambda app: app,
) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    proxies = _trusted_proxies()
    _allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with ExitStack() as stack:
        bound = listener.getsockname()[:2]
        store = stack.enter_context(closing(AsyncStore(settings.db, settings.store_seconds)))
        if store.file:
            stack.enter_context(alone_on(store.file))
        store.note_copies(settings.storage.backups)
        if sys.platform == "linux":
            # Drops a client that reads nothing. Connections inherit it.
            patience = int(1000 * settings.patience_seconds)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, patience)
        services = Services(settings, store, Workers())
        app = create_app(services, bound)
        app.on_startup += [_settle_collector, lambda: ready(*bound)]
        config = uvicorn.Config(
            around(app),
            loop=_LOOP,
            http=type("Connection", (Connection,), {"patience_seconds": settings.patience_seconds}),
            ws=Socket,
            ws_max_size=MAX_BODY_BYTES,
            ws_ping_interval=settings.patience_seconds,
            ws_ping_timeout=settings.patience_seconds,
            # It would hold 40 KB a socket. A client can ask for large messages alone deflated.
            ws_per_message_deflate=False,
            forwarded_allow_ips=proxies,
            lifespan="on",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        # uvicorn raises a signal again once it has stopped. A clean stop should exit with 0.
        for stop in signal.SIGINT, signal.SIGTERM:
            stack.callback(signal.signal, stop, signal.signal(stop, lambda *_: None))
        server = _Server(config)
        server.on_stop = services.rooms.close
        server.run([listener])


def _settle_collector() -> None:
    # What is loaded by now stays for good, so no collection need walk it.
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)


class _Server(uvicorn.Server):
    on_stop: Callable[[], None]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stop()
        await super().shutdown(sockets)


def _trusted_proxies() -> list[str]:
    """uvicorn would pass over an entry that it cannot read, and trust that proxy with nothing."""
    listed = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1").replace(",", " ").split()
    if listed == ["*"]:
        return listed
    try:
        networks = [ip_network(one) for one in listed]
    except ValueError as error:
        raise CannotServe(
            f"Cannot use FORWARDED_ALLOW_IPS: {printable(str(error))}. "
            "List your proxies' addresses or networks, as in 10.0.0.5,192.168.1.0/24."
        ) from None
    # On `::`, an IPv4 proxy has a mapped address.
    mapped = [f"::ffff:{one[0]}/{96 + one.prefixlen}" for one in networks if one.version == 4]
    return [*map(str, networks), *mapped]


def listening(host: str, port: int) -> socket.socket:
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


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(65_536, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
