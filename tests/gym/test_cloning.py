import json
import re
import shlex
import sys
from pathlib import Path

import pytest
import torch
from click.testing import CliRunner

from nightcap_cli import main

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_docs_clone_of_hard_takes_most_wins_against_three_easy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.set_num_threads(1)
    page = (ROOT / "docs/hosts/review.md").read_text("utf-8").partition("### Cloning")[2]
    for line in re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
        program, *words = shlex.split(line)
        if program == "python":
            monkeypatch.setattr(sys, "argv", words)
            exec((ROOT / words[0]).read_text("utf-8"), {})
        else:
            result = CliRunner().invoke(main, words + ["--json"] * (words[0] == "arena"))
            assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["entrants"][0]["interval"][0] > 0.5
