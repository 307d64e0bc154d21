import json

import pytest
from click.testing import CliRunner

from nightcap_cli import main


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "NIGHTCAP_DB", "NIGHTCAP_DEBUG", "FORCE_COLOR", "TTY_COMPATIBLE", "LINES":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def nightcap():
    def run(*words, typed="", status=0):
        result = CliRunner().invoke(main, map(str, words), typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        assert "has a bug" not in result.output
        return result

    return run


@pytest.fixture
def played(nightcap):
    """Plays these answers into the default database, and returns the night's id."""

    def play(*answers, name="Ada", seed="3"):
        typed = "".join(f"{answer}\n" for answer in answers)
        return nightcap("play", "--name", name, "--seed", seed, typed=typed).stdout.split()[3]

    return play


@pytest.fixture
def finished(played):
    return played("buy 3 beer", *["auto"] * 7)


@pytest.fixture
def view(nightcap):
    return lambda *words: json.loads(nightcap("replay", *words, "--json").stdout)
