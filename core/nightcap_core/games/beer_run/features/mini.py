"""The nights without a board: Mini, and a large party."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from nightcap_core.script.features.values import packed, squashed

from ..model.components import TEAMS
from ..model.state import Run
from ..rules.view import Seen, view
from . import picks
from .night import NightEncoding
from .picks import TEAM_NAMES, Called, from_the_left
from .scripts import ScriptFeatures


class MiniEncoding(NightEncoding):
    released_features = (
        *("round", "rounds_left", "seat"),
        *(f"{team}.{part}" for team in TEAM_NAMES for part in ("wins", "behind", "to_win")),
        *picks.FEATURES,
    )
    added_features = picks.SIDES_FEATURES
    actions = picks.ACTIONS

    def _before(self, table: Seen, seat: int, kind: str | None) -> bytes:
        me, wins = seat % TEAMS, [team.wins for team in table.teams]
        left = squashed(table.rounds - table.round, 5) if table.rounds else 1
        values, most = [squashed(table.round, 10), left, me / (TEAMS - 1)], max(wins)
        for team in from_the_left(me):
            own = wins[team]
            values += squashed(own, 8), squashed(most - own, 2), _to_win(table, own)
        return packed(values)

    def _added(self, table: Seen, called: Called | None, seat: int) -> bytes:
        return picks.of_sides(called.sides if called else (), seat % TEAMS)


class PartyEncoding(NightEncoding):
    released_features = (
        *("round", "rounds_left", "players", "wins", "behind", "place"),
        *picks.FEATURES,
    )
    added_features = ("to_win", "lead", "level", "by_points", "points", "points.lead")
    actions = picks.ACTIONS
    options: Mapping[str, Any] = {"remote": True}
    _scripts = ScriptFeatures(8, 382)

    def _overview(self, run: Run) -> Seen:
        """Only a view has the places."""
        return view(replace(run, last=None, tasks=()), ())

    def _before(self, table: Any, seat: int, kind: str | None) -> bytes:
        own, most, size = table.teams[seat], max(one.wins for one in table.teams), len(table.teams)
        values = [squashed(table.round, 10), squashed((table.rounds or 0) - table.round, 5)]
        values += [squashed(size, 8), squashed(own.wins, 8), squashed(most - own.wins, 2)]
        return packed([*values, own.place / size])

    def _added(self, table: Any, called: Called | None, seat: int) -> bytes:
        own, others = table.teams[seat], table.teams[:seat] + table.teams[seat + 1 :]
        return packed(
            [
                _to_win(table, own.wins),
                squashed(own.wins - max(one.wins for one in others), 2),
                squashed(sum(one.place == own.place for one in others), 2),
                table.scores[:1] == ("points",),
                squashed(own.points, 5 * len(others)),
                squashed(own.points - max(one.points for one in others), len(others)),
            ]
        )


def _to_win(table: Seen, wins: int) -> float:
    return squashed(table.to_wins - wins, 2) if table.to_wins else 1
