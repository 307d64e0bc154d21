"""Which nights go into an export, one at a time, and why the others are left out."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from nightcap_cli.failures import Failure
from nightcap_cli.sources import find_night, header_in, is_file, named_file, within
from nightcap_cli.terminal.output import with_progress
from nightcap_core import Illegal, Night, Refusal
from nightcap_core.game import AnyGame
from nightcap_core.night.review import require_over, reviewer_of
from nightcap_core.registry import find_rules
from nightcap_core.text import printable
from nightcap_replays import BadLog, Store, open_store
from nightcap_replays.datasets.decisions import Decisions, decisions_of
from nightcap_replays.errors import MissingGame
from nightcap_replays.log import logfile
from nightcap_replays.log.decoding import opening_of
from nightcap_replays.log.verifying import verified

T = TypeVar("T")


class Selection(ExitStack):
    """Of nights, log files and folders, or else of the whole database. Each night comes once."""

    def __init__(self, sources: Sequence[str], db: str) -> None:
        super().__init__()
        self._sources, self._db = sources, db
        self._piped: dict[str, logfile.Log] = {}
        self._game = lru_cache(1)(self._find_game)
        self._stored = lru_cache(1)(self._find_stored)
        self._taken: set[str] = set()
        self.written = 0
        self.left_out = Counter[str]()
        """By reason."""
        self.damaged = False

    def logs(self) -> Iterator[tuple[Night, Sequence[bytes]]]:
        """Of any game, each with its records as they were first written."""
        return self._counted(self._finished(self._names(), lambda game: None, require_over))

    def reviewed(self) -> Iterator[Night]:
        logs = self._finished(self._names(), _require_rows, reviewer_of)
        return self._counted(night for night, _ in logs)

    def decisions(
        self, wanted: AnyGame | None, variant: Mapping[str, Any], reviewed: bool
    ) -> Iterator[Decisions]:
        """Of one game. Unless one is `wanted`: that with reviews if `reviewed`, or the first."""
        return self._counted(decisions_of(self._of_one_game(wanted, reviewed), variant))

    def _counted(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.written += 1
            yield item
        if empty := len(self._taken) - self.written:
            self.left_out["Some nights hold no such choice."] = empty
        if not self.written:
            why = " ".join(self.left_out) or "No night was found."
            raise Failure(printable(f"There is nothing to export. {why}"))

    def _of_one_game(self, wanted: AnyGame | None, reviewed: bool) -> Iterator[Night]:
        first: AnyGame | None = None

        def check(game: AnyGame) -> None:
            if not game.reviewer:
                game.encoding()
            fits = _family(game) == _family(first or game) and (reviewed or not game.reviewer)
            if not (game == wanted if wanted else fits):
                raise Illegal("other_game", f"For {game.title}, give --game {game.rules}.")

        names = self._reviewed_first() if reviewed and not wanted else self._names()
        for night, _ in self._finished(names, check, _require_data):
            first = night.state.game
            yield night

    def _reviewed_first(self) -> Iterator[str]:
        later = list[str]()
        for name in self._names():
            with self._excused(name):
                if self._game(name).reviewer:
                    yield name
                else:
                    later.append(name)
        yield from with_progress(later, len(later), "Exporting")

    def _finished(
        self,
        names: Iterable[str],
        check_game: Callable[[AnyGame], object],
        check_night: Callable[[Night], object],
    ) -> Iterator[tuple[Night, Sequence[bytes]]]:
        """Verified. A night whose game is refused is not replayed."""
        for name in names:
            with self._excused(name):
                check_game(self._game(name))
                night, bodies = self._read(name)
                check_night(night)
                if night.id not in self._taken:
                    self._taken.add(night.id)
                    yield night, bodies

    def _names(self) -> Iterable[str]:
        named = [name for source in self._sources for name in within(source)]
        names = named if self._sources else list(self._store.night_ids())
        return with_progress(names, len(names), "Exporting")

    @cached_property
    def _store(self) -> Store:
        return self.enter_context(open_store(self._db, create=False))

    def _is_file(self, name: str) -> bool:
        return bool(self._sources) and is_file(name)

    def _find_game(self, name: str) -> AnyGame:
        with suppress(Refusal):
            if not self._is_file(name):
                return find_rules(opening_of(self._stored(name)[1][0]).command.rules)
            if name != "-" and (header := header_in(name)):
                return find_rules(header.rules)
        return self._read(name)[0].state.game

    def _read(self, name: str) -> tuple[Night, Sequence[bytes]]:
        if not self._is_file(name):
            night, bodies = self._stored(name)
            return verified(night, bodies), bodies
        log = self._piped.get(name) or named_file(name)
        if name == "-" or not os.path.isfile(name):  # noqa: PTH113 - `Path` raises on a long name
            self._piped[name] = log
        return log.night, log.bodies

    def _find_stored(self, name: str) -> tuple[str, list[bytes]]:
        night = find_night(self._store, name) if self._sources else name
        return night, self._store.all_bodies(night)

    @contextmanager
    def _excused(self, name: str) -> Iterator[None]:
        """A damaged night that was asked for by name stops the export."""
        try:
            yield
        except Refusal as refusal:
            self.left_out[str(refusal)] += 1
        except (MissingGame, BadLog) as error:
            damaged = isinstance(error, BadLog)
            why = f"Night {name}: {error}" if damaged else str(error)
            if self._is_file(name):
                raise
            if damaged and self._sources:
                raise BadLog(why) from error
            self.left_out[why] += 1
            self.damaged |= damaged


def _require_rows(game: AnyGame) -> None:
    if not game.reviewer:
        raise Illegal("no_review", f"{game.title} has no CSV. Try the format npz.")


def _require_data(night: Night) -> None:
    (reviewer_of if night.state.game.reviewer else require_over)(night)


def _family(game: AnyGame) -> object:
    """Games that share a reviewer have the same columns."""
    return type(game.reviewer) if game.reviewer else game
