import json
import re
from pathlib import Path

import jsonschema
import pytest
from openapi_spec_validator import validate

from nightcap_core.records import commands
from tests.api.test_groups import every_route
from tests.servers import Guest, auth, finish, ok


@pytest.fixture(scope="module")
def document(server):
    return ok(server.http.get("/openapi.json"))


def check(document, value, schema):
    jsonschema.validate(value, schema | {"components": document["components"]})


def pattern(path):
    return re.sub(r"{\w+}", "[^/]+", path)


def operations(document):
    return {
        f"{method.upper()} {path}": operation["operationId"]
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def test_the_document_is_valid_and_has_a_page(server, document):
    validate(document)
    # Two types of one name would get their modules' names, and rename a released schema.
    assert all(name.isalnum() for name in document["components"]["schemas"])
    assert ok(server.http.get("/schema/openapi.json")) == document
    page = server.http.get("/schema")
    assert "send_command" in page.text
    sandbox, *allowed = page.headers["content-security-policy"].split()
    assert sandbox == "sandbox"
    assert "allow-forms" in allowed, "Authorize is a form"
    assert "allow-same-origin" not in allowed, "it could read the web client's token"


def test_every_route_is_documented(document):
    manual = (Path(__file__).parents[2] / "docs/clients/api.md").read_text()
    assert set(operations(document)) <= set(re.findall(r"`((?:GET|POST) [^`?]+)", manual))
    for command in commands.SENT:
        assert f"`{command.__struct_config__.tag}`" in manual


def test_real_requests_and_answers_fit_their_schemas(server, document):
    exchanges = []
    server.http.event_hooks["response"].append(exchanges.append)
    try:
        ada, bo = server.table(homies=["easy"], options={"timer": None})
        ada.order(beer=3), ada.order("order-1-1"), server.health(), server.http.get("/v1/games")
        server.http.get(f"/v1/codes/{server.open().code}")
        seat_pass = {"pass": bo.post("/passes", {"seat": 2}).json()["pass"]}
        server.http.post("/v1/passes/find", json=seat_pass), bo.post("/move-ins", seat_pass)
        bo.post(f"/claims/{bo.post('/claims', {'seat': 2}).json()['id']}", {"allow": False})
        for game in "beer-run", "beer-run-party", "drink-exchange-table":
            server.table(4, game=game)
        server.http.get("/v1/games/beer-run/1"), server.http.get("/v1/reach")
        server.http.get("/v1/games/beer-run/1/lesson", params={"card": "medusa"})
        server.http.post("/v1/qr", json={"text": "x"})
        server.http.post("/v1/rooms", json={"game": "beer-run"})
        bo.post("/reactions", {"reaction": "wow"})
        finish([ada, bo])
        ada.get("/evening"), ada.post("/choosing", {"on": True})
        ada.post("/finale", {"on": True}), ada.view(), ada.get("/recap")
        ada.get("/review"), server.http.get("/v1/record", headers=auth(ada.token))
        Guest(server, ok(ada.post("/forks", {"round": 2, "seat": 1}), 201)).view()
        ada.get("/captions"), ada.get("/coach", seat=0)
        ada.get("/weighing", step=ada.view()["seq"] - 1)
        ada.get("/replay", step=1), server.http.get("/v1/nights", headers=auth(ada.token))
        kept = server.http.post("/v1/history/codes", json={}, headers=auth(ada.token)).json()
        server.http.post("/v1/history/carry", json={"code": kept["code"]})
        server.http.post("/v1/history/leave", headers=auth(ada.token))
        every_route(server)
    finally:
        server.http.event_hooks["response"].clear()
    seen = set()
    for answer in exchanges:
        request = answer.request
        fits = [one for one in document["paths"] if re.fullmatch(pattern(one), request.url.path)]
        path = min(fits, key=lambda one: one.count("{"))
        operation = document["paths"][path][request.method.lower()]
        seen.add(operation["operationId"])
        described = operation["responses"]["4XX" if answer.is_error else str(answer.status_code)]
        check(
            document, answer.json(), described["content"][answer.headers["content-type"]]["schema"]
        )
        if request.content and "requestBody" in operation:
            body = operation["requestBody"]["content"]["application/json"]["schema"]
            check(document, json.loads(request.content), body)
    not_json = {"stream", "get_log", "check_log", "replay_log", "read_pack", "metrics"}
    of_files = {"replay_checked_log", "caption_checked_log", "review_checked_log"}
    assert {*operations(document).values()} - seen == not_json | of_files


def test_the_schema_knows_a_games_commands(document):
    with pytest.raises(jsonschema.ValidationError):
        check(
            document,
            {"command": {"type": "order", "units": {"mead": 1}}},
            {"$ref": "#/components/schemas/SendCommand"},
        )


def test_the_log_has_a_media_type_that_generators_know(server, document):
    ada = server.open()
    ok(ada.send({"type": "end"}))
    described = document["paths"]["/v1/nights/{night}/log"]["get"]["responses"]["200"]["content"]
    assert [*described] == ["text/plain"]
    assert ada.get("/log").headers["content-type"] == "text/plain; charset=utf-8"
