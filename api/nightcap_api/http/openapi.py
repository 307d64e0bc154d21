"""The OpenAPI document. Litestar writes it from the handlers, and msgspec the bodies' schemas."""

from dataclasses import replace
from importlib.metadata import version
from threading import Lock
from typing import Any

from litestar import Litestar, MediaType, Request
from litestar.openapi import OpenAPIConfig, spec
from litestar.openapi.plugins import JsonRenderPlugin, SwaggerRenderPlugin
from litestar.plugins import OpenAPISchemaPlugin
from litestar.router import Router
from litestar.typing import FieldDefinition
from msgspec import Struct

from nightcap_api.http import errors, schemas
from nightcap_api.http.auth import NEEDS_TOKEN
from nightcap_core.game import AnyGame
from nightcap_core.registry import all_games

# JSON Lines has no registered type, and client generators drop an answer whose type is unknown.
TEXT = "text/plain"
_COMPLETING = Lock()
WITH_TOKEN: dict[str, Any] = {"opt": {NEEDS_TOKEN: True}, "security": [{"token": []}]}


class Upload(spec.Operation):
    """A route whose body is a file."""

    def __init__(self, **fields: Any) -> None:
        file = spec.Schema(type=spec.OpenAPIType.STRING, format=spec.OpenAPIFormat.BINARY)
        content = {"application/octet-stream": spec.OpenAPIMediaType(file)}
        fields["request_body"] = spec.RequestBody(content, required=True)
        super().__init__(**fields)


class StructSchemas(OpenAPISchemaPlugin):
    """Bodies are described by the library that decodes them, so the two cannot differ."""

    def __init__(self) -> None:
        self.named: dict[type, None] = {}

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        return field_definition.is_subclass_of(Struct)

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Any:
        self.named[field_definition.annotation] = None
        # Only its name counts: `document` fills it in.
        return schema_creator.create_component_schema(field_definition, [], {})


def config() -> OpenAPIConfig:
    # The page loads its script from elsewhere, so it must not share the web client's storage.
    headers = {"content-security-policy": "sandbox allow-scripts allow-forms allow-downloads"}
    return OpenAPIConfig(
        "Nightcap",
        version("nightcap"),
        components=spec.Components(
            security_schemes={"token": spec.SecurityScheme("http", scheme="bearer")}
        ),
        openapi_router=Router(
            "/schema",
            route_handlers=[],
            response_headers=headers,
            include_in_schema=False,
            before_request=ready,
        ),
        operation_id_creator=lambda handler, *_: handler.handler_name,
        render_plugins=[SwaggerRenderPlugin(), JsonRenderPlugin(media_type=MediaType.JSON)],
    )


async def ready(request: Request[Any, Any, Any]) -> None:
    """Describing every game would slow each start of a server, so it waits for a reader."""

    def once(app: Litestar) -> None:
        with _COMPLETING:
            if not app.state.get("described"):
                _complete(app)
                app.state.described = True

    await request.app.state.services.workers.in_thread(once, request.app)


def _complete(app: Litestar) -> None:
    """Adds what holds for every route: a token is optional, and any error is a problem."""
    problem = spec.Reference(schemas.ref(errors.Problem)["$ref"])
    content = {errors.MEDIA_TYPE: spec.OpenAPIMediaType(problem)}
    problems = {
        "4XX": spec.OpenAPIResponse(
            "The request was refused, and changed nothing.", content=content
        ),
        "503": spec.OpenAPIResponse("The server is busy. Send the request again.", content=content),
    }
    for path in (app.openapi_schema.paths or {}).values():
        for operation in filter(None, (path.get, path.post)):
            operation.security = operation.security or [{}, {"token": []}]
            operation.responses = {**dict([*(operation.responses or {}).items()][:1]), **problems}
    app.openapi_schema.components = document(app, all_games()).components


def document(app: Litestar, games: list[AnyGame]) -> spec.OpenAPI:
    whole = app.openapi_schema
    own = schemas.components(list(app.plugins.get(StructSchemas).named), games)
    return replace(whole, components=replace(whole.components, schemas=own))
