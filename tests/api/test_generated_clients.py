"""Clients that the usual generators make from /openapi.json."""

import json
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.servers import ok

ROOT = Path(__file__).parents[2]
WORKSPACE = Path(__file__).with_name("generated")


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def folder(server, tmp_path):
    (tmp_path / "openapi.json").write_text(json.dumps(ok(server.http.get("/openapi.json"))))
    return tmp_path


def test_a_python_client_plays_both_games_and_tells_all_apart(server, folder, monkeypatch):
    # Its hooks only reformat the code.
    (folder / "config.json").write_text('{"post_hooks": []}')
    flags = "--path openapi.json --config config.json --meta none --output-path bar_client"
    generate = sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"
    run(folder, *generate, *flags.split())
    monkeypatch.syspath_prepend(folder)
    m = import_module("bar_client.models")
    client = import_module("bar_client").Client(server.url, httpx_args={"trust_env": False})

    def call(operation, *path, **more):
        route = import_module(f"bar_client.api.default.{operation}")
        answer = route.sync(*path, client=client, **more)
        assert not isinstance(answer, m.Problem | None), answer
        return answer

    def started(game, options):
        body = m.OpenNight(game, "Ada", ["easy"] * 3, options, seed="generated")
        opened = call("open_night", body=body)
        client.get_httpx_client().headers["Authorization"] = f"Bearer {opened.token}"
        return call("send_command", opened.night, body=m.SendCommand(m.Start(m.StartType.START)))

    def finished(view, answer):
        while view.phase != m.ViewPhase.OVER:
            prompt = view.prompts[0]
            body = m.SendCommand(prompt.choices[0] if prompt.choices else answer, prompt.key)
            view = call("send_command", view.night, body=body)
        assert view.to_dict() == client.get_httpx_client().get(f"/v1/nights/{view.night}").json()
        assert view.winners
        return view

    def kinds(view):
        return type(view.options), type(view.table)

    with client:
        order = m.Order(m.OrderType.ORDER, m.Units())
        view = finished(started("drink-exchange", m.ExchangeOptions()), order)
        assert kinds(view) == (m.ShownExchangeOptions, m.ExchangeTable)
        assert len(call("get_review", view.night).rounds) == 8

        autopilot = m.Autopilot(m.AutopilotType.AUTOPILOT)
        view = finished(started("beer-run", m.FullOptions(rounds=3)), autopilot)
        assert kinds(view) == (m.ShownFullOptions, m.BeerRunTable)
        assert view.options.rounds == 3

        for game, options, shown, table in (
            ("beer-run-mini", m.MiniOptions, m.ShownMiniOptions, m.BeerRunTable),
            ("beer-run-party", m.PartyOptions, m.ShownPartyPackOptions, m.BeerRunTable),
            ("drink-exchange-table", m.RealTableOptions, m.ShownRealTableOptions, m.RealTableView),
        ):
            assert kinds(started(game, options())) == (shown, table)


def test_a_typescript_client_checks_and_plays_both_games(server, folder):
    generator = WORKSPACE / "node_modules/.bin/openapi-typescript"
    if not (shutil.which("node") and generator.exists()):
        pytest.skip("Node.js and `npm ci` are needed.")
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(WORKSPACE / "play.ts", folder / "play.mts")
    # Or a request would have to spell out each field that has a default.
    run(folder, generator, "openapi.json", "-o", "schema.d.ts", "--default-non-nullable=false")
    flags = "--strict --target es2022 --module es2022 --moduleResolution bundler"
    run(folder, ROOT / "node_modules/.bin/tsc", *flags.split(), "play.mts")
    exchange, beer_run = map(json.loads, run(folder, "node", "play.mjs", server.url).splitlines())
    assert (exchange["game"], beer_run["game"]) == ("drink-exchange", "beer-run")
    assert exchange["winners"]
    assert beer_run["winners"]
    assert beer_run["options"]["rounds"] == 3
