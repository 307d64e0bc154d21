"""The wheel alone, outside the checkout, serves a night without the training libraries."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.servers import Server, finish, ok

ROOT = Path(__file__).parents[1]
ONLY_THE_WHEEL = """
import sys
sys.modules.update(dict.fromkeys(["gymnasium", "numba", "stable_baselines3", "torch"]))
sys.path = [path for path in sys.path if "site-packages" in path or not path.startswith(%r)]
sys.path.insert(0, %r)
"""


def test_the_wheel_serves_every_homie(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    (site / "sitecustomize.py").write_text(ONLY_THE_WHEEL % (str(ROOT), str(site)))
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.chdir(tmp_path)
    where = [sys.executable, "-c", "import nightcap_api; print(nightcap_api.__file__)"]
    assert subprocess.check_output(where, text=True).startswith(str(site))
    with Server(tmp_path / "nights.db") as server:
        for path in "/", "/web/js/main.js", "/web/css/base.css", "/web/icon.svg":
            assert server.http.get(path).status_code == 200
        games = {game["id"]: game for game in ok(server.http.get("/v1/games"))["games"]}
        for game in games["drink-exchange"], games["beer-run"]:
            for name in "index.js", "css/table.css":
                assert server.http.get(game["screens"].replace("index.js", name)).status_code == 200
        assert all(server.http.get(game["picture"]).status_code == 200 for game in games.values())
        levels = games["drink-exchange"]["homies"]
        assert finish(server.table(1, homies=levels))["winners"]
