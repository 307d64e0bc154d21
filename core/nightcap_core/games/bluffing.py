"""A vote for the truth among the players' lies, for the games that end each round with one."""

from collections.abc import Iterable, Mapping
from typing import Any

import nightcap_core as nc


class Ballot:
    """Equal answers become one, and capitals hide who is careful with them."""

    def __init__(self, truth: str, also: Iterable[str] = ()) -> None:
        self.truth = truth.upper()
        self._entries: dict[str, str] = dict.fromkeys(map(nc.gist, (truth, *also)), self.truth)

    def add(self, answer: str) -> None:
        if gist := nc.gist(answer):
            self._entries.setdefault(gist, answer.upper())

    @property
    def options(self) -> list[str]:
        return sorted({*self._entries.values()})

    def entry(self, answer: str) -> str | None:
        return self._entries.get(gist) if (gist := nc.gist(answer)) else None

    async def vote(
        self,
        table: nc.Play,
        lies: Mapping[nc.Who, nc.Secret[nc.Typed]],
        question: str,
        /,
        **values: Any,
    ) -> dict[nc.Who, str]:
        """Of all who were asked for a lie. Nobody can pick their own."""
        wrote = {player: self.entry(lie.value) for player, lie in lies.items()}
        own = {player: lie for player, lie in wrote.items() if lie and lie != self.truth}
        return await table.vote(
            lies, question, self.options, own=own, right=self.truth, default=None, **values
        )

    def pay(
        self,
        table: nc.Play,
        lies: Mapping[nc.Who, nc.Secret[nc.Typed]],
        votes: Mapping[nc.Who, str],
        *,
        found: int,
        fooled: int,
    ) -> None:
        """`found` for typing the truth and for picking it, and `fooled` for each dupe."""
        for player, lie in lies.items():
            entry = self.entry(lie.reveal())
            dupes = [one for one in votes if entry and votes[one] == entry != self.truth]
            if entry == self.truth:
                table.say("{knower} typed the truth.", knower=player)
            elif dupes:
                table.say("{p} fooled {fooled} with {lie}.", p=player, fooled=dupes, lie=entry)
            right = (entry == self.truth) + (votes[player] == self.truth)
            player.score(fooled * len(dupes) + found * right)
