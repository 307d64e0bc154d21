"""Choosing by trying each option in worlds that the seat cannot tell from the real one."""

from collections.abc import Sequence
from contextlib import suppress

from nightcap_core.luck import Luck
from nightcap_core.refusal import Untimely

from ..kit.asking import Answer
from ..kit.hidden import Dealer
from ..kit.play import Play
from ..run.runner import Memory, Runner, Setting, win_shares
from ..run.worlds import Tape, Worlds

_FIRST_WORLD = 30_000
"""The most work for one world. The first costs most, since it finds the pins."""
_WORLD_STEP = 4
"""A step in the making of a world costs as much as so many that are only played."""
_START = 5
"""So does the start of a run."""
_MOST_STEPS_AHEAD = 150
_FAIR_TRIES = 30
_WIN = 3
"""A win is worth so many changes of the scores."""
_WORLDS_A_CUT = 3


def best_option(
    setting: Setting, seat: int, memory: Memory, legal: Sequence[int], work: int, luck: Luck
) -> int | None:
    """`work` is a count of steps, so the choice follows from `luck`. None if no world fits."""
    _, left, worlds = scored_options(setting, seat, memory, legal, work, luck)
    return left[0] if worlds else None


def scored_options(
    setting: Setting, seat: int, memory: Memory, legal: Sequence[int], work: int, luck: Luck
) -> tuple[dict[int, float], list[int], int]:
    """Each option's mean score, those never dropped with the best first, and how many worlds."""
    script = setting.script
    content = script.content_for(setting.crowd)
    dealt = min(len(content), script.questions_needed(sum(map(len, setting.sides)), setting.crowd))
    worlds = Worlds(setting, seat, memory, luck, content, dealt, _FAIR_TRIES)
    # Where options are level, the order decides, which must not be the same every time.
    left = luck.shuffled("options", legal)
    leads, shares = dict.fromkeys(left, 0.0), dict.fromkeys(left, 0.0)
    changes: list[float] = []
    scores: dict[int, float] = {}
    played = tried = 0
    with suppress(Untimely):
        world = worlds.find(_FIRST_WORLD)
        worlds.work = len(memory)
        while True:
            for option in left:
                lead, share, steps = _outcome(setting, world, seat, option, changes)
                leads[option], shares[option] = leads[option] + lead, shares[option] + share
                played += steps + _START
            tried += 1
            usual = sum(changes) / len(changes) if changes else 1
            sums = {one: leads[one] / usual + _WIN * shares[one] for one in left}
            left.sort(key=lambda one: -sums[one])
            scores |= {one: total / tried for one, total in sums.items()}
            if played + _WORLD_STEP * (worlds.work + tried) >= work:
                break
            if tried % _WORLDS_A_CUT == 0:
                left = left[: max(3, 2 * len(left) // 3)]
            world = worlds.find((work - played) // _WORLD_STEP + len(memory))
    return scores, left, tried


def _outcome(
    setting: Setting, world: Tape, seat: int, option: int, changes: list[float]
) -> tuple[float, float, int]:
    """What the seat gains in its lead and its chance to win, if all play on at random."""
    run, whims = world.run(setting), Dealer(f"{world.secret}/whims")
    side = next(at for at, seats in enumerate(setting.sides) if seat in seats)
    first = last = _standing(run.table, side)
    answers, scorings = _any_answers(run, whims) | {seat: option}, 0
    for _ in range(_MOST_STEPS_AHEAD):
        run.answer(answers)
        now = _standing(run.table, side)
        if now != last:
            changes += [abs(now[0] - last[0])] * (now[0] != last[0])
            scorings, last = scorings + 1, now
        if run.scores is not None:
            return last[0] - first[0], win_shares(run.scores)[side], run.table.step
        if scorings >= setting.script.foresight:
            break
        answers = _any_answers(run, whims)
    return last[0] - first[0], last[1], run.table.step


def _standing(table: Play, side: int) -> tuple[float, float]:
    """The side's lead over the mean of the others, and its share of the sides that are still in."""
    own = others = left = 0
    mine, still_in = table.sides[side], False
    for players in table.sides:
        points, inside = 0, False
        for player in players:
            points += player.points
            inside = inside or player.out_at is None
        left += inside
        if players is mine:
            own, still_in = points, inside
        else:
            others += points
    return own - others / max(len(table.sides) - 1, 1), still_in / max(left, 1)


def _any_answers(run: Runner, whims: Dealer) -> dict[int, Answer]:
    return {
        who: asking.legal[whims.below(len(asking.legal))] if asking.legal else None
        for who, asking in run.asks.items()
    }
