"""The README's and the docs' examples run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nightcap_core.games.beer_run.rulebooks.v1 import V1
from nightcap_replays import open_store
from tests.servers import Guest, Server, eventually, finish, ok

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert (
        page.name == "README.md" or f"({page.relative_to(ROOT).as_posix()})" in PAGES[0].read_text()
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text())
    missing = [
        f"{path}#{anchor}"
        for path, anchor in links
        if anchor not in anchors(page.parent / (path or page.name))
    ]
    assert missing == []


@pytest.mark.parametrize("page", ["README.md", "docs/hosts/beer-run-minigames.md"])
def test_the_count_of_minigames(page):
    assert re.findall(r"(\d+) minigames", (ROOT / page).read_text()) == [str(len(V1.cards))]


def test_the_readme_shows_the_ppo_example_that_is_tested():
    assert (ROOT / "examples/train_ppo.py").read_text() in blocks("README.md", "python")


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks("docs/authors/architecture.md", "python")[0], names)
    assert names["night"].over


def test_the_client_example(tmp_path):
    names, script = {}, blocks("docs/clients/api.md", "python")[0]
    with Server(tmp_path / "nights.db") as server:
        exec(script.replace("http://127.0.0.1:8000", server.url), names)
    assert names["view"]["winners"]


def test_the_curl_example(tmp_path):
    with Server(tmp_path / "nights.db") as server:
        env = os.environ | {"URL": server.url, "no_proxy": "*"}
        script = blocks("docs/clients/api.md", "sh")[0]
        assert subprocess.check_output(["bash", "-ec", script], env=env, timeout=60) == b"2\n"


def test_the_bot_plays_on_through_a_kill(tmp_path):
    with Server(tmp_path / "nights.db") as server:
        command = [sys.executable, ROOT / "examples/bot.py", server.url, "Ada"]
        env = os.environ | {"no_proxy": "*"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as bot:
            try:
                bo = Guest(server, {"night": bot.stdout.readline().split()[1]}).invite("Bo")
                eventually(lambda: bo.view()["waiting"] == [3])
                server.kill()
                server.start()
                ok(bo.order(soda=2))
                finish([bo])
                assert "The winners:" in bot.communicate(timeout=30)[0]
            finally:
                bot.kill()
    with open_store(server.db) as store:
        records = store.verify(bo.night).records
    assert [record.by for record in records if record.seat == 0 and record.prompt] == ["guest"] * 8
