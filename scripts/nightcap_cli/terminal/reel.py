"""A night's steps as one viewer may see them."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from rich.text import Text

from nightcap_cli.terminal import scenes
from nightcap_cli.terminal.output import shown
from nightcap_core import Night, View
from nightcap_core.night.visibility import seat_eyes, view_back
from nightcap_core.reviews.captions import StepCaption, caption_at, captions


class Reel(Struct, frozen=True):
    night: Night
    imported: bool
    seat: int | None
    secrets: bool

    @property
    def unlocked(self) -> bool:
        """Whether more may be shown than a spectator knows."""
        return self.night.over or self.secrets

    def view(self, step: int) -> View:
        return self._view(self.night.at_step(step))

    def title(self, step: int) -> list[Text]:
        view = self.view(step)
        if self.seat is not None and view.yours:
            viewer = f"seat {self.seat}, {scenes.names(view)[self.seat]}"
        else:
            viewer = "every seat" if view.yours else "a spectator"
        bots = ", ".join(scenes.names(view)[seat] for seat in view.bots)
        running = "" if self.night.over else " so far"
        return [
            Text(f"{self.night.state.game.title}, night {shown(self.night.id)}", "bold"),
            Text(f"Step {step} of {self.night.seq}{running}, seen by {viewer}", "dim"),
            *([Text(f"Played by bots: {bots}", "dim")] if bots else []),
        ]

    def frame(self, step: int) -> list[Text]:
        before, view = self.view(max(step - 1, 1)), self.view(step)
        caption, details = self._told(caption_at(self.night, step), before, view)
        parts = [scenes.table(view), scenes.result(view), details, scenes.chart(view)]
        return [*self.title(step), *caption, *scenes.spaced(parts)]

    def stops(self) -> list[int]:
        """The steps that bring news."""
        return [one.step for one in captions(self.night).steps if one.news]

    def story(self) -> list[Text]:
        told, end = captions(self.night), self.view(self.night.seq)
        rounds = {one.step: one.round for one in told.chapters if one.round}
        lines = list[Text]()
        views = pairwise(map(self._view, self.night.steps()))
        for caption, (before, view) in zip(told.steps[1:], views, strict=True):
            said, details = self._told(caption, before, view) if caption.weight else ([], [])
            heading = (
                [Text(), Text(f"Round {rounds[view.seq]}", "bold")] if view.seq in rounds else []
            )
            said += scenes.spaced([details])
            ahead = before.table is None or scenes.terminal_of(view).shows_next_round
            lines += [*said, *heading] if ahead else [*heading, *said]
        parts = [lines, scenes.chart(end), scenes.table(end), scenes.result(end)]
        return [*self.title(end.seq), *scenes.spaced(parts)]

    def _view(self, then: Night) -> View:
        eyes = seat_eyes(then.state, "all" if self.seat is None and self.secrets else self.seat)
        view = view_back(then.id, then.history, self.night.state, then.state, eyes)
        return replace(view, imported=self.imported)

    def _told(
        self, caption: StepCaption, before: View, view: View
    ) -> tuple[list[Text], list[Text]]:
        """A step's caption, and the figures that go with it."""
        said = [shown(line) for line in caption.lines(view.yours)]
        detailed = scenes.terminal_of(view).news_has_figures
        return [*map(Text, said)], scenes.news(before, view) if detailed else []
