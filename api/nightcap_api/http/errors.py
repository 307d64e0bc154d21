"""Every error as `application/problem+json`, with a stable code."""

import logging
from http import HTTPStatus

from litestar.exceptions import HTTPException
from msgspec import Struct

from nightcap_core import Illegal, Malformed, Refusal, Untimely
from nightcap_core.refusal import Forbidden
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable
from nightcap_replays.errors import MissingGame

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("nightcap")
_REFUSALS = {Malformed: 400, Forbidden: 403, Untimely: 409, Illegal: 422}
_ROUTING = {
    404: ("no_such_route", "There is no such route. /openapi.json lists them."),
    405: ("wrong_method", "This route does not take that method. /openapi.json lists them."),
}


class Problem(Struct, frozen=True):
    """`code` is stable, for programs. `detail` is for people."""

    type: str
    title: str
    status: int
    code: str
    detail: str


class HttpError(Exception):
    def __init__(
        self, status: int, code: str, detail: str, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(detail)
        self.problem = Problem("about:blank", HTTPStatus(status).phrase, status, code, detail)
        self.headers = headers or {}


def unauthorized(code: str, detail: str) -> HttpError:
    return HttpError(401, code, detail, {"www-authenticate": "Bearer"})


def try_later(status: int, code: str, detail: str, seconds: int = 1) -> HttpError:
    return HttpError(status, code, detail, {"retry-after": str(seconds)})


def explained(error: Exception) -> HttpError:
    """A store's own words go to the operator's log: they can name paths, or quote a secret."""
    match error:
        case HttpError():
            return error
        case Refusal():
            return HttpError(_REFUSALS[type(error)], error.code, error.detail)
        case NoSuchNight():
            return HttpError(404, "no_such_night", str(error))
        case Conflict():
            return try_later(503, "busy", "Other writes kept coming first. Send it again.")
        case Unavailable():
            _log.warning("%s", error)
            return try_later(503, "store_unavailable", "The database is not answering. Try again.")
        case BadLog():
            return HttpError(409, "damaged_night", "This night's stored log is damaged.")
        case MissingGame():
            return HttpError(409, "needs_upgrade", str(error))
        case HTTPException(status_code=status) if status < 500:
            code, detail = _ROUTING.get(status, ("bad_request", f"{error.detail}."))
            return HttpError(status, code, detail, error.headers)
    _log.error("A request failed.", exc_info=error)
    return HttpError(500, "server_fault", "The server has a fault. Its log has the details.")
