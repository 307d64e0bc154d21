"""The features of whichever script is being played, in columns that all cards share."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Script
from nightcap_core.script.features.declared import MOST_CHAIRS
from nightcap_core.script.features.observer import Observer
from nightcap_core.script.features.values import blank, packed
from nightcap_core.script.game.encoding import observer_of
from nightcap_core.script.memo import kept
from nightcap_core.script.run.runner import Runner, Setting

from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..rules.view import MinigameView
from .picks import TEAM_NAMES

_OPTIONS, _ROUNDS_LEFT, _RIVALS = 16, 6, 3
_VALUE = "number", "second", "member", "chair"
_OF_A_CHAIR = "in", "partner", "asked", "answered", "score", "score.log"
_ZERO = blank(1)


class ScriptFeatures:
    """What every script has goes by its name. A card's things and facts fill `own0`, `own1`, ..."""

    def __init__(self, chairs: int, own: int) -> None:
        of_a_chair = *_OF_A_CHAIR, *[f"answer.{part}" for part in _VALUE]
        of_an_option = "open", *_VALUE, "lead", "advice"
        self._common = (
            *("players", "sides", "still_in", "place", "race", "round"),
            *[f"rounds_left={count}" for count in range(_ROUNDS_LEFT)],
            *[f"lead{n + 1}.{scale}" for n in range(_RIVALS) for scale in ("near", "far")],
            *[f"chair{n}.{part}" for n in range(chairs) for part in of_a_chair],
            *[f"option{n}.{part}" for n in range(_OPTIONS) for part in of_an_option],
        )
        self._chairs, self._own = chairs, own
        self._shared = *self._common, *[f"own{n}" for n in range(own)]
        self._teams = TEAM_NAMES if chairs == TEAMS else ()
        """Those who are out move to the last chairs, so chairs cannot say which teams they are."""
        outs = [f"{team}.out" for team in self._teams]
        self.names = (*outs, *[f"script.{name}" for name in self._shared])
        self._nothing = blank(len(self.names))
        self._readers: dict[object, Callable[[Runner], bytes]] = {}
        self._columns: dict[int, tuple[Script, Observer, NDArray[np.intp]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return ScriptFeatures, (self._chairs, self._own)

    def own_names(self, script: Script) -> list[str]:
        """What `own0`, `own1`, ... stand for in that script."""
        absent = tuple([f"chair{n}." for n in range(self._chairs, MOST_CHAIRS)])
        return [
            name
            for name in observer_of(script, True).features
            if ("thing." in name or name.startswith("fact.")) and not name.startswith(absent)
        ]

    def with_room_for(self, scripts: Iterable[Script]) -> "ScriptFeatures":
        most = max([len(self.own_names(script)) for script in scripts], default=0)
        return self if most <= self._own else ScriptFeatures(self._chairs, most)

    def of_view(self, rules: Rulebook, minigame: MinigameView | None, seat: int) -> bytes:
        if not (minigame and minigame.scene and any(seat in side for side in minigame.players)):
            return self._nothing
        observer, columns = self._of(rules.minigames[minigame.card.id])
        at = observer.position(minigame.scene, minigame.players, seat, not minigame.pile)
        row = _spread(columns, observer.observe(at).tobytes())
        return self._outs(minigame.scene.out, seat) + row

    def of_run(self, setting: Setting, seat: int) -> Callable[[Runner], bytes]:
        key = id(setting.script), setting.sides, setting.crowd, seat
        return self._readers.get(key) or kept(self._readers, key, self._reader(setting, seat))

    def _reader(self, setting: Setting, seat: int) -> Callable[[Runner], bytes]:
        observer, columns = self._of(setting.script)
        if not any(seat in side for side in setting.sides):
            return lambda run: self._nothing
        row = observer.reading(setting, seat).row
        all_in = self._outs((), seat)

        def read(run: Runner) -> bytes:
            out = [one for one in run.table.players if one.out_at is not None]
            return (self._outs(out, seat) if out else all_in) + _spread(columns, row(run))

        return read

    def _outs(self, out: Iterable[int], seat: int) -> bytes:
        teams = {(one - seat) % TEAMS for one in out}
        return packed([number in teams for number in range(len(self._teams))])

    def _of(self, script: Script) -> tuple[Observer, NDArray[np.intp]]:
        """It holds on to the script, so that no other gets its id."""
        if id(script) not in self._columns:
            observer = observer_of(script, True)
            places = {name: place for place, name in enumerate(observer.features)}
            wanted = [*self._common, *self.own_names(script)]
            wanted += [""] * (len(self._shared) - len(wanted))
            columns = np.array([places.get(name, len(places)) for name in wanted])
            self._columns[id(script)] = script, observer, columns
        return self._columns[id(script)][1:]


def _spread(columns: NDArray[np.intp], row: bytes) -> bytes:
    return np.frombuffer(row + _ZERO, np.float32).take(columns).tobytes()
