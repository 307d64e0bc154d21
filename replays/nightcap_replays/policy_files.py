"""Reading policy files."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from nightcap_core import Refusal
from nightcap_core.learning.policy import MAX_BYTES, Policy
from nightcap_core.text import printable
from nightcap_replays.errors import Unreadable

T = TypeVar("T")


def digest_of(policy: Policy) -> str:
    return hashlib.sha256(policy.to_bytes()).hexdigest()[:16]


def read_policy(path: str | os.PathLike[str], use: Callable[[Policy], T]) -> T:
    """What `use` makes of the file's policy. Any error, `use`'s refusal too, names the file."""
    name = printable(os.fspath(path))
    try:
        # A shell leaves the `~` in NAME=~/FILE alone.
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111 - it never raises
            return use(Policy.from_bytes(file.read(MAX_BYTES + 1)))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(f"Cannot read the policy file {name}: {cause}.") from None
    except Refusal as refusal:
        raise Unreadable(f"{name}: {refusal}") from None
