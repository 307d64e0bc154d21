import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from nightcap_cli import main
from nightcap_core import Night, Place, find_game

DATA = Path(__file__).parents[1] / "data/pack-2"


@pytest.mark.parametrize("game", ["beer-run", "beer-run-mini", "beer-run/2"])
def test_a_pack_with_questions_reads_as_it_did_and_opens_a_night(game):
    read = CliRunner().invoke(main, ["pack", str(DATA / "pack.toml"), "--game", game, "--json"])
    pack = json.loads(read.stdout)
    assert pack == json.loads((DATA / "expected.json").read_bytes())
    night = Night.open(find_game(game), "ada", [Place("Ada", "ada")], options={"pack": pack})
    assert night.state.options.pack.question[2].text == "a word for 乾杯"
