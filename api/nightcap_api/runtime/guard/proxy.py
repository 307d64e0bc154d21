"""What a server puts in the place of a game: its facts as they are, and other methods."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from inspect import getmembers, isfunction
from typing import Any, get_type_hints

from msgspec.structs import replace

from nightcap_api.runtime.guard.plugin import CODEC, Held, Plugin
from nightcap_core import Game, Homie, Untimely
from nightcap_core.game import AnyGame, State
from nightcap_core.learning.policy import Policy
from nightcap_core.records.codec import Codec, set_codec
from nightcap_core.reviewer import Reviewer


def isolated(game: AnyGame, plugin: Plugin) -> AnyGame:
    """Every method that `game` has of its own runs in `plugin`, whichever those are."""
    members: dict[str, Any] = {}
    for name, default in _methods(Game):
        if getattr(getattr(game, name), "__func__", None) is not default:
            makes_state = default.__annotations__.get("return") is State
            members[name] = partial(Held, name) if makes_state else partial(plugin.call, (name,))

    def policy_homie(policy: Policy) -> Homie:
        return Homie(
            partial(plugin.call, ("answer",), on=Held("policy_homie", policy)), "A trained policy."
        )

    def homie_of(level: str, homie: Homie) -> Homie:
        answer, weigh = (
            partial(plugin.call, ("homies", level, one)) for one in ("answer", "weigh")
        )
        return replace(homie, answer=answer, weigh=homie.weigh and weigh)

    members["policy_homie"] = policy_homie
    members["homies"] = {level: homie_of(level, homie) for level, homie in game.homies.items()}
    if game.reviewer is not None:
        calls = {name: partial(plugin.call, ("reviewer", name)) for name, _ in _methods(Reviewer)}
        version = property(lambda _: plugin.call(("reviewer", "version")))
        members["reviewer"] = _like(game.reviewer, Reviewer, calls | {"version": version})
    proxy: AnyGame = _like(game, Game, members)
    set_codec(proxy, _Codec(game, plugin))
    return proxy


class _Codec(Codec):
    """What guests send meets a game's patterns and `__post_init__`, which can hang too."""

    def __init__(self, game: AnyGame, plugin: Plugin) -> None:
        super().__init__(game)
        self._plugin = plugin
        self._tags = [kind.__struct_config__.tag for kind in game.command_types]

    def options(self, options: dict[str, Any]) -> Any:
        return self._plugin.call((CODEC, "options"), options)

    def command(self, command: object) -> Any:
        if isinstance(command, dict) and command.get("type") in self._tags:
            return self._plugin.call((CODEC, "command"), command)
        return super().command(command)


@cache
def mute(game: AnyGame) -> AnyGame:
    """Asks nothing and takes nothing, so that the night around a broken game can be shown."""

    def decide(*_: object) -> None:
        raise Untimely("game_fault", f"{game.title} has a bug.")

    silent: AnyGame = _like(game, Game, {"prompts": lambda _: (), "decide": decide})
    return silent


def _methods(base: type) -> Iterator[tuple[str, Callable[..., Any]]]:
    return ((name, one) for name, one in getmembers(base, isfunction) if name[0] != "_")


def _like(real: object, base: type, members: Mapping[str, Any]) -> Any:
    """An instance of `base` with these members, the facts of `real`, and else the defaults."""

    def fact(name: str) -> Any:
        return cached_property(lambda _: getattr(real, name))

    names = {*dir(base), *get_type_hints(base)} - dict(_methods(base)).keys()
    own = {name: fact(name) for name in names if name[0] != "_"}
    own |= dict.fromkeys(getattr(base, "__abstractmethods__", ()))
    own |= {name: staticmethod(one) if callable(one) else one for name, one in members.items()}
    return type(type(real).__name__, (base,), own)()
