"""Who is calling, and whether their request is let in."""

import re
from typing import Annotated, Any, TypeAlias

from litestar.connection import ASGIConnection, Request
from litestar.di import NamedDependency
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult
from litestar.params import HeaderParameter, SkipValidation

from nightcap_api.runtime.errors import Unauthorized
from nightcap_api.runtime.services import Caller
from nightcap_core import Malformed
from nightcap_core.text import quoted

Connection: TypeAlias = ASGIConnection[Any, Caller, Any, Any]
TheCaller: TypeAlias = NamedDependency[SkipValidation[Caller]]
Key: TypeAlias = Annotated[
    str | None,
    HeaderParameter(name="Idempotency-Key", schema_extra={"min_length": 1, "max_length": 255}),
]

# A key in a route's `opt`. For a guard, Litestar would copy the handler on every request.
NEEDS_TOKEN = "needs_token"

_BEARER = re.compile(r"bearer +([!-~]{1,256})", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]{1,15}")


class Admission(AbstractAuthenticationMiddleware):
    async def authenticate_request(self, connection: Connection) -> AuthenticationResult:
        scope, header = connection.scope, connection.headers.get("authorization")
        bearer = _BEARER.fullmatch(header or "")
        if header is not None and not bearer:
            raise Unauthorized("bad_token", "The Authorization header must read `Bearer TOKEN`.")
        services = connection.app.state.services
        caller = await services.admit(host_of(connection), bearer and bearer[1])
        if scope["query_string"]:
            _require_strict_query(connection)
        if NEEDS_TOKEN in connection.route_handler.opt:
            caller.known_guest()
        return AuthenticationResult(caller, None)


def host_of(connection: Connection) -> str:
    return connection.client.host if connection.client else ""


async def provide_caller(request: Request[Caller, Any, Any]) -> Caller:
    return request.user


def _require_strict_query(connection: Connection) -> None:
    """Litestar would take the last of two values, and `1e3` for a whole number."""
    for name in "step", "seat", "limit", "cursor", "game":
        text, *more = connection.query_params.getall(name, ["0"])
        if more:
            raise Malformed("bad_query", f"Give `{name}` once.")
        if name in ("step", "seat", "limit") and text != "all" and not _NUMBER.fullmatch(text):
            raise Malformed(
                "bad_query", f"`{name}` must be a whole number of up to 15 digits: {quoted(text)}."
            )
