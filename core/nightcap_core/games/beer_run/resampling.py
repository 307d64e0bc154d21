"""A Beer Run with its secrets drawn afresh. On the board, every seat knows the same."""

from msgspec.structs import replace

from nightcap_core import Luck, Untimely

from .model.state import Contest, Run


def resample(run: Run, luck: Luck) -> Run:
    """Dice, drunk cards and minigames need no drawing: they come from `luck` as play goes on."""
    if any(isinstance(task, Contest) and task.match for task in (*run.tasks, *run.shelved)):
        raise Untimely(
            "minigame_under_way",
            "Beer Run cannot be resampled while a minigame is being played on phones.",
        )
    shop = len(run.shop)
    seen_from = max(len(run.deck) - run.put_under, shop)
    # Sorted first, or the real order would show through the shuffle.
    unseen = luck.shuffled("items", sorted(run.deck[shop:seen_from]))
    # The last minigame still holds its seed, and answers that were never shown.
    last = run.last and replace(run.last, contest=replace(run.last.contest, match=None))
    return replace(run, deck=(*run.shop, *unseen, *run.deck[seen_from:]), last=last)
