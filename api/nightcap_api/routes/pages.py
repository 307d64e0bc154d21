"""The web client's files, and games' own screens, under a strict content security policy."""

import re
from collections.abc import Collection
from mimetypes import add_type, guess_type
from pathlib import Path
from typing import Any

from litestar import Router, route
from litestar.config.compression import CompressionConfig
from litestar.datastructures import MutableScopeHeaders
from litestar.exceptions import NotFoundException
from litestar.middleware import ASGIMiddleware
from litestar.middleware.compression import CompressionMiddleware
from litestar.params import FromPath
from litestar.response import File
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp, Receive, Scope, Send

from nightcap_api.http import errors
from nightcap_api.runtime.errors import NotFound
from nightcap_core.listing import listing_of, picture_of
from nightcap_core.registry import all_games, newest_games

_FOLDER = Path(__file__).parents[1] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; media-src blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    # Asked for again on every load, so that an upgrade never mixes old modules with new.
    "cache-control": "no-cache",
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}
_GZIP = CompressionConfig("gzip", gzip_compress_level=5)
_NO_GZIP = re.compile(r"gzip *; *q=0(\.0*)? *(,|$)")


class _Files(ASGIMiddleware):
    """Litestar's files never answer 304 and have no type for HEAD, and its gzip ignores `q=0`."""

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        asked, unchanged = MutableScopeHeaders(scope), False
        if not _NO_GZIP.search(asked.get("accept-encoding", "")):
            next_app = CompressionMiddleware(next_app, _GZIP)

        async def amended(message: Any) -> None:
            nonlocal unchanged
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders(message)
                headers.update(_HEADERS)
                headers.setdefault("content-type", guess_type(scope["path"])[0] or "text/html")
                unchanged = headers.get("etag", "\0") in asked.get("if-none-match", "")
                if unchanged:
                    message["status"] = 304
                    del headers["content-length"]
            await send(message | {"body": b""} if unchanged else message)

        await next_app(scope, receive, amended)


async def _page() -> File:
    return File(_FOLDER / "index.html", media_type="text/html", content_disposition_type="inline")


async def _picture(game: FromPath[str]) -> File:
    """One file, since the folder that it lies in may hold a game's code and its answers."""
    found = newest_games().get(game)
    if found is None or (file := picture_of(found)) is None:
        raise NotFoundException
    return File(str(file), filename=file.name, content_disposition_type="inline")


def router(taken: Collection[str]) -> Router:
    """These count against no rate limit: 99 phones that load the client ask for 5,000 files.

    A game's own page gets no path that is `taken`.
    """
    # Windows takes media types from its registry, where this one is often wrong.
    add_type("text/javascript", ".js")
    screens = {f"/web/games/{game.rules}": game.screens for game in all_games() if game.screens}
    folders = {"/web": _FOLDER, **screens}
    files = [create_static_files_router(at, [str(one)], name=at) for at, one in folders.items()]
    own = {f"/{name}" for game in all_games() for name in listing_of(game).pages}
    paths = [
        "/",
        "/n/{rest:path}",
        "/g/{rest:path}",
        *sorted({"/replay", *own} - {*taken, *folders}),
    ]
    page = route(paths, http_method=["GET", "HEAD"])(_page)
    picture = route("/web/pictures/{game:str}", http_method=["GET", "HEAD"])(_picture)
    missing = NotFound("no_such_file", "The web client has no such file.")
    return Router(
        "/",
        route_handlers=[page, picture, *files],
        middleware=[_Files()],
        exception_handlers={NotFoundException: lambda request, _: errors.respond(request, missing)},
        include_in_schema=False,
    )
