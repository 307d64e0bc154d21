"""Every error as a problem (RFC 9457), with a stable code."""

import logging
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from nightcap_api.runtime.errors import Busy, NotFound, TooMany, Unauthorized
from nightcap_api.settings import MAX_HEAD_BYTES
from nightcap_core.night.faults import GameFault
from nightcap_core.refusal import Forbidden, Illegal, Malformed, Refusal, Untimely
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable
from nightcap_replays.errors import MissingGame, RulesChanged
from nightcap_replays.store.groups.tables import Missing

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("nightcap")
_REFUSALS = {
    Malformed: 400,
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    Missing: 404,
    Untimely: 409,
    TooMany: 429,
    Busy: 503,
    Illegal: 422,
}
_BY_STATUS = {
    400: ("bad_http", "That is no valid HTTP request."),
    404: ("no_such_route", "There is no such route. /openapi.json lists them."),
    405: ("wrong_method", "This route does not take that method. /openapi.json lists them."),
    408: ("body_incomplete", "The body did not arrive whole in time."),
    413: ("body_too_large", "This route does not take so large a body."),
    431: ("head_too_large", f"A request's line and headers have {MAX_HEAD_BYTES:,} bytes at most."),
}


class Problem(Struct, frozen=True, omit_defaults=True):
    """`code` is stable, for programs. `detail` is for people."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    field: str | None = None
    """The path to a value that does not fit, such as `options.timer`."""


def problem_of(error: Exception) -> Problem:
    status, code, detail = _explained(error)
    field = error.field if isinstance(error, Malformed) else None
    return Problem("about:blank", HTTPStatus(status).phrase, status, code, detail, field)


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    problem = problem_of(error)
    request.app.state.services.metrics.problems.labels(problem.status, problem.code).inc()
    headers = {"cache-control": "no-store", **(getattr(error, "headers", None) or {})}
    if problem.status in (429, 503):
        headers["retry-after"] = str(getattr(error, "seconds", 1))
    elif problem.status == 401:
        headers["www-authenticate"] = "Bearer"
    return Response(problem, status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)


def _explained(error: Exception) -> tuple[int, str, str]:
    """A store's own words go to the operator's log: they can name paths, or quote a secret."""
    match error:
        case Refusal():
            statuses = (status for kind, status in _REFUSALS.items() if isinstance(error, kind))
            return next(statuses, 422), error.code, error.detail
        case GameFault():
            return 409, "game_fault", f"{error} The server's log has the details."
        case NoSuchNight():
            return 404, "no_such_night", str(error)
        case Conflict():
            return 503, "busy", "Other writes kept coming first. Send it again."
        case Unavailable():
            _log.warning("%s", error)
            return 503, "store_unavailable", "The database is not answering. Try again."
        case BadLog():
            return 409, "damaged_night", "This night's stored log is damaged."
        case RulesChanged():
            return 409, "rules_changed", str(error)
        case MissingGame():
            return 409, "needs_upgrade", str(error)
        case HTTPException(status_code=400, extra=[{"key": key, "message": message}, *_]):
            return 400, "bad_query", f"Bad `{key}`: {message}."
        case HTTPException(status_code=status) if status in _BY_STATUS:
            code, detail = _BY_STATUS[status]
            return status, code, error.extra["detail"] if isinstance(error.extra, dict) else detail
    _log.error("A request failed.", exc_info=error)
    return 500, "server_fault", "The server has a fault. Its log has the details."
