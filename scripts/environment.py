"""Sets up the virtual environments of `scripts/serve` and `scripts/test`."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


def ready(folder: str, extras: str = "") -> Path:
    """The `bin` folder of an environment with Nightcap in it, installed now if need be."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Nightcap needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    home = ROOT / folder
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    stamp, wanted = home / "installed", _fingerprint(extras)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing into {folder}. This happens once.", file=sys.stderr, flush=True)
        pip = [
            programs / "python",
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
        ]
        try:
            venv.create(home, with_pip=True, symlinks=os.name != "nt")
            subprocess.run(
                [*pip, "-c", "constraints.txt", "-e", f".{extras}"], cwd=ROOT, check=True
            )
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"The install into {home} failed, and will be tried again next time: {error}")
        stamp.write_text(wanted)
    return programs


def _fingerprint(extras: str) -> str:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(pins + os.fsencode(f"{ROOT}{extras}{sys.version}")).hexdigest()
