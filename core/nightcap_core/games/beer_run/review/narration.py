"""Beer Run's public events in sentences, for the terminal and for a replay's captions."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from nightcap_core.telling import News, Weight

from ..model import events as e
from ..model.components import Item, ItemId
from ..rules.view import BeerRunTable
from . import results
from .phrases import Teams, changes, counted

_SPACES = {
    "start": "START",
    "blue": "a blue space",
    "red": "a red space",
    "shop": "the shop",
    "item": "an item space",
    "drunk": "a drunk space",
    "swap_a": "swap A",
    "swap_b": "swap B",
    "coin": "the coin space",
    "battle": "the battle space",
}
_PASSES = {
    "beer": "walk past the beer without buying it",
    "shop": "buy nothing",
    "dare": "do not do the dare",
    "gamble": "do not gamble",
}
_WALKING = (e.Rolled, e.Walked, e.Slipped, e.CoinsChanged, e.BeerReached, e.BeerPlaced, e.Passed)
_MANY_COINS = 5


class Doings(Struct):
    """What one team does in a row, as clauses that start with a plural verb."""

    team: int
    clauses: list[str]
    weight: Weight
    rivals: list[int]
    """Those whom it costs or pays."""

    def news(self, teams: Teams) -> News:
        text = teams.doing([self.team], *self.clauses)
        return News(f"{text}.", self.weight, teams.seats([self.team, *self.rivals]))


class Narration:
    """`parts` tell the `events` that have led to `table`."""

    def __init__(
        self,
        events: Sequence[e.Event],
        table: BeerRunTable,
        teams: Teams,
        items: Mapping[ItemId, Item],
    ) -> None:
        self.parts: list[Doings | News] = []
        self._events, self._table, self._teams, self._items = events, table, teams, items
        self._asides: list[News] = []
        """They wait for the end of the sentence that they belong to."""
        self._mover: int | None = None
        self._jump = ""
        for self._at, event in enumerate(events):
            if not self._on_the_board(event):
                self._in_the_night(event)
        self._at_a_fork()
        self._end_sentence()

    def news(self) -> list[News]:
        return [one.news(self._teams) if isinstance(one, Doings) else one for one in self.parts]

    def _does(self, team: int, clause: str, weight: Weight = 1, *rivals: int) -> None:
        last = self.parts[-1] if self.parts else None
        if not (isinstance(last, Doings) and self._mover == team):
            self._end_sentence()
            self.parts.append(last := Doings(team, [], weight, []))
        last.clauses.append(clause)
        last.weight, self._mover = max(last.weight, weight), team
        last.rivals += rivals

    def _end_sentence(self) -> None:
        self.parts += self._asides
        self._asides, self._mover = [], None

    def _say(self, *news: News) -> None:
        self._end_sentence()
        self.parts += news

    def _next(self) -> e.Event | None:
        return self._events[self._at + 1] if self._at + 1 < len(self._events) else None

    def _at_a_fork(self) -> None:
        board, last = self._table.board, self._events[-1] if self._events else None
        walking = isinstance(last, _WALKING) and not getattr(last, "affordable", False)
        if board and board.steps_left and board.turn is not None and walking:
            self._does(board.turn, "come to a fork")

    def _on_the_board(self, event: e.Event) -> bool:
        named, does = self._teams.named, self._does
        match event:
            case e.Rolled(team, dice):
                does(team, f"roll {sum(dice)}{' with two dice' * (len(dice) > 1)}")
            case e.Slipped(team, on):
                does(team, f"slip on the pint that {named(on)} spilled")
            case e.BeerReached(team, _, True):
                does(team, self._reaches(team))
            case e.BeerReached(team):
                does(team, f"{self._reaches(team)} without the coins for it", 2)
            case e.BeerBought(team, price):
                self._buys(team, price)
            case e.BeerPlaced(rolls, away) if away:
                self._say(News(f"The beer moves from site {away} to site {rolls[-1]}.", 1))
            case e.Passed(team, on):
                does(team, _PASSES[on], 3 if on == "beer" else 1)
            case e.Landed(team, space):
                does(team, f"land on {_SPACES[space]}")
                self._jump = "are sent to its twin"
            case e.Jumped(team) if self._jump:
                does(team, self._jump)
                self._jump = ""
            case e.ShopEntered(team, False):
                does(team, "cannot afford an item")
            case e.ItemBought(team, item, price):
                does(team, f"buy {self._items[item].title} for {counted(price, 'coins')}", 2)
            case e.ItemDrawn(team, item):
                does(team, f"get the item {self._items[item].title}")
            case e.ItemUsed(team, item, target):
                self._uses(team, item, target)
            case e.ItemLost(team, item):
                does(team, f"give up the item {self._items[item].title}")
            case e.DrunkCardDrawn(team, _, card):
                does(team, f"draw “{card.title}”")
                way = "on" if card.steps > 0 else "back"
                self._jump = f"move {counted(abs(card.steps), 'spaces')} {way}"
                self._asides.append(News(f"“{card.text}”", 1 if card.dare else 0))
            case e.DareMet(team):
                does(team, "do the dare")
            case e.Gambled(team, face, won):
                does(team, "gamble", 2)
                does(team, f"roll {face}")
                if not won:
                    does(team, "get nothing")
            case e.Targeted(team, rival):
                does(team, f"choose {named(rival)}")
            case e.CoinsChanged((gain,)):
                does(gain.team, changes(gain)[0], 2 if abs(gain.coins) >= _MANY_COINS else 1)
            case e.CoinsChanged() if not self._is_transfer(self._next()):
                self._transfers()
            case _:
                return False
        return True

    @staticmethod
    def _is_transfer(event: e.Event | None) -> bool:
        return isinstance(event, e.CoinsChanged) and len(event.gains) == 2

    def _transfers(self) -> None:
        """All those in a row, which ends with this event."""
        moved: list[tuple[e.Gain, ...]] = []
        for event in reversed(self._events[: self._at + 1]):
            if not (isinstance(event, e.CoinsChanged) and self._is_transfer(event)):
                break
            moved.insert(0, event.gains)
        givers, takers = ([*dict.fromkeys(one[end].team for one in moved)] for end in (0, 1))
        coins, named = counted(sum(one[1].coins for one in moved), "coins"), self._teams.named
        if givers == [self._mover] or len(takers) > 1:
            self._does(givers[0], f"pay {coins} to {named(*takers)}", 2, *takers)
        else:
            self._does(takers[0], f"take {coins} from {named(*givers)}", 2, *givers)

    def _beers(self) -> list[int]:
        """By team, just after this event."""
        beers = [one.beers for one in self._table.teams]
        for later in self._events[self._at + 1 :]:
            if isinstance(later, e.BeerBought):
                beers[later.team] -= 1
            for gain in later.gains if isinstance(later, e.Adjusted | e.Confirmed) else ():
                beers[gain.team] -= gain.beers
        return beers

    def _reaches(self, team: int) -> str:
        return f"reach {'another' if self._beers()[team] else 'a'} beer"

    def _buys(self, team: int, price: int) -> None:
        beers = self._beers()
        lead = beers.pop(team) - max(beers)
        self._does(team, f"buy a beer for {counted(price, 'coins')}", 3)
        if lead in (0, 1):
            self._does(team, "take the lead" if lead else "draw level with the leader")

    def _uses(self, team: int, item: ItemId, target: int | None) -> None:
        title, self._jump = self._items[item].title, ""
        if item in ("showdown", "stool_swap", "sticky_fingers") and target is not None:
            rival = self._teams.named(target)
            aims = {
                "showdown": f" to challenge {rival}",
                "stool_swap": f" to trade places with {rival}",
            }
            self._does(team, f"use {title}{aims.get(item, '')}", 2, target)
        else:
            aim = {
                "taxi": " to ride up to the next beer",
                "happy_hour": f" to get {counted(self._items[item].amount, 'coins')} off a beer",
            }
            self._does(team, f"use {title}{aim.get(item, '')}", 2)

    def _in_the_night(self, event: e.Event) -> None:
        table, teams = self._table, self._teams
        match event:
            case e.TurnEnded():
                self._end_sentence()
            case e.RoundBegan(number) if number == table.rounds:
                self._say(News("The last round begins.", 1))
            case e.CardDrawn(title=title):
                self._card(title)
            case e.Decided():
                shown = (one for one in (*table.earlier, table.last) if one and one.result == event)
                self._say(results.decided(event, next(shown, None), teams))
            case e.Voided():
                self._say(News("The minigame is called off.", 1))
            case e.PresenceChanged(numbers, presence):
                how = {"here": "are back", "quiet": "are out, for giving no answers"}
                told = teams.doing(numbers, how.get(presence, "step out"))
                self._say(News(f"{told}.", 1, teams.seats(numbers)))
            case e.TakenBack(title, gains):
                self._say(News(f"The result of {title} is taken back.", 3, self._seats(gains)))
            case e.Adjusted(gains):
                told = "; ".join(teams.doing([gain.team], *changes(gain)) for gain in gains)
                self._say(News(f"By the host's correction, {told}.", 3, self._seats(gains)))
            case e.RoundsAdded(rounds):
                more = counted(rounds, "wins" if table.to_wins else "rounds")
                told = f"The night is longer by {more}" if rounds else "Last orders are off"
                self._say(News(f"{told}.", 2))
            case e.LastCalled(after_round):
                ends = "this round is the last" if after_round else "the night ends here"
                self._say(News(f"Last orders: {ends}.", 3))
            case e.ClosingBegan():
                self._say(News("It is closing time.", 1), *results.bonuses(table, teams))
            case e.Confirmed() if score := results.final_score(table, teams):
                self._say(News(score, 3))

    def _card(self, title: str) -> None:
        call, now = self._events[self._at - 1] if self._at else None, self._table.minigame
        if not isinstance(call, e.MinigameCalled):
            self._say(News(f"The minigame is now {title}.", 1))
        elif now and now.sitting_out and now.card.title == title:
            self._say(News(f"The minigame is {title}, and the Homies sit it out.", 1))
        elif call.purpose != "coin":
            self._say(News(results.called(call, title, self._teams), 1))

    def _seats(self, gains: Sequence[e.Gain]) -> tuple[int, ...]:
        return self._teams.seats([gain.team for gain in gains])
