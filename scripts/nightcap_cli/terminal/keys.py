"""Reading keys from a terminal as they are pressed."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

_KEY = re.compile(r"\x1b[\[O][0-9;]*.|[\x00\xe0].|.", re.DOTALL)
# The escape sequences of terminals, and last the pair that Windows sends.
_SEQUENCES = {
    "up": ("\x1b[A", "\x1bOA", "\xe0H"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P"),
    "right": ("\x1b[C", "\x1bOC", "\xe0M"),
    "left": ("\x1b[D", "\x1bOD", "\xe0K"),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\xe0G"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~", "\xe0O"),
}
_NAMES = {sequence: name for name, sequences in _SEQUENCES.items() for sequence in sequences}


@contextmanager
def keyboard() -> Iterator[Iterator[str]]:
    """The keys pressed: a character, or a name such as `left`."""
    if sys.platform == "win32":
        yield _named(iter(click.getchar, ""))
        return
    # `click.getchar` switches the mode for each key, which loses those pressed in between.
    import termios
    import tty

    stdin = sys.stdin.fileno()
    usual = termios.tcgetattr(stdin)
    try:
        tty.setcbreak(stdin, termios.TCSANOW)
        yield _named(iter(lambda: os.read(stdin, 4096).decode("ascii", "ignore"), ""))
    finally:
        termios.tcsetattr(stdin, termios.TCSAFLUSH, usual)


def _named(chunks: Iterator[str]) -> Iterator[str]:
    return (_NAMES.get(key, key) for chunk in chunks for key in _KEY.findall(chunk))
