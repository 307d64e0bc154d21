"""The table that a script plays at: its players, its luck, and what it asks, keeps and says."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, TypeVar, overload

from msgspec.structs import replace

from ..drawings import Drawing
from ..pictures import Picture, is_a_crowds, spread
from ..sentences import Line, Sentence, Typed, frozen_values
from .asking import UNSET, Asking, Asks, Vote, race_of, step
from .credits import Credit, of_a_vote
from .hands import Hands, SeenBy
from .hidden import Dealer, Pile, Secret
from .things import DIE, Among, Kept, Thing
from .who import Who

T = TypeVar("T")


class Play:
    def __init__(
        self,
        sides: Sequence[Sequence[int]],
        dealer: Dealer,
        crowd: bool = False,
        watched: bool = False,
        heard: bool = False,
        hidden: Collection[str] = (),
    ) -> None:
        self.sides: list[list[Who]] = []
        self.players: list[Who] = []
        for seats in sides:
            side: list[Who] = []
            for seat in seats:
                player = Who(seat)
                player.table, player.side = self, side
                side.append(player)
            self.sides.append(side)
            self.players += side
        self.ring = self.players
        """The order of play, in which the sides take turns."""
        if len(self.sides) < len(self.players):
            self.ring = [one for lap in zip_longest(*self.sides) for one in lap if one is not None]
        self.dealer, self.crowd = dealer, crowd
        self.watched = watched
        """Whether there is a screen. If not, pictures need not be made."""
        self.heard = heard or watched
        self._hidden = hidden
        self.step = 0
        self.said_before_round = 0
        self.round: tuple[int, int] | None = None
        self.things: dict[str, Thing] = {}
        self._hands: dict[str, Hands] = {}
        self._in_rounds = False
        self.news: list[Sentence] = []
        self.headline: Sentence | None = None
        self.ahead: Sequence[Who] = ()
        """Who wears the crown, in a game without scores."""
        self.answered: Line = ()
        """The question for all that was answered last, which is the title of its reveals."""
        self.picture: Picture | None = None
        """What lies on the table while the players are asked, if not just the last reveal."""
        self.reveals: list[Picture] = []
        self.drawings: dict[str, Drawing] = {}
        """By id, all that have been drawn or displayed."""
        self.on_display: str | None = None
        self.credits: list[Credit] = []
        self.off_table: tuple[Callable[[Play], object], ...] = ()

    # Players and turns

    @property
    def still_in(self) -> list[Who]:
        return [player for player in self.players if player.out_at is None]

    def turns(self, laps: int | None = None, first: Who | None = None) -> Iterator[Who]:
        """Each player who is still in, lap after lap, while two sides are left."""
        at = 0 if first is None else self.ring.index(first)
        counted = laps is not None and not self._in_rounds
        for _ in count() if laps is None else self.rounds(laps) if counted else range(laps):
            for player in self.ring[at:] + self.ring[:at]:
                if player.out_at is None and (player.rivals or len(self.sides) == 1):
                    yield player
                elif player.out_at is None or not self.still_in:
                    return

    @overload
    def rounds(self, each: int) -> Iterator[int]: ...
    @overload
    def rounds(self, each: Sequence[T]) -> Iterator[T]: ...
    def rounds(self, each: int | Sequence[Any]) -> Iterator[Any]:
        """Goes through a list, or counts from 1, and lets everyone see how far it is."""
        listed: Sequence[Any] = range(1, each + 1) if isinstance(each, int) else each
        outer, self._in_rounds = self._in_rounds, True
        try:
            for number, one in enumerate(listed, 1):
                self.round, self.said_before_round = (number, len(listed)), len(self.news)
                yield one
        finally:
            self._in_rounds = outer

    # Asking several players

    async def together(self, askings: Iterable[Asking[T]]) -> dict[Who, T]:
        """Nobody learns an answer before all are in."""
        asks = {}
        for asking in askings:
            asks[asking.who] = asking
        return await step(asks) if asks else {}

    async def vote(
        self,
        voters: Iterable[Who],
        question: str,
        options: Iterable[T],
        /,
        *,
        own: Mapping[Who, T] | None = None,
        right: T = UNSET,
        **more: Any,
    ) -> dict[Who, T]:
        """A question and options for all to see. Nobody can vote for their `own` entry."""
        listed, asks = options if type(options) is dict else tuple(options), Vote()
        if self._hidden and type(listed) is tuple:
            # The game's own entries too, or the host could tell them from the players'.
            listed = tuple([self.typed(one) if one in self._hidden else one for one in listed])
        asks.own, asks.right = own or {}, right
        free: Asking[T] | None = None
        for voter in voters:
            if own and voter in own:
                only = [one for one in listed if one != own[voter]]
                asks[voter] = voter.pick(question, listed, only=only, **more)
            elif free is None:
                asks[voter] = free = voter.pick(question, listed, only=None, **more)
            else:
                asks[voter] = replace(free, who=voter)
        votes: dict[Who, T] = await self._announced(asks) if asks else {}
        if own and self.watched:
            asked = Sentence(question, frozen_values(more))
            self.credits += of_a_vote(asks, votes, asked, self.drawings.get(self.on_display or ""))
        return votes

    async def collect(
        self, writers: Iterable[Who], question: str, /, **more: Any
    ) -> dict[Who, Secret[Typed]]:
        """A question for all to see, and a secret line of text from each."""
        asks = {writer: writer.write(question, secret=True, **more) for writer in writers}
        texts: dict[Who, Secret[Typed]] = await self._announced(asks) if asks else {}
        return texts

    async def race(
        self, players: Iterable[Who], question: str, /, *, button: str = "Me!", **more: Any
    ) -> Who | None:
        """The first to press the button, or None if all pass or the time runs out."""
        asks = race_of([player.pick(question, [button], open=True, **more) for player in players])
        won: tuple[Who, str] | None = await self._announced(asks) if asks else None
        return won[0] if won else None

    async def first(
        self, askings: Iterable[Asking[T]], headline: str | None = None, /, **values: Any
    ) -> tuple[Who, T] | None:
        """A race in which each has options of their own, or none. Anyone may pass."""
        if not (asks := race_of(askings)):
            return None
        shown = Sentence(headline, frozen_values(values)) if headline else None
        won: tuple[Who, T] | None = await (self._announced(asks, shown) if shown else step(asks))
        return won

    async def _announced(self, asks: Asks, headline: Sentence | None = None) -> Any:
        asking, before = next(iter(asks.values())), self.headline
        self.headline = headline or Sentence(asking.template, frozen_values(asking.values))
        answers = await step(asks)
        self.headline = before
        return answers

    # Luck

    def roll(self, faces: int = 6, *, seen_by: Who | None = None) -> Secret[int]:
        """A die, from 1 to `faces`. Nobody sees it but `seen_by`, until it is revealed."""
        if seen_by is not None:
            return self.dice(1, faces, seen_by=seen_by).secrets[0]
        die = self.dealer.draw_one(_faces(faces))
        if self.dealer.turned is not None:
            die.cup = Pile(self.dealer, [die], (), tile=DIE if faces == 6 else None)
        return die

    def dice(self, count: int, faces: int = 6, *, seen_by: Who | None = None) -> Pile[int]:
        """A cup of dice. It takes the place of any that `seen_by` had."""
        kind, dealer = _faces(faces), self.dealer
        if seen_by is not None and not isinstance(seen_by, Who):
            raise TypeError("Dice are `seen_by` one player. Use `.show(*players)` for more.")
        tile = DIE if faces == 6 else None
        dice: list[Secret[int]] = []
        while len(dice) < count:
            dice.append(dealer.draw_one(kind))
        cup = Pile(dealer, dice, kind, (), tile)
        cup.name, cup.owner = "dice", seen_by
        if "dice" not in self.things:
            self.things["dice"] = Thing("dice", Among(kind, count), {}, tile, True, secret=True)
        if seen_by is not None:
            cups = self.things["dice"].store
            if seen_by in cups:
                dealer.put_away(cups[seen_by].secrets)
            cups[seen_by], cup.seen_by = cup, (seen_by,)
            for die in dice:
                die.by = seen_by
                if dealer.turned is not None:
                    die.cup = cup
                if dealer.sightings is not None:
                    dealer.show(die, cup.seen_by)
        return cup

    def draw(self, items: Sequence[T]) -> Secret[T]:
        """One of them, which nobody sees until it is revealed."""
        if type(items) is Pile:
            return self.dealer.draw_one(list(items), items.secrets)
        return self.dealer.draw_one(items)

    def deck(
        self, cards: Iterable[T], count: int | None = None, *, name: str | None = None
    ) -> Pile[T]:
        """All of them or just `count`, shuffled and face down. With a `name`, its size shows."""
        kind = tuple(cards)
        deck = Pile(
            self.dealer, self.dealer.draw(kind, len(kind) if count is None else count), kind
        )
        if name is not None:
            deck.name = name
            self.things[name] = Thing(name, Among(range(len(kind) + 1)), Kept(deck), counted=True)
        return deck

    def shuffled(self, items: Iterable[T], count: int | None = None) -> list[T]:
        """In an order that is no secret, such as the order of play."""
        dealer = self.dealer
        if dealer.direct and dealer.sightings is None:
            return dealer.sample(items, count)
        deck = self.deck(items, count)
        deck.tile = ""
        return deck.reveal()

    def hands(
        self,
        deck: Pile[T],
        each: int,
        players: Iterable[Who] | None = None,
        *,
        name: str = "hand",
        seen_by: SeenBy = "holder",
        most: int | None = None,
        tile: str | None = None,
    ) -> dict[Who, Pile[T]]:
        """Deals `each` to every player. Everyone sees how many cards a hand has."""
        hands = self._hands.get(name)
        if hands is None:
            among = Among(deck.kind, len(deck.kind) if most is None else most)
            hands = self._hands[name] = Hands(name, among, seen_by, tile, self.ring)
            for thing in hands.things:
                self.things[thing.name] = thing
        for player in self.still_in if players is None else players:
            deck.deal(hands.new(player, self.dealer), each)
        return hands.piles

    def pile(
        self,
        name: str,
        like: Pile[T],
        *,
        face_up: bool = True,
        showing: int = 12,
        tile: str | None = None,
    ) -> Pile[T]:
        """An empty pile on the table for the cards of that deck, such as the discards."""
        pile = Pile(self.dealer, [], like.kind, None if face_up else (), tile)
        pile.name, size = name, len(like.kind)
        among = Among(like.kind, size) if face_up else Among(range(size + 1))
        self.things[name] = Thing(
            name, among, Kept(pile), tile, counted=not face_up, showing=showing
        )
        return pile

    def mix(self, secrets: Iterable[Secret[T]]) -> list[Secret[T]]:
        """Shuffles them, and lets everyone know their values, but not whose each is."""
        return self.dealer.mix(list(secrets))

    def unmix(self, mixed: Sequence[Secret[Any]]) -> None:
        """Shows everyone who gave each of these mixed answers, even where two are the same."""
        self.dealer.unmix(mixed)

    def hint(self, fact: object, dice: Sequence[Secret[Any]]) -> None:
        """Everyone learns a fact that follows from these dice alone, such as "bust".

        It shows nothing. It lets worlds be guessed player by player, and not all at once.
        """
        if self.dealer.sightings is not None:
            self.dealer.hint(fact, dice)

    def question(self, *, secret: bool = False, seen_by: Who | None = None) -> Any:
        """The next of the script's `content`. With either keyword, it comes as a `Secret`."""
        if not secret and seen_by is None:
            return self.dealer.question()
        question = self.dealer.secret_question()
        if seen_by is not None:
            question.show(seen_by)
        return question

    # Keeping

    def keep(
        self,
        name: str,
        among: Sequence[Any],
        start: Any = None,
        *,
        most: int | None = None,
        tile: str | None = None,
    ) -> Kept[Any]:
        """A `.value` for all to see: None, one of `among`, or a list of up to `most` of them."""
        kept = Kept(start)
        self.things[name] = Thing(name, Among(among, most), kept, tile)
        return kept

    def keep_each(
        self,
        name: str,
        among: Sequence[Any],
        start: Any = None,
        *,
        most: int | None = None,
        secret: bool = False,
        tile: str | None = None,
    ) -> dict[Who, Any]:
        """The same for each player, as a dict. If `secret`, each sees only their own."""
        store, is_a_list = {}, isinstance(start, list)
        for player in self.players:
            store[player] = [*start] if is_a_list else start
        self.things[name] = Thing(name, Among(among, most), store, tile, each=True, secret=secret)
        return store

    def depends_on(self, read: Callable[["Play"], object]) -> None:
        """`read(table)` gives what can yet decide the game, and is not kept on the table.

        It changes no play. It lets an exact solver tell positions apart that look the same.
        """
        self.off_table += (read,)

    # Telling

    def typed(self, text: Any) -> Any:
        """A text as a player's answer, which the host can hide."""
        typed = Typed(text)
        typed.hidden = text in self._hidden
        return typed

    def say(self, template: str, /, **values: Any) -> None:
        """Tells everyone what has happened."""
        if self.heard:
            self.news.append(Sentence(template, frozen_values(values)))

    def announce(self, template: str | None, /, **values: Any) -> None:
        """Tells everyone what is being decided, until the next one or None."""
        if self.heard:
            self.headline = None if template is None else Sentence(template, frozen_values(values))

    def question_for_all(self, asks: Asks) -> Line:
        """What everyone may know of these questions: the announcement, or else an `open` one."""
        if self.headline:
            return self.headline.line
        if not all(one.open for one in asks.values()):
            return ()
        lines = {Sentence(one.template, frozen_values(one.values)).line for one in asks.values()}
        return lines.pop() if len(lines) == 1 else ()

    def display(self, drawing: Drawing | None) -> None:
        """Puts a drawing beside the questions and their answers, until the next one or None."""
        if drawing is None:
            self.on_display = None
        elif isinstance(drawing, Drawing):
            self.drawings[drawing.id], self.on_display = drawing, drawing.id
        else:
            raise TypeError("`display` takes a Drawing. If it is a Secret, `.reveal()` it.")

    def reveal(self, picture: Picture) -> None:
        """Shows everyone a picture of what has happened, before the next question."""
        title = picture.title or self.answered
        picture = replace(picture, round=self.round, step=self.step, title=title)
        self.reveals.append(spread(picture) if is_a_crowds(picture) else picture)
        self.picture = None


@lru_cache(64)
def _faces(faces: int) -> Sequence[int]:
    return range(1, faces + 1)
