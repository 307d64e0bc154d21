"""The web client's files, from memory, compressed, and under a strict content security policy."""

import gzip
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from nightcap_api.answers import Answer
from nightcap_api.http.auth import Call
from nightcap_api.http.errors import HttpError
from nightcap_core.game import AnyGame
from nightcap_core.registry import all_games

PAGE = "index.html"

_FOLDER = Path(__file__).with_name("web")
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    # Asked for again on every load, so that an upgrade never mixes old modules with new.
    "cache-control": "no-cache",
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "vary": "accept-encoding",
}


class _File(NamedTuple):
    media_type: str
    plain: bytes
    zipped: bytes
    etag: str


def screens_path(game: AnyGame) -> str:
    return f"games/{game.rules}/"


@cache
def _files() -> dict[str, _File]:
    folders = {screens_path(game): game.screens for game in all_games() if game.screens}
    return dict(file for path, one in {"": _FOLDER, **folders}.items() for file in _walk(one, path))


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, _File]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{path}{entry.name}/")
        elif media_type := _MEDIA_TYPES.get(Path(entry.name).suffix):
            data = entry.read_bytes()
            etag = f'W/"{hashlib.sha256(data).hexdigest()[:20]}"'
            yield path + entry.name, _File(media_type, data, gzip.compress(data, mtime=0), etag)


def answer(call: Call, name: str) -> Answer:
    file = _files().get(name)
    if file is None:
        raise HttpError(404, "no_such_file", "The web client has no such file.")
    headers = _HEADERS | {"etag": file.etag}
    if file.etag in (call.header(b"if-none-match") or ""):
        return Answer(b"", 304, file.media_type, headers)
    if "gzip" in (call.header(b"accept-encoding") or ""):
        return Answer(file.zipped, 200, file.media_type, headers | {"content-encoding": "gzip"})
    return Answer(file.plain, 200, file.media_type, headers)
