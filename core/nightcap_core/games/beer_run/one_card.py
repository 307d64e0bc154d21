"""One phone minigame alone: a night of one round, in which only that card can be drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from nightcap_core import Actor, Encoding, Illegal, Luck, Night, find_game
from nightcap_core.game import AnyGame
from nightcap_core.night.decide import unprompted_move
from nightcap_core.playouts import Contestant, Lineup, Playout
from nightcap_core.playouts.lineup import turned
from nightcap_core.playouts.playout import winners_of
from nightcap_core.playouts.seating import Seating, Sitter, decided, places_of
from nightcap_core.playouts.trail import answered
from nightcap_core.script.kit.script import Sides, sides_of
from nightcap_core.script.run.match import Match, scored_sides
from nightcap_core.text import quoted

from .model import commands as c
from .model.components import TEAMS
from .model.options import FullOptions, PartyOptions
from .model.state import Run
from .rules import contests, sides

SIDES: dict[str | None, Sides] = {
    "free-for-all": ((0,), (1,), (2,), (3,)),
    "two-vs-two": ((0, 1), (2, 3)),
    "one-vs-three": ((0,), (1, 2, 3)),
    "one-vs-one": ((0,), (1,)),
}
_PHONE = c.PlayCard("phone")


def tables(game: AnyGame, card: str) -> dict[str | None, Sides | None]:
    rules, crowd = game.rulebook, issubclass(game.options_type, PartyOptions)
    dealt = rules.party if crowd else [one for one in rules.cards if rules.cards[one].piles]
    known = [one for one in dealt if one in rules.minigames]
    if card not in known:
        why = (
            f"{quoted(str(card))} cannot be played alone. Choose from: {', '.join(sorted(known))}."
        )
        raise Illegal("no_such_card", why)
    return {None: None} if crowd else {pile: SIDES[pile] for pile in rules.cards[card].piles}


def result(run: Run) -> tuple[str, Sides, list[int]] | None:
    """Level sides share a place, whatever the night's die said."""
    contest = run.last and run.last.contest
    if isinstance(run.options, FullOptions) or run.rounds != 1:
        return None
    if not (contest and contest.drawn and contest.match and contest.match.scores):
        return None
    scores = contest.match.scores
    ranked = scored_sides(contest.match.setting, scores)
    place = {seat: 1 + sum(one > own for one in scores) for side, own in ranked for seat in side}
    places = [place.get(seat, len(scores) + 1) for seat in range(run.seats)]
    return contest.drawn.card, contest.match.setting.sides, places


