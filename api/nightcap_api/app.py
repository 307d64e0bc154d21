"""The Litestar application."""

from typing import Any

from litestar import Litestar, Response
from litestar.config.cors import CORSConfig
from litestar.datastructures import State

from nightcap_api.http import errors
from nightcap_api.http.auth import AnyRequest
from nightcap_api.routes.nights import PAGES, ROUTES
from nightcap_api.runtime.services import Bar

# Tokens travel in a header and never in a cookie, so a page from anywhere may be a client.
_CORS = CORSConfig(allow_origins=["*"], expose_headers=["Retry-After", "Location"], max_age=86400)


def create_app(bar: Bar) -> Litestar:
    return Litestar(
        [*ROUTES, *PAGES],
        state=State({"bar": bar}),
        lifespan=[bar.running()],
        exception_handlers={Exception: _problem},
        cors_config=_CORS,
        openapi_config=None,
        logging_config=None,
    )


def _problem(request: AnyRequest, error: Exception) -> Response[Any]:
    explained = errors.explained(error)
    bar: Bar = request.app.state["bar"]
    bar.metrics.problems.labels(explained.problem.status, explained.problem.code).inc()
    return Response(
        explained.problem,
        status_code=explained.problem.status,
        media_type=errors.MEDIA_TYPE,
        headers={"cache-control": "no-store", **explained.headers},
    )
