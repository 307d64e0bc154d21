"""The OpenAPI document, with schemas made from the very types that are decoded and encoded."""

import re
from functools import cache
from importlib.metadata import version
from typing import Literal, NamedTuple

import msgspec

from nightcap_api import messages as m
from nightcap_api.http import errors
from nightcap_api.http.schemas import Json, components, ref
from nightcap_api.settings import MAX_PAGE
from nightcap_core import Review, View
from nightcap_core.game import AnyGame
from nightcap_core.registry import all_games

# JSON Lines has no registered type, and client generators drop an answer whose type is unknown.
LOG_MEDIA_TYPE = "text/plain; charset=utf-8"

_NIGHT = "/v1/nights/{night}"
_FILE = "application/octet-stream"
_TEXT: Json = {"type": "string"}
_SEAT: Json = {"type": "integer", "minimum": 0}
_SECURITY: dict[str, list[Json]] = {
    "unused": [],
    "optional": [{}, {"token": []}],
    "needed": [{"token": []}],
}
_QUERIES: dict[str, tuple[str, Json, str]] = {
    "step": ("step", {"type": "integer", "minimum": 1}, "A record's `seq`; by default the last."),
    "seat": ("seat", _SEAT, "One of the caller's seats; any seat once the night is over."),
    "eyes": (
        "seat",
        {"anyOf": [_SEAT, {"const": "all"}]},
        "One of the caller's seats; any seat, or `all`, once the night is over.",
    ),
    "limit": ("limit", {"type": "integer", "minimum": 1, "maximum": MAX_PAGE}, "Nights a page."),
    "cursor": ("cursor", _TEXT, "The `next` of the page before."),
}


class Operation(NamedTuple):
    name: str
    route: str
    summary: str
    answer: type | str
    """A type, or the media type of a text."""
    body: type | str | None = None
    status: int = 200
    token: Literal["unused", "optional", "needed"] = "optional"
    query: tuple[str, ...] = ()


OPERATIONS = (
    Operation("health", "GET /health", "Whether the store answers", m.Health, token="unused"),
    Operation("metrics", "GET /metrics", "This process, for Prometheus", "text/plain"),
    Operation("list_games", "GET /v1/games", "Games, their options and their Homies", m.Games),
    Operation("get_game", "GET /v1/games/{game}/{version}", "One version of a game", m.GameInfo),
    Operation("read_pack", "POST /v1/games/{game}/packs", "Check a card pack", m.ReadPack, _FILE),
    Operation("open_night", "POST /v1/nights", "Open a night", m.NightOpened, m.OpenNight, 201),
    Operation(
        "list_nights",
        "GET /v1/nights",
        "The caller's nights, newest first",
        m.Page,
        token="needed",
        query=("limit", "cursor"),
    ),
    Operation(
        "get_record",
        "GET /v1/record",
        "The caller's wins, luck and trading",
        m.GuestRecord,
        token="needed",
    ),
    Operation("find_code", "GET /v1/codes/{code}", "The night that a code joins", m.FoundNight),
    Operation("join", f"POST {_NIGHT}/seats", "Take a seat", m.Seated, m.TakeSeat, 201),
    Operation(
        "give_pass",
        f"POST {_NIGHT}/passes",
        "Get a pass that moves a seat to another browser",
        m.GivenPass,
        m.AskForPass,
        201,
        "needed",
    ),
    Operation("move_in", f"POST {_NIGHT}/move-ins", "Use a pass", m.Seated, m.UsePass, 201),
    Operation(
        "send_command",
        f"POST {_NIGHT}/commands",
        "Answer a prompt, or give a host's command",
        View,
        m.SendCommand,
        token="needed",
    ),
    Operation("get_view", f"GET {_NIGHT}", "The caller's view", View, query=("seat",)),
    Operation(
        "stream",
        f"GET {_NIGHT}/stream",
        "The view now and after changes: each event's data is a View, and its id the seq",
        "text/event-stream",
    ),
    Operation("replay", f"GET {_NIGHT}/replay", "An earlier view", View, query=("step", "eyes")),
    Operation("get_log", f"GET {_NIGHT}/log", "A finished night's log file", LOG_MEDIA_TYPE),
    Operation("get_review", f"GET {_NIGHT}/review", "A finished night's review", Review),
    Operation(
        "open_fork",
        f"POST {_NIGHT}/forks",
        "Play a finished night on from some round",
        m.Seated,
        m.OpenFork,
        201,
    ),
    Operation(
        "check_log",
        "POST /v1/logs/check",
        "Verify a log file, and get it back as plain UTF-8",
        LOG_MEDIA_TYPE,
        _FILE,
    ),
    Operation(
        "replay_log",
        "POST /v1/logs/replay",
        "A view from a log file, which is not stored",
        View,
        _FILE,
        query=("step", "eyes"),
    ),
    Operation("reach", "GET /v1/reach", "Addresses for phones on the same network", m.Reach),
    Operation("qr_code", "POST /v1/qr", "A text as a QR code", m.Qr, m.AskForQr),
)


@cache
def document(only: AnyGame | None = None) -> bytes:
    """For every version of every game, or for `only` that one."""
    named = [kind for op in OPERATIONS for kind in (op.answer, op.body) if isinstance(kind, type)]
    paths: dict[str, Json] = {}
    for operation in OPERATIONS:
        method, path = operation.route.split()
        paths.setdefault(path, {})[method.lower()] = _operation(operation)
    return msgspec.json.encode(
        {
            "openapi": "3.1.0",
            "info": {"title": "Nightcap", "version": version("nightcap")},
            "paths": paths,
            "components": {
                "schemas": components(named, [only] if only else all_games()),
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
    )


def _operation(operation: Operation) -> Json:
    answer = operation.answer
    described: Json = {
        "operationId": operation.name,
        "summary": operation.summary,
        "security": _SECURITY[operation.token],
        "parameters": _parameters(operation),
        "responses": {
            str(operation.status): {
                "description": operation.summary,
                "content": {answer: {"schema": _TEXT}}
                if isinstance(answer, str)
                else _json(answer),
            },
            "4XX": _problem("The request was refused, and changed nothing."),
            "503": _problem("The store is not answering. Send the request again."),
        },
    }
    if isinstance(operation.body, str):
        content = {operation.body: {"schema": _TEXT | {"format": "binary"}}}
        described["requestBody"] = {"required": True, "content": content}
    elif operation.body is not None:
        described["requestBody"] = {"required": True, "content": _json(operation.body)}
    return described


def _parameters(operation: Operation) -> list[Json]:
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": _TEXT}
        for name in re.findall(r"{(\w+)}", operation.route)
    ]
    for name, schema, description in (_QUERIES[query] for query in operation.query):
        parameters.append(
            {"name": name, "in": "query", "schema": schema, "description": description}
        )
    if operation.route.startswith("POST /v1/nights"):
        key = _TEXT | {"minLength": 1, "maxLength": 255}
        parameters.append({"name": "Idempotency-Key", "in": "header", "schema": key})
    return parameters


def _problem(description: str) -> Json:
    content = {errors.MEDIA_TYPE: {"schema": ref(errors.Problem)}}
    return {"description": description, "content": content}


def _json(kind: type) -> Json:
    return {"application/json": {"schema": ref(kind)}}
