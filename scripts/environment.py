"""Sets up the virtual environments of `scripts/serve` and `scripts/test`."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
FAILED = """
The install failed, and will be tried again next time. It needs the internet, and compiles nothing.
If pip speaks of a conflict or a missing version above, that package has no ready-made wheel for
Python {python} on this system. Then delete {home}, and use another Python from 3.11 to 3.15."""


def ready(folder: str, extras: str = "") -> Path:
    """The `bin` folder of an environment with Nightcap in it, installed now if need be."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Nightcap needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    home = ROOT / folder
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    stamp, wanted = home / "installed", _fingerprint(extras)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing into {folder}. This happens once.", file=sys.stderr, flush=True)
        pip = [programs / "python", "-m", "pip", "install", "--only-binary=:all:"]
        pip += ["--disable-pip-version-check", "-c", "constraints.txt", "-e", f".{extras}"]
        # Most of PyTorch is never imported, and compiling all of it takes a minute.
        pip += ["--no-compile"] if extras else []
        try:
            venv.create(home, with_pip=True, symlinks=os.name != "nt")
            subprocess.run(pip, cwd=ROOT, check=True, stdout=subprocess.PIPE)
        except (OSError, subprocess.CalledProcessError) as error:
            # The package that pip could not find is among its last lines.
            said = (getattr(error, "output", None) or b"").decode(errors="replace").splitlines()
            print(*said[-15:] or [error], sep="\n", file=sys.stderr)
            sys.exit(FAILED.format(home=home, python=sys.version.split()[0]))
        stamp.write_text(wanted)
    return programs


def node_tools() -> Path:
    """The folder of the web client's checkers, installed now if there is an npm to do it."""
    home, npm = ROOT / "node_modules", shutil.which("npm")
    stamp = home / "installed"
    wanted = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    if npm and (not stamp.exists() or stamp.read_text() != wanted):
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT):
            sys.exit("The web client's checkers could not be installed.")
        stamp.write_text(wanted)
    return home / ".bin"


def _fingerprint(extras: str) -> str:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(pins + os.fsencode(f"{ROOT}{extras}{sys.version}")).hexdigest()
