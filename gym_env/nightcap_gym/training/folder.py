"""A run's folder: its checkpoint, its policy, its learning curve and its TensorBoard log."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from torch.utils.tensorboard import SummaryWriter

from nightcap_core.text import printable
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.picture import picture
from nightcap_replays import Unavailable, Unreadable
from nightcap_replays.files import write_whole

CHECKPOINT = "checkpoint.safetensors"
POLICY = "policy.safetensors"
CURVE = "curve.png"
TENSORBOARD = "tensorboard"
_LOCK = ".lock"


class Folder:
    def __init__(self, path: Path, run: Checkpoint, saved: bool) -> None:
        self.path, self.run = path, run
        self._saved = run if saved else None
        self._logged = len(run.progress.curve)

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
            self.save()

    def save(self) -> None:
        run = self.run
        if run is self._saved:
            return
        self.path.mkdir(parents=True, exist_ok=True)
        # The checkpoint comes last: a run that it calls done has all its other files.
        write_whole(self.path / POLICY, run.policy.to_bytes())
        if len(run.progress.curve) > self._logged:
            write_whole(self.path / CURVE, picture(run.progress))
            self._log(run)
        write_whole(self.path / CHECKPOINT, run.to_bytes())
        self._saved = run

    def _log(self, run: Checkpoint) -> None:
        with closing(SummaryWriter(str(self.path / TENSORBOARD))) as log:
            for point in run.progress.curve[self._logged :]:
                log.add_scalar("eval/win_share", point.win_share, point.steps)
                for name, value in point.scalars.items():
                    log.add_scalar(f"train/{name}", value, point.steps)
        self._logged = len(run.progress.curve)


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
