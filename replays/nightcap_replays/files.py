"""Saving a file so that a failure leaves the old one as it was."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

DRAFT = ".part"


def write_whole(path: str | os.PathLike[str], data: bytes, *, private: bool = False) -> None:
    with whole_file(path, private=private) as file:
        file.write(data)


@contextmanager
def whole_file(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[IO[bytes]]:
    """It gets its name once the block has ended well. A `private` one is always its owner's."""
    target = Path(path)
    if target.exists() and not target.is_file():
        # A pipe or a device cannot be replaced, and a folder gets its usual error.
        with target.open("wb") as stream, held_back(stream) as file:
            yield file
        return
    target = target.resolve()
    draft = draft_beside(target)
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, os.fspath(draft)):
            raise
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def held_back(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A file whose bytes go to `stream` once the block has ended well."""
    with tempfile.SpooledTemporaryFile(2**20) as file:
        yield file
        file.seek(0)
        while left := memoryview(file.read(2**20)):
            # With `python -u`, one write may take only a part.
            while left:
                left = left[stream.write(left) :]


def draft_beside(target: Path) -> Path:
    return target.with_name(f".{secrets.token_hex(8)}{DRAFT}")
