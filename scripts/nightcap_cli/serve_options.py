"""The options with which an operator sets a server's limits, retention and backups."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import asdict

from nightcap_api.settings import Limits, Rate, Settings, Storage
from nightcap_core.text import quoted

F = TypeVar("F", bound=Callable[..., Any])

_NUMBER = r"([0-9]{1,12}(?:\.[0-9]{1,9})?)"
_BYTES = {"": 1, "k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
_SECONDS = {"s": 1, "min": 60, "h": 3600, "day": 86_400}
_LIMITS, _STORAGE = asdict(Limits()), Storage()


def _amount(text: str) -> int:
    found = re.fullmatch(rf"{_NUMBER} ?([kmgt]?)(?:i?b)?", text.strip().lower())
    if not found or ("." in found[1] and not found[2]):
        raise click.BadParameter(f"{quoted(text)} is no whole number, or size such as 500MB.")
    return int(float(found[1]) * _BYTES[found[2]])


def _size(text: str) -> int:
    if text.strip().isdigit() and text.strip("0 "):
        raise click.BadParameter(f"{quoted(text)} has no unit. Write it as in 500MB or 2GB.")
    return _amount(text)


def _rate(text: str) -> Rate:
    found = re.fullmatch(rf"([0-9]{{1,12}}), ?{_NUMBER}/({'|'.join(_SECONDS)})", text.strip())
    if not found or not int(found[1]) or not float(found[2]):
        raise click.BadParameter(
            f"{quoted(text)} is no rate. Give a burst and what is sustained, both above 0, per "
            "s, min, h or day, as in 20,5/h."
        )
    return Rate(int(found[1]), float(found[2]) / _SECONDS[found[3]])


def _limits(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> Any:
    limits: dict[str, Rate | int] = {}
    for one in given:
        typed, _, value = one.partition("=")
        name = typed.strip().replace("-", "_")
        if name not in _LIMITS:
            choices = ", ".join(_LIMITS)
            raise click.BadParameter(f"there is no limit {quoted(typed)}. Choose from: {choices}.")
        limits[name] = _rate(value) if isinstance(_LIMITS[name], Rate) else _amount(value)
    return limits


def _positive(most: float, *, or_zero: bool = False) -> Callable[[str], float]:
    def number(text: str) -> float:
        # `FloatRange` would let "nan" through.
        found = re.fullmatch(_NUMBER, str(text).strip())
        if not (found and float(text) <= most and (or_zero or float(text))):
            least = "from" if or_zero else "above"
            raise click.BadParameter(f"give a number {least} 0, up to {most:,}.")
        return float(text)

    return number


def _option(flag: str, metavar: str, kind: Any, default: Any, help: str) -> Callable[[F], F]:
    return click.option(
        flag,
        type=kind,
        default=default,
        show_default=True,
        envvar=f"NIGHTCAP_{flag[2:].upper().replace('-', '_')}",
        show_envvar=True,
        metavar=metavar,
        help=help,
    )


def storage_options(command: F) -> F:
    """One for each field of `Storage`."""
    folder, days = click.Path(file_okay=False, path_type=Path), _positive(36_500)
    options = [
        ("--backups", "FOLDER", folder, None, "Make verified backups there."),
        ("--backup-hours", "HOURS", _positive(8760), _STORAGE.backup_hours, "How often."),
        ("--keep-backups", "N", click.IntRange(1, 10_000), _STORAGE.keep_backups, "How many."),
        ("--keep-days", "DAYS", days, None, "Delete older nights, but no active group's."),
        ("--lobby-days", "DAYS", days, _STORAGE.lobby_days, "Delete idle lobbies after so long."),
        (
            "--min-free",
            "SIZE",
            _size,
            f"{_STORAGE.min_free // 2**20}MB",
            "Refuse new nights while an SQLite file's disk has less free.",
        ),
        ("--max-size", "SIZE", _size, None, "Refuse new nights while the database is larger."),
    ]
    for option in reversed(options):
        command = _option(*option)(command)
    return command


game_seconds_option: Callable[[Any], Any] = _option(
    "--game-seconds",
    "SECONDS",
    _positive(600),
    Settings("").game_seconds,
    "A game's own time to answer, after which it counts as hung.",
)
homie_pace_option: Callable[[Any], Any] = _option(
    "--homie-pace",
    "TIMES",
    _positive(10, or_zero=True),
    Settings("").homie_pace,
    "Multiplies the moment that Homies take where people are at screens. 0 is none.",
)
limit_option = click.option(
    "--limit",
    "limits",
    multiple=True,
    callback=_limits,
    envvar="NIGHTCAP_LIMITS",
    show_envvar=True,
    metavar="NAME=VALUE",
    help=f"Set a limit, as in nights=20,5/h or streams=200. The names: {', '.join(_LIMITS)}.",
)
