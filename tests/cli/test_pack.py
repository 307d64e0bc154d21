import json
from pathlib import Path

from click.testing import CliRunner

from nightcap_cli import main

PACK = Path(__file__).parents[2] / "examples/pack.toml"


def test_a_pack_is_listed_or_printed_as_an_option():
    assert "drunk: Washing Up" in CliRunner().invoke(main, ["pack", str(PACK)]).output
    printed = json.loads(CliRunner().invoke(main, ["pack", str(PACK), "--json"]).output)
    assert printed["drunk"][0]["coins"] == -4


def test_a_bad_pack_exits_2_with_its_line(tmp_path):
    (tmp_path / "pack.toml").write_text("[[card]]\ntitle = Spoons\n")
    result = CliRunner().invoke(main, ["pack", str(tmp_path / "pack.toml")])
    assert (result.exit_code, "line 2" in result.output) == (2, True)


def test_beer_run_plays_and_replays_in_the_terminal(tmp_path):
    db = ["--db", str(tmp_path / "nights.db")]
    played = CliRunner().invoke(
        main, ["play", "--game", "beer-run", "--seed", "1", *db], input="1\n" * 600
    )
    assert played.exit_code == 0
    for said in "Round 15 of 15", "buys a beer for 20 coins", "Closing time", "See it again":
        assert said in played.output
    night = played.output.split("night ")[1][:32]
    assert "Beers: site" in CliRunner().invoke(main, ["replay", night, "--step", "2", *db]).output
