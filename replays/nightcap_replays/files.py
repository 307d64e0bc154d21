"""Saving a file so that a failure leaves the old one as it was."""

import os
import secrets
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes, *, private: bool = False) -> None:
    """A `private` file is its owner's alone, from its first byte on."""
    target = Path(path)
    if target.exists() and not target.is_file():
        # A pipe or a device cannot be replaced, and a folder gets its usual error.
        target.write_bytes(data)
        return
    target = target.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
