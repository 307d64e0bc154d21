"""Finding games. Each is a plug-in, named by an entry point: the built-in ones too."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.metadata import Distribution, EntryPoint, entry_points
from threading import RLock
from traceback import walk_stack
from typing import NamedTuple

from nightcap_core.game import AnyGame, Game
from nightcap_core.records.codec import codec_of
from nightcap_core.refusal import Illegal
from nightcap_core.script.game.building import game_of
from nightcap_core.script.game.dealers import CardDealers
from nightcap_core.script.kit.script import Script
from nightcap_core.text import printable, quoted

GROUP = "nightcap.games"

_lock = RLock()
_games: dict[str, AnyGame] = {}
_plugins: set[str] = set()


class BrokenPlugin(NamedTuple):
    """Anyone may read `summary`. `cause` can hold paths, and is for whoever installed it."""

    summary: str
    cause: str


_broken: list[BrokenPlugin] = []


def register(game_type: type[AnyGame] | type[Script]) -> AnyGame:
    """Adds a game to this process, as its entry point would. Refuses one that cannot work."""
    _loaded()
    return _add(game_type)


def plug_in(game_type: object, *, trusted: bool = False) -> AnyGame:
    """Adds a game in the place of any with its rules. A server runs a `trusted` one itself."""
    game = game_instance(game_type)
    _loaded()[game.rules] = game
    (_plugins.discard if trusted else _plugins.add)(game.rules)
    return game


def find_game(game_id: str) -> AnyGame:
    """The newest version of a game, or the very one that a name like `beer-run/1` pins."""
    found = _loaded().get(game_id) or newest_games().get(game_id)
    if found is None:
        choices = _versions(game_id) or list(newest_games())
        advice = f"Choose from: {', '.join(choices)}." if choices else "Install Nightcap again."
        raise Illegal("unknown_game", _explained(f"There is no game {quoted(game_id)}. {advice}"))
    return found


def find_rules(rules: str) -> AnyGame:
    """The version that a night was opened with."""
    found = _loaded().get(rules)
    if found is None:
        advice = "Upgrade" if _versions(rules) else "Install"
        missing = f"This night needs the game {quoted(rules)}, which is not installed here."
        advice += " the package that has it. If it is a file, give that with --game."
        raise Illegal("unknown_rules", _explained(f"{missing} {advice}"))
    return found


def all_games() -> list[AnyGame]:
    """Every version of every game, in the order in which lists show them."""
    return sorted(_loaded().values(), key=lambda game: (game.order, game.id, game.version))


def newest_games() -> dict[str, AnyGame]:
    return {game.id: game for game in all_games()}


def is_plugin(game: AnyGame) -> bool:
    """Whether it comes from another package, or from a file."""
    return game.rules in _plugins


@contextmanager
def plugins_replaced(stand_in: Callable[[AnyGame], AnyGame]) -> Iterator[None]:
    """Meanwhile, whoever looks for a plug-in finds what `stand_in` made of it."""
    real = {rules: game for rules, game in _loaded().items() if is_plugin(game)}
    _games.update({rules: stand_in(game) for rules, game in real.items()})
    try:
        yield
    finally:
        _games.update(real)


def broken_plugins() -> list[BrokenPlugin]:
    _loaded()
    return list(_broken)


def _versions(name: str) -> list[str]:
    return [game.rules for game in all_games() if game.id == name.partition("/")[0]]


def _explained(problem: str) -> str:
    return " ".join([problem, *(plugin.summary for plugin in _broken)])


def _loaded() -> dict[str, AnyGame]:
    # Each entry leaves the list before it loads, since a plug-in may ask for another game.
    with _lock:
        waiting, later = _entry_points(), []
        while waiting:
            entry = waiting.pop(0)
            try:
                # What an import prints must not get into a log or JSON on standard output.
                with redirect_stdout(sys.stderr):
                    game = _add(entry.load())
                if _package(entry) != "nightcap":
                    _plugins.add(game.rules)
            except (Exception, SystemExit) as error:
                if _half_imported():
                    later.append(entry)
                    continue
                summary = f"The plug-in {quoted(entry.name)} of {_package(entry)} is broken."
                cause = printable(f"{type(error).__name__}: {error}")
                _broken.append(BrokenPlugin(summary, cause))
        waiting += later
    return _games


def _half_imported() -> bool:
    """Whether a plug-in is in mid-import, so that an entry may only lack what comes further on."""
    packages = {entry.module.partition(".")[0] for entry in entry_points(group=GROUP)}
    running = [frame for frame, _ in walk_stack(None) if frame.f_code.co_name == "<module>"]
    return any(one.f_globals.get("__name__", "").partition(".")[0] in packages for one in running)


def game_instance(game_type: object) -> AnyGame:
    if isinstance(game_type, type) and issubclass(game_type, Script):
        game_type = game_of(game_type)
    if not (isinstance(game_type, type) and issubclass(game_type, Game)):
        raise Illegal("bad_game", f"{game_type!r} is not a subclass of Script or Game.")
    game = game_type()
    codec_of(game)
    return game


def _add(game_type: object) -> AnyGame:
    game = game_instance(game_type)
    known = _games.setdefault(game.rules, game)
    if known != game:
        advice = f"Give {type(game).__name__} an `id` of its own."
        raise Illegal("bad_game", f"{type(known).__name__} is {game.rules} already. {advice}")
    return known


@cache
def _entry_points() -> list[EntryPoint]:
    """Nightcap's own come first, so that no plug-in can take the name of one."""
    found = entry_points(group=GROUP)
    return sorted(found, key=lambda entry: (_package(entry) != "nightcap", entry.name))


def _package(entry: EntryPoint) -> str:
    return _name_of(entry.dist) if entry.dist else entry.module


@cache
def _name_of(package: Distribution) -> str:
    """Each asking would read its metadata again."""
    return package.name


CardDealers.games = _loaded
