"""A Beer Run with its secrets drawn afresh: the deck of items, and a phone minigame under way."""

from itertools import chain

from msgspec.structs import replace

from nightcap_core import Luck, Untimely

from .model.state import Contest, Result, Run
from .rules import questions


def resample(run: Run, seat: int, luck: Luck) -> Run:
    """Dice, drunk cards and later minigames come from `luck` as play goes on."""
    if any(isinstance(task, Contest) and task.match for task in (*run.tasks[:-1], *run.shelved)):
        raise _under_way("the host has interrupted a minigame on phones")
    last, earlier = run.last and _without_match(run.last), tuple(map(_without_match, run.earlier))
    run = replace(with_fresh_deck(run, luck), last=last, earlier=earlier, begun=(), hidden=())
    contest = run.task
    if not (isinstance(contest, Contest) and contest.drawn and (real := contest.match)):
        return run
    if seat not in chain(*contest.players):
        raise _under_way("others play a minigame on phones")
    content = [*chain(*questions.decks(run, contest.drawn.card))] if real.questions else ()
    match = real.resampled(seat, luck, content)
    return replace(
        run,
        tasks=(*run.tasks[:-1], replace(contest, match=match)),
        heard=run.heard[: len(run.heard) - len(real.questions)] + match.questions,
        hidden=tuple((match.secret, text) for text in match.hidden),
    )


def with_fresh_deck(run: Run, luck: Luck) -> Run:
    """The items that nobody has seen, in a new order. Other piles are drawn from as play goes."""
    shop = len(run.shop)
    seen_from = max(len(run.deck) - run.put_under, shop)
    if seen_from == shop:
        return run
    # Sorted first, or the real order would show through the shuffle.
    unseen = luck.shuffled("items", sorted(run.deck[shop:seen_from]))
    return replace(run, deck=(*run.shop, *unseen, *run.deck[seen_from:]))


def _without_match(result: Result) -> Result:
    """A finished minigame still holds its seed, and answers that were never shown."""
    return replace(result, contest=replace(result.contest, match=None))


def _under_way(why: str) -> Untimely:
    return Untimely("minigame_under_way", f"Beer Run cannot be resampled while {why}.")
