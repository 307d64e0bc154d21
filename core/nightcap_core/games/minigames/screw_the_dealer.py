"""Screw the Dealer."""

from collections.abc import Mapping, Sequence
from typing import Any

import nightcap_core as nc
from nightcap_core.script.cards import RANKS
from nightcap_core.script.kit.asking import Asking
from nightcap_core.script.pictures import move, picture

from .house import POLICIES, Minigame, Points

_EVERY_RANK = range(len(RANKS))
_HARD_TO_GUESS = (14, 1, 1, 8, 6, 12, 16, 12, 6, 8, 1, 1, 14)
"""By rank. The ends escape guessers who halve the range, and the middle escapes wild ones."""


class ScrewTheDealer(Minigame, frozen=True):
    """The dealer lays a card face down, and everyone else has two guesses at its rank."""

    id, title, seats = "screw-the-dealer", "Screw the Dealer", range(2, 9)
    teams = ("one-against-all",)
    learned = POLICIES / "screw-the-dealer.safetensors"
    opening = (
        "Guessers score by finding the dealer's card in two guesses, and the dealer when they "
        "miss: most points wins."
    )
    example_says = (": +3",)
    rules = (
        "The lone player lays a card face down. "
        "Each of the others guesses its rank in secret: right scores 6.",
        "If wrong, you learn higher or lower. "
        "A right second guess scores 3, and one rank off scores 1.",
        "Each player who misses by more scores 2 for the dealer. Aces are high.",
        "The guessers add their points up. Most points after three cards wins.",
    )
    most_options, most_turns = 13, 6
    facts = {"held": nc.Among(_EVERY_RANK, 5), "ranks": nc.Among(_EVERY_RANK, 13)}
    hand: int = 5
    rounds: int = 3
    at_once: int = 6
    second_guess: tuple[int, ...] = (3, 1)
    """By distance from the card."""
    missed: int = 2

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, ((dealer,), guessers) = Points(table), table.sides
        hand = table.hands(table.deck(nc.cards()), self.hand, [dealer], most=self.hand)[dealer]
        turned = table.keep("turned", hand.kind, [], most=self.rounds, tile="").value
        for _ in table.rounds(self.rounds):
            _lay(table, dealer, len(hand))
            cards = sorted(hand)
            table.announce("Which card does {dealer} lay face down?", dealer=dealer)
            laid = await dealer.pick(
                "Which card do you lay face down?",
                cards,
                secret=True,
                facts={"held": [card.rank for card in cards]},
            )
            hand.move(laid.value)
            table.say("{dealer} lays a card face down.", dealer=dealer)
            _lay(table, dealer, 1)
            table.announce("Guess the rank of {dealer}'s card.", dealer=dealer)
            guesses = await _guesses(table, guessers, laid)
            turned.append(laid.value)
            table.say("The card is {card}.", card=laid.value)
            points.add(self._gains(table, dealer, guesses, laid.value.rank))
            if table.watched:
                moves = [move(p, cards=[RANKS[n] for n in own]) for p, own in guesses.items()]
                moves.append(move(dealer, note="Deals", cards=[str(laid.value)]))
                points.reveal(picture("cards", moves=moves))
        return points.finish()

    def _gains(
        self, table: nc.Play, dealer: nc.Who, guesses: Mapping[nc.Who, list[int]], rank: int
    ) -> dict[nc.Who, int]:
        gains = {dealer: 0}
        for player, own in guesses.items():
            worths, off = self.second_guess if own[1:] else [self.at_once], abs(own[-1] - rank)
            gain = gains[player] = worths[off] if off < len(worths) else 0
            gains[dealer] += 0 if gain else self.missed
            if table.heard:
                table.say(
                    "{player} guessed {ranks:, then }: {missed:{gain:+}|the dealer scores {gain}}.",
                    player=player,
                    ranks=[RANKS[guess] for guess in own],
                    missed=not gain,
                    gain=gain or self.missed,
                )
        return gains

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        if "held" in asked.facts:
            return nc.weighted([_HARD_TO_GUESS[rank] for rank in asked.facts["held"]], whims)
        count = len(asked.options)
        margin = 4 if count == len(RANKS) else int(count > 2)
        return nc.weighted([margin <= place < count - margin for place in range(count)], whims)


async def _guesses(
    table: nc.Play, guessers: Sequence[nc.Who], laid: nc.Secret[nc.Card]
) -> dict[nc.Who, list[int]]:
    """Each player's one or two guesses. Then they come to light, and so does the card."""
    rank = laid.value.rank
    first = await table.together(_guess(p, "Guess the card's rank.", _EVERY_RANK) for p in guessers)
    left = {
        player: _EVERY_RANK[guess.value + 1 :] if rank > guess.value else range(guess.value)
        for player, guess in first.items()
        if guess.value != rank
    }
    second = await table.together(
        _guess(
            player,
            "It is {higher:lower|higher} than {guess}. Guess again.",
            ranks,
            higher=rank > first[player].value,
            guess=RANKS[first[player].value],
        )
        for player, ranks in left.items()
        if len(ranks) > 1
    )
    laid.reveal()
    guesses = {player: [guess.reveal()] for player, guess in first.items()}
    for player, ranks in left.items():
        guesses[player].append(second[player].reveal() if player in second else ranks[0])
    return guesses


def _guess(player: nc.Who, question: str, ranks: range, **values: Any) -> Asking[nc.Secret[int]]:
    return player.pick(
        question,
        ranks,
        secret=True,
        label=RANKS.__getitem__,
        columns=min(len(ranks), 5),
        facts={"ranks": list(ranks)},
        **values,
    )


def _lay(table: nc.Play, dealer: nc.Who, cards: int) -> None:
    if table.watched:
        table.picture = picture("cards", moves=[move(dealer, note="Deals", cards="?" * cards)])
