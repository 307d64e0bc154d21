"""Beer Run's teams and scores as parts of a sentence."""

from collections.abc import Iterable, Sequence

from nightcap_core.telling import listed

from ..model.events import Gain
from ..rules.view import BeerRunTable

SCORES = ("beers", "coins", "wins", "points")

_IRREGULAR = {"have": "has", "do": "does", "go": "goes", "cannot": "cannot", "are": "is"}


class Teams:
    """Their names. A pair is `Ada & Bo`, and takes a plural verb."""

    def __init__(self, table: BeerRunTable, names: Sequence[str]) -> None:
        self._teams, self._names = table.teams, names

    def seats(self, teams: Iterable[int]) -> tuple[int, ...]:
        return tuple([seat for team in teams for seat in self._teams[team].seats])

    def named(self, *teams: int) -> str:
        pairs = (self._teams[team].seats for team in teams)
        return listed([" & ".join([self._names[seat] for seat in seats]) for seats in pairs])

    def doing(self, teams: Sequence[int], *clauses: str) -> str:
        """As in `Ada rolls 3 and lands on START`. Each clause starts with a plural verb."""
        return f"{self.named(*teams)} {did(clauses, len(self.seats(teams)) > 1)}"


def did(clauses: Sequence[str], plural: bool = False) -> str:
    return listed(clauses if plural else [*map(_singular, clauses)], len(clauses))


def _singular(clause: str) -> str:
    verb, space, rest = clause.partition(" ")
    ending = "es" if verb.endswith(("s", "ch")) else "s"
    return _IRREGULAR.get(verb, verb + ending) + space + rest


def counted(number: int, things: str) -> str:
    return f"{number or 'no'} {things.removesuffix('s') if abs(number) == 1 else things}"


def changes(gain: Gain) -> list[str]:
    """As clauses, such as `get 3 coins`."""
    amounts = ((getattr(gain, score), score) for score in SCORES)
    return [f"{'get' if n > 0 else 'lose'} {counted(abs(n), score)}" for n, score in amounts if n]
