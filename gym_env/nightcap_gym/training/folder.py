"""A run's folder: its settings, checkpoint, policy, learning curve and TensorBoard log."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import rtoml
from filelock import FileLock, Timeout
from torch.utils.tensorboard import SummaryWriter

from nightcap_core import find_game
from nightcap_core.learning.recipe import Recipe
from nightcap_core.text import printable
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.picture import picture
from nightcap_gym.training.trainer import learner_of
from nightcap_replays import Unavailable, Unreadable
from nightcap_replays.files import write_whole
from nightcap_replays.game_files import file_of

CHECKPOINT = "checkpoint.safetensors"
POLICY = "policy.safetensors"
SETTINGS = "run.toml"
SETTINGS_BEGIN = "# To train this again"
CURVE = "curve.png"
TENSORBOARD = "tensorboard"
_LOCK = ".lock"
# A picture costs as much as thousands of steps.
_SECONDS_BETWEEN_PICTURES = 60


class Folder:
    def __init__(self, path: Path, run: Checkpoint, saved: bool) -> None:
        self.path, self.run = path, run
        self._saved = run if saved else None
        self._logged = self._drawn = len(run.progress.curve)
        self._next_picture = time.monotonic() + _SECONDS_BETWEEN_PICTURES

    @classmethod
    def read(cls, path: Path) -> "Folder":
        try:
            return cls(path, Checkpoint.from_bytes((path / CHECKPOINT).read_bytes()), saved=True)
        except ValueError as error:
            name = printable(str(path / CHECKPOINT))
            raise Unreadable(f"Cannot resume from {name}: {error}.") from None

    def advance(self, run: Checkpoint) -> None:
        """Takes the run's newest state, and saves it if its curve has grown."""
        self.run = run
        if len(run.progress.curve) > self._logged:
            self.save(draw=run.progress.part == 1 or time.monotonic() > self._next_picture)
        elif run.progress.rating:
            self.save()

    def save(self, draw: bool = True) -> None:
        run = self.run
        self.path.mkdir(parents=True, exist_ok=True)
        if draw and len(run.progress.curve) > self._drawn:
            write_whole(self.path / CURVE, picture(run.progress))
            self._drawn = len(run.progress.curve)
            self._next_picture = time.monotonic() + _SECONDS_BETWEEN_PICTURES
        if run is self._saved:
            return
        write_whole(self.path / SETTINGS, _toml(run.progress.recipe).encode())
        # The checkpoint comes last: a run that it calls done has all its other files.
        write_whole(self.path / POLICY, run.policy.to_bytes())
        if len(run.progress.curve) > self._logged:
            self._log(run)
        write_whole(self.path / CHECKPOINT, run.to_bytes())
        self._saved = run

    def _log(self, run: Checkpoint) -> None:
        with closing(SummaryWriter(str(self.path / TENSORBOARD))) as log:
            for point in run.progress.curve[self._logged :]:
                log.add_scalar("eval/win_share", point.win_share, point.steps)
                if point.exploitability is not None:
                    log.add_scalar("eval/exploitability", point.exploitability, point.steps)
                for name, value in point.scalars.items():
                    log.add_scalar(f"train/{name}", value, point.steps)
        self._logged = len(run.progress.curve)


def _toml(recipe: Recipe) -> str:
    game, settings = find_game(recipe.game), {}
    for name, value in msgspec.to_builtins(recipe).items():
        if value is not None and name not in learner_of(game, recipe.actions).ignores:
            # TOML has no null, so a table with one is written as its flag would be.
            text = msgspec.json.encode(value).decode()
            settings[name] = text if isinstance(value, dict) and "null" in text else value
    if file := file_of(game):
        settings["game"] = file.path
    return f"{SETTINGS_BEGIN}: nightcap train --config {SETTINGS}\n{rtoml.dumps(settings)}"


def seed_folders(root: Path, seeds: list[int]) -> list[Path]:
    return [root / f"seed-{seed}" for seed in seeds] if seeds[1:] else [root]


def runs_in(root: Path) -> list[Path]:
    if (root / CHECKPOINT).exists():
        return [root]
    found = [file.parent for file in root.glob(f"seed-*/{CHECKPOINT}")]
    return sorted(found, key=lambda path: (len(path.name), path.name))


def is_free(root: Path) -> bool:
    return not root.exists() or (root.is_dir() and all(f.name == _LOCK for f in root.iterdir()))


@contextmanager
def locked(root: Path) -> Iterator[None]:
    root.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(root / _LOCK).acquire(blocking=False)
    except Timeout:
        raise Unavailable(f"Another process is training in {printable(str(root))}.") from None
    with lock:
        yield
