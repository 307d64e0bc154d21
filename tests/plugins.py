"""Plug-in packages in a folder, laid out as pip would leave them."""

import os
from pathlib import Path

LIARS_DICE = Path(__file__).parents[1] / "examples/liars_dice"


def install(site, package, source, *classes):
    """A package of one module, with an entry point for each of its `classes`."""
    info = site / f"{package}-1.0.dist-info"
    info.mkdir(parents=True)
    (site / f"{package}.py").write_text(source)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    points = "".join(f"{name} = {package}:{name}\n" for name in classes)
    (info / "entry_points.txt").write_text(f"[nightcap.games]\n{points}")


def install_liars_dice(site):
    install(site, "liars_dice", (LIARS_DICE / "liars_dice.py").read_text(), "LiarsDice")


class Switch:
    """Makes tests/faulty.py fail, in whichever process it runs."""

    def __init__(self, folder):
        self.path, self._tripped = folder / "switch", folder / "tripped"
        self.mend()

    def set(self, methods, way="raises"):
        self._tripped.unlink(missing_ok=True)
        self.path.write_text(f"{methods} {way}")

    def mend(self):
        self.set("")

    def tripped(self):
        return self._tripped.exists()


def install_faulty(monkeypatch, folder):
    site, switch = use_site(monkeypatch, folder / "site"), Switch(folder)
    if not (site / "faulty.py").exists():
        install(site, "faulty", Path(__file__).with_name("faulty.py").read_text(), "Faulty")
    monkeypatch.setenv("FAULTY", str(switch.path))
    return switch


def use_site(monkeypatch, site):
    """Servers and commands that start from now on find what is installed in `site`."""
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    return site
