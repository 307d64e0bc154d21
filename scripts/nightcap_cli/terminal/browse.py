"""Stepping back and forth through a night, by keys."""

from contextlib import suppress

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from nightcap_cli.terminal.keys import keyboard
from nightcap_cli.terminal.output import console
from nightcap_cli.terminal.reel import Reel

_QUIT = ("q", "Q", "\x1b", "\x04")
_SCROLL = 4


def browse(reel: Reel) -> None:
    browser, terminal = Browser(reel), console()
    with suppress(KeyboardInterrupt), keyboard() as keys, terminal.screen() as screen:
        screen.update(browser.page(terminal))
        for key in keys:
            if key in _QUIT:
                break
            browser.press(key)
            screen.update(browser.page(terminal))


class Browser:
    def __init__(self, reel: Reel) -> None:
        self.reel = reel
        self.stops = [1, *reel.stops(), reel.night.seq]
        self.step = 1
        self.scroll = 0

    def press(self, key: str) -> None:
        match key:
            case "right" | "l" | " ":
                self._go(self.step + 1)
            case "left" | "h":
                self._go(self.step - 1)
            case "n":
                self._go(min((stop for stop in self.stops if stop > self.step), default=self.step))
            case "p":
                self._go(max((stop for stop in self.stops if stop < self.step), default=self.step))
            case "home" | "g":
                self._go(1)
            case "end" | "G":
                self._go(self.reel.night.seq)
            case "down" | "j":
                self.scroll += _SCROLL
            case "up" | "k":
                self.scroll -= _SCROLL
            case "s" if self.reel.unlocked:
                seat = 0 if self.reel.seat is None else self.reel.seat + 1
                seats = len(self.reel.view(self.step).seats)
                self.reel = replace(self.reel, seat=seat if seat < seats else None)

    def page(self, terminal: Console) -> Text:
        lines, room = self.reel.frame(self.step), max(terminal.height - 1, 1)
        hidden = max(len(lines) - room, 0)
        self.scroll = min(max(self.scroll, 0), hidden)
        visible = [*lines, *[Text()] * room][self.scroll : self.scroll + room]
        hints = ["q quit", "left/right step", "n/p reveal", "home/end"]
        hints += ["s seat"] if self.reel.unlocked else []
        hints += ["down: more"] if self.scroll < hidden else ["up: more"] if hidden else []
        footer = Text(f" {' | '.join(hints)} ", "reverse")
        return Text("\n", no_wrap=True, overflow="crop").join([*visible, footer])

    def _go(self, step: int) -> None:
        self.step, self.scroll = min(max(step, 1), self.reel.night.seq), 0
