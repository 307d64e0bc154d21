from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import asdict

from nightcap_api import server
from nightcap_api.settings import Limits, Rate, Storage
from nightcap_cli import main


@pytest.fixture
def served(monkeypatch):
    """The settings that the server is started with, or else the error."""

    def run(*flags, **environment):
        started = []
        monkeypatch.setattr(server, "serve", lambda settings, *_: started.append(settings))
        result = CliRunner().invoke(main, ["serve", *flags], env=environment)
        assert result.exit_code == (0 if started else 2), result.output
        return started[0] if started else result.output

    return run


def test_by_default_no_finished_night_is_deleted(served):
    settings = served()
    assert (settings.storage, settings.limits) == (Storage(keep_days=None), Limits())


def test_flags_come_before_the_environment(served):
    settings = served(
        *("--keep-days", "90", "--max-size", "1.5 GB", "--game-seconds", "0.5"),
        NIGHTCAP_KEEP_DAYS="1",
        NIGHTCAP_MIN_FREE="0",
        NIGHTCAP_BACKUPS="backups",
        NIGHTCAP_LIMITS="nights=20,6/h streams=7",
    )
    assert settings.storage == Storage(90, min_free=0, max_size=3 * 2**29, backups=Path("backups"))
    assert settings.limits == Limits(nights=Rate(20, 1 / 600), streams=7)
    assert settings.game_seconds == 0.5


@pytest.mark.parametrize(("name", "usual"), asdict(Limits()).items())
def test_every_limit_can_be_set(served, name, usual):
    typed, meant = ("3,2/s", Rate(3, 2)) if isinstance(usual, Rate) else ("2KB", 2048)
    assert served("--limit", f"{name}={typed}").limits == Limits(**{name: meant})


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--limit night=1", "no limit 'night'"),
        ("--limit nights=20", "is no rate"),
        ("--limit nights=20,0/h", "is no rate"),
        ("--limit streams=-1", "no whole number"),
        ("--limit streams=1 --no-rate-limit", "not both"),
        ("--max-size 500", "has no unit"),
        ("--keep-days 0", "above 0"),
        ("--keep-days nan", "above 0"),
    ],
)
def test_a_bad_setting_is_named(served, flags, cause):
    assert cause in served(*flags.split())
