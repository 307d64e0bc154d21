"""What one command works with: it emits events, and sees the state after each."""

from collections.abc import Iterable

from nightcap_core import Actor, Luck
from nightcap_core.messages import Evolved

from ..model import events as e
from ..model.evolve import changed, told
from ..model.state import Run


class Referee:
    __slots__ = ("actor", "events", "luck", "run")

    def __init__(self, run: Run, actor: Actor, luck: Luck) -> None:
        self.run, self.actor, self.luck = run, actor, luck
        self.events = Evolved()

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        self.run = changed(self.run, event)

    def tell(self) -> None:
        """Once for a command, and not for each of its events, since the feed is long."""
        self.run = told(self.run, self.events)

    def is_homie(self, seat: int) -> bool:
        players = self.actor.players
        return seat < len(players) and players[seat].homie is not None

    def people(self, team: int) -> list[int]:
        return [seat for seat in self.run.members(team) if not self.is_homie(seat)]

    def player(self, team: int) -> int:
        """For a minigame. Partners take turns, and a person goes before a Homie."""
        seats = self.people(team) or self.run.members(team)
        return seats[self.run.teams[team].swaps % len(seats)]

    def present(self) -> list[int]:
        """In a large party. A Homie that holds a guest's seat does not score for them."""
        run = self.run
        return [
            seat
            for seat, team in enumerate(run.teams)
            if team.presence != "away" and (seat in run.homies or not self.is_homie(seat))
        ] or list(range(run.seats))

    def pay(self, team: int, coins: int) -> None:
        """From the bank or to it. Coins never go below 0."""
        change = max(coins, -self.run.teams[team].coins)
        if change:
            self.emit(e.CoinsChanged((e.Gain(team, coins=change),)))

    def transfer(self, giver: int, taker: int, coins: int) -> None:
        paid = min(coins, self.run.teams[giver].coins)
        if paid:
            self.emit(e.CoinsChanged((e.Gain(giver, coins=-paid), e.Gain(taker, coins=paid))))

    def sip(self, teams: Iterable[int], sips: int | None, *, hand_out: bool = False) -> None:
        if self.run.options.drinks == "off" or sips == 0:
            return
        if people := tuple(filter(self.people, teams)):
            self.emit(e.Sipped(people, sips, hand_out))
