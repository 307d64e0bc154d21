"""Unconditional War."""

from collections.abc import Mapping, Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, move, picture

from .house import POLICIES, Minigame, Points, circles


class UnconditionalWar(Minigame, frozen=True):
    """Five tricks of secret cards, each taken by the highest card whose rank nobody else played."""

    id, title, seats, crowd_from = "unconditional-war", "Unconditional War", range(2, 100), 6
    learned = POLICIES / "unconditional-war.safetensors"
    opening = (
        "Secretly play a card: equal cards cancel out, the highest left takes the trick's points, "
        "and most points wins."
    )
    crowd_opening = (
        "In your small circle of players, the highest card that nobody matches takes the trick's "
        "points: most points wins."
    )
    rules = (
        "You hold five cards, eights to aces. "
        "Five tricks are worth 1 to 5, in an order that all can see.",
        "Everyone plays a card in secret. Cards of equal rank cancel out.",
        "The highest card left takes the trick. If none is left, its points go onto the next.",
        "Most points wins.",
    )
    crowd_rules = (
        "You get five cards, eights to aces, and a small circle of rivals. "
        "Five tricks are worth 1 to 5.",
        "Play a card in secret. In your circle, cards of equal rank cancel out.",
        rules[2],
        "Most points in the room wins. No answer throws away your lowest card.",
    )
    most_options, most_turns = 5, 4
    facts = {"worth": nc.Among(range(1, 15))}
    worths: tuple[int, ...] = (1, 2, 3, 4, 5)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, rings, tricks, cards = (
            Points(table),
            circles(table),
            len(self.worths),
            nc.cards("8"),
        )
        now = table.keep("now", range(1, sum(self.worths) + 1), tile="Worth {value}")
        worths = table.shuffled(self.worths)
        later = table.keep("later", self.worths, worths, most=tricks, tile="Later: {value}").value
        for ring in rings:
            hands = table.hands(table.deck(cards), tricks, ring, most=tricks)
        if table.crowd:
            spent = table.keep_each("seen", cards, [], most=len(cards), secret=True, tile="")
        else:
            spent = table.keep_each("played", cards, [], most=tricks, tile="")
        pots, recaps = [0] * len(rings), list[object]([""] * len(rings))
        table.announce("Who plays the highest card that nobody matches?")
        for number in table.rounds(tricks):
            worth = later.pop(0)
            pots = [pot + worth for pot in pots]
            # Where circles play for different pots, only each player's question has theirs.
            now.value = pots[0] if len({*pots}) == 1 else None
            if table.watched and not table.crowd:
                table.picture = _stakes(table, worth, pots[0], later)
            picks = await table.together(
                player.pick(
                    "{recap}This trick is worth {pot}, with {carried} carried over. Which card?"
                    if pot > worth
                    else "{recap}This trick is worth {pot}. Which card?",
                    sorted(hands[player]),
                    facts={"worth": pot, "later": later[:]},
                    recap=recap,
                    pot=pot,
                    carried=pot - worth,
                )
                for ring, pot, recap in zip(rings, pots, recaps, strict=True)
                for player in ring
                if later
            )
            gains, faces = {}, {}
            for place, ring in enumerate(rings):
                played = {}
                for player in ring:
                    hand = hands[player]
                    if not later:
                        played[player] = hand.turn()
                    elif picks[player] is not None:
                        played[player] = hand.play(picks[player])
                    else:
                        hand.move(min(hand))
                    faces[player] = played.get(player, "?")
                for player in ring:
                    spent[player] += played.values() if table.crowd else [played[player]]
                if (taker := _taker(played)) is not None:
                    gains[taker], pots[place] = pots[place], 0
                if table.heard:
                    recaps[place] = _tell(table, played, taker, gains)
            if table.crowd:
                table.say(
                    "Trick {number} goes to each circle's highest unmatched card: "
                    "{circles:# player scores|# players score}.",
                    number=number,
                    circles=len(gains),
                )
            points.add(gains)
            if table.watched:
                moves = [move(player, cards=[str(face)]) for player, face in faces.items()]
                points.reveal(picture("cards", moves=moves))
        now.value = None
        for player in table.players:
            player.tell("Last trick: {gain:+}", gain=gains.get(player, 0))
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Keeps the better cards for the dearer tricks, and sometimes steps aside from a clash."""
        place = sum(worth < asked.facts["worth"] for worth in asked.facts["later"])
        return max(place - nc.weighted([3, 1], whims), 0)


def _taker(played: Mapping[nc.Who, nc.Card]) -> nc.Who | None:
    """Whoever played the highest card whose rank stands alone."""
    by_rank: dict[int, nc.Who | None] = {}
    for player, card in played.items():
        rank = card.rank
        by_rank[rank] = None if rank in by_rank else player
    alone = [rank for rank, player in by_rank.items() if player is not None]
    return by_rank[max(alone)] if alone else None


def _tell(
    table: nc.Play,
    played: Mapping[nc.Who, nc.Card],
    taker: nc.Who | None,
    gains: Mapping[nc.Who, int],
) -> object:
    """A trick is news at a table. In a crowd, it is given back for its circle's next question."""
    cards = [nc.sentence("{player} {card}.", player=p, card=card) for p, card in played.items()]
    template = (
        "{cards: } {taker} has the highest unmatched card: {gain:+}."
        if taker
        else "{cards: } No card stands alone: nobody takes it."
    )
    values = {"cards": cards, "taker": taker, "gain": gains[taker] if taker else 0}
    if table.crowd:
        return nc.sentence(template + " ", **values)
    table.say(template, **values)
    return ""


def _stakes(table: nc.Play, worth: int, pot: int, later: Sequence[int]) -> Picture:
    carried = f": {worth} + {pot - worth} carried over" * (pot > worth)
    stakes = [f"Worth {pot}{carried}", *[f"Later: {one}" for one in later]]
    return picture("cards", map(Spot, stakes), [move(p, cards="?") for p in table.players])
