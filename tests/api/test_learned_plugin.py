"""A plug-in's `learned`, on a server that runs the plug-in in a process of its own."""

import pytest

from nightcap_core import find_game
from tests.plugins import install, use_site
from tests.policies import save_policy_for
from tests.servers import Server, finish, ok

pytestmark = pytest.mark.slow

SOURCE = """
from pathlib import Path
from nightcap_core.games.minigames.flip_a_war import FlipAWar

class Fitting(FlipAWar, frozen=True):
    id, learned = "fitting", Path(__file__).with_name("own.safetensors")

class Misfit(FlipAWar, frozen=True):
    id, learned = "misfit", Fitting.learned

class Missing(FlipAWar, frozen=True):
    id, learned = "missing", Path(__file__).with_name("missing.safetensors")
"""


def test_it_plays_by_its_file_and_a_bad_file_stops_no_table(db, tmp_path, monkeypatch):
    site = use_site(monkeypatch, tmp_path / "site")
    install(site, "own", SOURCE, "Fitting", "Misfit", "Missing")
    twin = type("Fitting", (find_game("flip-a-war").script,), {"id": "fitting"})
    save_policy_for(twin, site / "own.safetensors")
    with Server(db, "--no-rate-limit") as server:
        levels = {one["id"]: one["homies"] for one in ok(server.http.get("/v1/games"))["games"]}
        assert levels["missing"] == ["easy", "normal", "hard"]
        for game, warned, says in ("fitting", "", "How often"), ("misfit", "'fitting/1'", "It "):
            ada = server.open(game=game, homies=["learned"])
            warnings = "".join(ada.view()["warnings"])
            assert (warned in warnings, bool(warnings)) == (True, bool(warned))
            ok(ada.send({"type": "start"}))
            assert finish([ada])["winners"]
            assert ok(ada.get("/weighing", step=3))["says"].startswith(says)
