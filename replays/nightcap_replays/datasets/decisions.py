"""The one stream of decisions from which every dataset is written."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Encoding, Night
from nightcap_core.game import encoding_of, win_share
from nightcap_core.learning.encoding import mask_bytes
from nightcap_core.messages import to_seat
from nightcap_core.night.review import players_behind, require_over, reviewer_of, steps_of
from nightcap_core.records.actions import action_of
from nightcap_core.records.commands import REPEATER_OF_A_BOT

Columns: TypeAlias = dict[str, NDArray[Any]]

_BATCH_BYTES = 2**22


class Decisions(NamedTuple):
    """One night's. An episode is one seat's rows, which stand together in the order of play."""

    night: Night
    variant: Mapping[str, Any]
    encoding: Encoding[Any]
    columns: Columns

    def about(self) -> dict[str, Any]:
        """A file's metadata."""
        return {
            "game": self.night.state.game.rules,
            "variant": dict(self.variant),
            "feature_names": list(self.encoding.features),
            "action_names": list(self.encoding.actions),
        }

    def last_seen(self, seat: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """The observation and the mask after the seat's last action."""
        game, state = self.night.state.game, self.night.state.table
        table = self.encoding.seen(game.view, state, seat)
        # A night that was cut short may have a question open, from which a learner bootstraps.
        prompts = () if winners_of(self.night) else game.prompts(state)
        prompt = next((to_seat(one, seat) for one in prompts if seat in one.seats), None)
        legal = self.encoding.legal(table, prompt) if prompt else ()
        seen = self.encoding.observe(table, seat, prompt if legal else None)
        return seen, _mask(self.encoding, legal or (0,))


def decisions_of(nights: Iterable[Night], variant: Mapping[str, Any]) -> Iterator[Decisions]:
    """Of those finished nights that have any. Rewards and ends are those of `Game-v0`."""
    episodes = 0
    for night in nights:
        require_over(night)
        game = night.state.game
        if game.reviewer:
            encoding = game.reviewer.encoding(**variant)
            columns = _rounds(night, encoding)
        else:
            encoding = encoding_of(game, variant)
            columns = _answers(night, encoding)
        if columns:
            columns = _as_episodes(night, columns, episodes)
            episodes = int(columns["episode"][-1]) + 1
            yield Decisions(night, variant, encoding, columns)


def batches(stream: Iterable[Decisions]) -> Iterator[Columns]:
    """The rows, a few megabytes at a time."""
    held, size = list[Columns](), 0
    for one in stream:
        held.append(one.columns)
        size += sum(column.nbytes for column in one.columns.values())
        if size >= _BATCH_BYTES:
            yield _joined(held)
            held, size = [], 0
    if held:
        yield _joined(held)


def _joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def winners_of(night: Night) -> tuple[int, ...]:
    return night.state.ended.winners if night.state.ended else ()


def _as_episodes(night: Night, columns: Columns, first: int) -> Columns:
    order = np.argsort(columns["seat"], kind="stable")
    seats, ended = columns["seat"][order], night.state.ended
    last = np.append(seats[1:] != seats[:-1], True)
    shares = np.array([win_share(seat, winners_of(night)) for seat in seats.tolist()], np.float32)
    early = bool(ended and ended.early)
    return {
        "night": np.full(len(seats), night.id),
        "episode": first + np.cumsum(last, dtype=np.int64) - last,
        **{name: column[order] for name, column in columns.items()},
        "fork": np.full(len(seats), night.state.opened.fork is not None),
        "win_share": shares,
        "rewards": shares * last,
        "terminations": last & (not early),
        "truncations": last & early,
    }


def _rounds(night: Night, encoding: Encoding[Any]) -> Columns:
    """Every order of a finished round, also one that is on no menu."""
    samples, bots = reviewer_of(night).samples(steps_of(night), encoding), bot_rounds(night)
    turns = list(zip(samples["round"].tolist(), samples["seat"].tolist(), strict=True))
    return samples | {
        "masks": np.ones((len(turns), len(encoding.actions)), np.bool_),
        "bot": np.array([turn in bots for turn in turns]),
        "minigame": np.full(len(turns), ""),
    }


def _answers(night: Night, encoding: Encoding[Any]) -> Columns:
    """The answers that were one of several actions, as a learner in that seat would meet them."""
    game, rows = night.state.game, list[dict[str, Any]]()
    for before, record in zip(night.steps(), night.records[1:], strict=False):
        state, seat = before.state, record.seat
        if seat is None or not (record.prompt and (asked := state.prompt(record.prompt))):
            continue
        if asked.choices is not None and len(asked.choices) < 2:
            continue
        table, prompt = encoding.seen(game.view, state.table, seat), to_seat(asked, seat)
        if len(legal := encoding.legal(table, prompt)) < 2:
            continue
        if (action := action_of(game, encoding, table, prompt, record.command)) is None:
            continue
        rows.append(
            {
                "observations": encoding.observe(table, seat, prompt),
                "actions": action,
                "masks": _mask(encoding, legal),
                "step": record.seq,
                "seat": seat,
                "homie": players_behind(state)[seat].homie or "",
                "autopilot": record.by == "autopilot",
                "bot": record.guest == REPEATER_OF_A_BOT
                or state.seats[seat].guest in night.state.bot_guests,
                "minigame": game.minigame(state.table),
            }
        )
    return {name: np.array([row[name] for row in rows]) for name in (rows[0] if rows else ())}


def _mask(encoding: Encoding[Any], legal: Iterable[int]) -> NDArray[np.bool_]:
    return np.frombuffer(mask_bytes(len(encoding.actions), *legal), np.bool_)


def bot_rounds(night: Night) -> set[tuple[int, int]]:
    """The rounds and seats that bots answered for, also before they said what they were."""
    guests, fork = night.state.bot_guests, night.state.opened.fork
    copied = fork.bots if fork else ()
    steps = night.steps() if guests or fork else ()
    return {
        (prompt.turn + 1, seat)
        for before, record in zip(steps, night.records[1:], strict=False)
        if record.prompt and (prompt := before.state.prompt(record.prompt))
        for seat in prompt.seats
        if before.state.seats[seat].guest in guests
        or prompt.key in copied
        or record.guest == REPEATER_OF_A_BOT
    }
