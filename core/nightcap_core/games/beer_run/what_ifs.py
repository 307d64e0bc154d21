"""Beer Run's questions as a fork knows them again. Their keys shift with each item used."""

from collections.abc import Sequence
from typing import Any

from nightcap_core import Prompt
from nightcap_core.script.run import meanings

from .model import commands as c
from .model.state import Choice, Contest, Dare, Run, Turn, Walk


def question_ids(run: Run, prompts: Sequence[Prompt]) -> list[str]:
    task = run.task
    if isinstance(task, Contest):
        # A minigame's luck goes by the count of cards drawn, in whichever round.
        card = f"{run.draws}/{task.drawn.card if task.drawn else ''}"
        if match := task.match:
            return [f"{card}/{meanings.question_id(match, one.seats[0])}" for one in prompts]
        return [f"{card}/{task.step}/{task.sides if len(task.sides) <= 4 else ''}" for _ in prompts]
    return [f"{run.round}/{one.kind}/{_about(run)}" for one in prompts]


def _about(run: Run) -> str:
    match run.task:
        case Turn(team, item):
            return f"{team}/{item or ''}"
        case Walk(team) | Choice(team):
            return f"{team}/{run.teams[team].space}"
        case Dare(team, card):
            return f"{team}/{card.title}"
    return ""


def meaning_of(run: Run, prompt: Prompt, command: Any) -> str | None:
    task = run.task
    if isinstance(task, Contest) and task.match and isinstance(command, c.Pick):
        return meanings.meaning(task.match, prompt.seats[0], command.option)
    return None
