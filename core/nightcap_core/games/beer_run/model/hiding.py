"""Typed answers that the host has hidden."""

from typing import TypeVar

from msgspec.structs import replace

from nightcap_core.script.run.match import Match

from .state import Contest, Run, Task

T = TypeVar("T", bound=Task)

ANY_MATCH = ""
"""In place of a match's secret, for what is hidden once no view shows its match any more."""


def matches(run: Run) -> list[Match]:
    """Those that a view can show: the ones under way, and the latest results."""
    tasks = (*run.tasks, run.last and run.last.contest, *(one.contest for one in run.earlier))
    return [task.match for task in tasks if isinstance(task, Contest) and task.match]


def secrets_so_far(run: Run) -> list[str]:
    """The same text may be in the replay of any earlier match. Later ones are played with it."""
    return list(dict.fromkeys([*run.begun, *[one.secret for one in matches(run)]]))


def is_on_show(run: Run, text: str) -> bool:
    return run.winners is None and any(m.typed_like(text) or m.holds(text) for m in matches(run))


def without_hidden(match: Match, hidden: tuple[tuple[str, str], ...]) -> Match:
    texts = [text for secret, text in hidden if secret in (match.secret, ANY_MATCH)]
    return match.hiding(texts) if texts else match


def hiding(run: Run, hidden: tuple[tuple[str, str], ...]) -> Run:
    def without(task: T) -> T:
        if not (isinstance(task, Contest) and task.match):
            return task
        match = without_hidden(task.match, hidden)
        return task if match is task.match else replace(task, match=match)

    last = run.last and replace(run.last, contest=without(run.last.contest))
    earlier = tuple(replace(one, contest=without(one.contest)) for one in run.earlier)
    tasks, shelved = tuple(map(without, run.tasks)), tuple(map(without, run.shelved))
    return replace(run, hidden=hidden, last=last, earlier=earlier, tasks=tasks, shelved=shelved)
