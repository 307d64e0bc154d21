"""A script's game as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from nightcap_core.messages import SeatPrompt
from nightcap_core.refusal import Malformed
from nightcap_core.telling import Caption, Happening
from nightcap_core.terminal import Terminal
from nightcap_core.text import printable, quoted

from ..drawings import GRID, ShownDrawing
from ..kit.script import Ask, Sides
from ..run.views import SceneView
from ..sentences import HIDDEN, MAX_TEXT, Text
from .captions import scene_caption, scene_news, scene_standing, worded
from .messages import Answered, Began, Hide, HideDrawing, Pick, Say, ScriptTable, Sketch

_COLUMNS, _ROWS = 40, 20


class ScriptTerminal(Terminal[ScriptTable]):
    def __init__(self, title: str, scored_in: str | None) -> None:
        self._title, self._scored_in = title, scored_in

    def table_lines(self, table: ScriptTable, names: Sequence[str]) -> list[str]:
        scene = table.scene
        heading = self._title + (", round {} of {}".format(*scene.round) if scene.round else "")
        seats = seat_lines(scene, table.sides, self._scored_in, names)
        return [heading, *seats, *scene_lines(scene, names)]

    def news(self, before: ScriptTable, after: ScriptTable, names: Sequence[str]) -> list[str]:
        count = after.scene.said - before.scene.said
        told = [f"  {spoken(line, names)}" for line in after.scene.news[-count:]]
        return ["What happened", *told] if count > 0 else []

    def caption(self, step: Happening[ScriptTable]) -> Caption:
        names, scored_in = step.names, self._scored_in
        if isinstance(step.command, Hide | HideDrawing):
            what = "an answer" if isinstance(step.command, Hide) else "a drawing"
            return Caption(f"hides {what}", weight=0)
        for event in step.events:
            if isinstance(event, Began):
                return Caption(news=[*scene_news(step.after.scene, step.after.scene, names)])
            if isinstance(event, Answered):
                return scene_caption(
                    event.seat,
                    event.answer,
                    lambda viewer: step.seen_before(viewer).scene,
                    step.after.scene,
                    names,
                    step.state.match.hidden,
                    scored_in,
                )
        return Caption()

    def standing(
        self, before: ScriptTable, after: ScriptTable, seat: int, names: Sequence[str]
    ) -> str:
        side = next((one for one in after.sides if seat in one), ())
        return scene_standing(before.scene, after.scene, side, names, self._scored_in)

    def question(self, table: ScriptTable, prompt: SeatPrompt) -> list[str]:
        if prompt.kind == "sketch":
            return ["A terminal has no pad to draw on. Type pass."]
        return [] if prompt.choices else [f"Type up to {MAX_TEXT} characters."]

    def help_lines(self) -> list[str]:
        return ["Type an option's number, or your answer where there are no options."]

    def parse(self, text: str, table: ScriptTable, prompt: SeatPrompt) -> object:
        choices = prompt.choices or ()
        if prompt.kind == "sketch":
            if text.lower() != "pass":
                raise Malformed("bad_answer", f"{quoted(text)} is no drawing. Type pass.")
            return Sketch(())
        if not choices:
            return Say(text)
        if text in map(str, range(1, len(choices) + 1)):
            return choices[int(text) - 1]
        wanted = f"Type a number from 1 to {len(choices)}."
        raise Malformed("bad_answer", f"{quoted(text)} is no answer here. {wanted}")

    def pack_lines(self, pack: Any) -> list[str]:
        return [f"{printable(pack.name)}: {len(pack.question)} for {self._title}"]

    def describe(self, command: Any) -> str:
        if isinstance(command, Pick):
            return f"picks option {command.option + 1}"
        if isinstance(command, Sketch):
            return "draws" if command.strokes else "draws nothing"
        return "types an answer" if isinstance(command, Say) else super().describe(command)


def seat_lines(
    scene: SceneView, sides: Sides, scored_in: str | None, names: Sequence[str]
) -> Iterator[str]:
    """Each player, with their score and what everyone sees beside them."""
    tally, marks = dict(scene.tally), dict(scene.marks)
    for seat in [seat for side in sides for seat in side]:
        score = [f"{tally[seat]} {scored_in or ''}".strip()] if seat in tally else []
        parts = [*score, *marks.get(seat, ()), *["out"] * (seat in scene.out)]
        yield f"  {printable(names[seat])}: {_joined(parts, names)}".rstrip(": ")


def scene_lines(scene: SceneView, names: Sequence[str]) -> Iterator[str]:
    """What lies on the table, and each of the viewer's hands and open questions."""
    drawings = {one.id: one for one in scene.drawings}
    if scene.drawing:
        yield from drawing_lines(drawings[scene.drawing])
    if scene.shown:
        yield f"On the table: {_joined(scene.shown, names)}"
    if scene.headline and not any(part.ask for part in scene.yours):
        yield spoken(scene.headline, names)
    for part in scene.yours:
        if part.hand:
            yield f"{printable(names[part.seat])} has: {_joined(part.hand, names)}"
        if part.ask and part.answer is None:
            yield from _ask_lines(part.ask, names, drawings)


def _ask_lines(
    ask: Ask, names: Sequence[str], drawings: Mapping[str, ShownDrawing]
) -> Iterator[str]:
    yield spoken(ask.question, names)
    allowed = [at for at in range(len(ask.options)) if at not in ask.barred]
    for number, at in enumerate(allowed, 1):
        yield f"{number:>3}  {spoken(ask.options[at], names)}"
        if ask.drawings and (drawing := drawings.get(ask.drawings[at] or "")):
            yield from drawing_lines(drawing)


def drawing_lines(drawing: ShownDrawing) -> list[str]:
    """In a frame, with a # for each cell that a stroke goes through."""
    if not drawing.strokes:
        return [HIDDEN if drawing.hidden else "(no drawing)"]
    cells = [[" "] * _COLUMNS for _ in range(_ROWS)]
    for _, *numbers in drawing.strokes:
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        for (x, y), (to_x, to_y) in pairwise([points[0], *points]):
            steps = 1 + max(abs(to_x - x), abs(to_y - y)) * _COLUMNS // GRID
            for step in range(1, steps + 1):
                across, down = x + (to_x - x) * step // steps, y + (to_y - y) * step // steps
                cells[down * _ROWS // GRID][across * _COLUMNS // GRID] = "#"
    edge = f"+{'-' * _COLUMNS}+"
    return [edge, *[f"|{''.join(row)}|" for row in cells], edge]


def spoken(text: Text, names: Sequence[str]) -> str:
    return printable(worded(text, names))


def _joined(tiles: Sequence[Text], names: Sequence[str]) -> str:
    return ", ".join([spoken(tile, names) for tile in tiles]).replace(":, ", ": ")