class CardLineup(Lineup):
    """Its sitters take the places of `SIDES`. The night's dice say which seats those are."""

    def __init__(
        self, game: AnyGame, card: str, pile: str | None, sitters: Sequence[Sitter]
    ) -> None:
        self._made_of, count = (game, card, pile, sitters), len(sitters)
        piles = tables(game, card)
        if pile is not None and pile not in piles:
            why = f" Choose from: {', '.join(map(str, piles))}." if None not in piles else ""
            raise Illegal("no_such_pile", f"{card} is not in the pile {quoted(pile)}.{why}")
        sizes = {one: sum(map(len, own)) if own else count for one, own in piles.items()}
        fitting = [one for one in piles if sizes[one] == count and pile in (None, one)]
        if not fitting:
            listed = sorted({sizes[pile]} if pile else {*sizes.values()})
            why = f"{card} takes {' or '.join(map(str, listed))} players, and not {count}."
            raise Illegal("bad_table", why)
        self.card, self.pile = card, fitting[0]
        options: dict[str, Any] = {"rounds": 1, "remote": True}
        if self.pile:
            game = find_game(f"beer-run-mini/{game.version}") if game.id == "beer-run" else game
            others = [one for one in game.rulebook.minigames if one != card]
            options |= {"complex": True, "removed": others, "piles": [self.pile]}
        idle = Contestant(game.autopilot, game.autopilot, game.homies[game.autopilot])
        super().__init__(game, [*sitters, *[idle] * (TEAMS - count) * bool(self.pile)], options)
        self._benched, self.sitters = self.sitters[count:], sitters
        self.sides = piles[self.pile] or sides_of("alone", count)
        self._tables: dict[tuple[Sides, int], tuple[Seating, list[int], Any, Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return CardLineup, self._made_of

    def deal(self, seed: str, turn: int = 0) -> Playout:
        luck, line_up = Luck(seed), self.sides
        if self.pile not in (None, "free-for-all"):
            pile: Any = self.pile
            line_up, _ = sides.by_dice(pile, sides.dice_of(self.game.rulebook, luck, 1), None)
        seating, seats, like, parts = self._tables.get((line_up, turn)) or self._table(
            line_up, turn, luck
        )
        playout = CardPlayout(seating, seed, seats, line_up)
        playout.card = self.card
        if parts is None:
            playout.state = _at_the_card(seating, self.card, luck)
            return playout
        match = like.task.match
        if match.questions:
            match = _at_the_card(seating, self.card, luck).task.match
        else:
            match = Match(match.setting, contests.secret(luck, like.draws))
        return playout.begin_script(match, like.asked, parts)

    def resumed(self, world: Night, like: Playout) -> Playout:
        playout = CardPlayout(like.seating, world.state.opened.seed, like.seats, like.sides)
        playout.card = self.card
        return playout.begin(world)

    def _table(self, line_up: Sides, turn: int, luck: Luck) -> Any:
        playing = [seat for side in line_up for seat in side]
        everyone = [*self.sitters, *self._benched]
        seats = turned(playing, -turn % len(playing))
        order = [*seats, *[seat for seat in range(len(everyone)) if seat not in seats]]
        people = self.game.rulebook.cards[self.card].people_only
        places = places_of(everyone, range(len(everyone) * people))
        at = [order.index(seat) for seat in range(len(everyone))]
        seating = Seating(
            self.game, [everyone[n] for n in at], [places[n] for n in at], self.options
        )
        like = _at_the_card(seating, self.card, luck)
        parts = seating.deals and seating.parts(like, like.task.match.setting)
        return self._tables.setdefault((line_up, turn), (seating, seats, like, parts))


def _at_the_card(seating: Seating, card: str, luck: Luck) -> Any:
    run: Run = seating.begun(luck)
    if run.crowd:
        run = decided(
            seating.game, run, Actor("host", players=seating.players), c.Redraw(card), luck
        )
    prompt = seating.game.prompts(run)[0]
    actor = Actor("autopilot", prompt.seats[0], prompt.key, seating.players)
    return decided(seating.game, run, actor, _PHONE, luck)


class CardPlayout(Playout):
    """It ends with its script. The night rolls a die for a tie, and here level sides share."""

    card: str

    def share(self, seat: int) -> float:
        return self.side_share(seat)

    def view(self, seat: int) -> Any:
        table, last = super().view(seat), self._state_now().last
        if last is None:
            return table
        return replace(table, minigame=replace(table.last, scene=last.contest.match.view((seat,))))

    def observe(self, seat: int, encoding: Encoding[Any] | None = None) -> bytes:
        if self.state is None or self.winners is None:
            return super().observe(seat, encoding)
        encoding = encoding or self.seating.learners[seat].encoding
        return np.asarray(encoding.observe(self.view(seat), seat, None), np.float32).tobytes()

    def night(self) -> Night:
        night = super().night()
        if self.winners is not None and not night.over:
            night = _on_autopilot(night, c.Confirm())
            self._replayed = night, self._replayed[1] if self._replayed else 0
        return night

    def _opened(self) -> Night:
        night = super()._opened()
        if night is self._world:
            return night
        if night.state.table.crowd:
            picking = unprompted_move(night.state, night.state.host, c.Redraw(self.card), self.at)
            night = night.moved(picking)
        return _on_autopilot(night, _PHONE)

    def _outcome(self) -> tuple[int, ...] | None:
        match = self.state.last and self.state.last.contest.match
        return winners_of(match, match.scores) if match else None


def _on_autopilot(night: Night, command: c.Command) -> Night:
    prompt, seats = night.state.prompts[0], night.state.seats
    seat = next((one for one in prompt.seats if seats[one].guest), prompt.seats[0])
    return answered(night, seat, prompt.key, command, bool(seats[seat].guest))
