import pytest

from liars_dice import LiarsDice
from nightcap_core import Illegal, game_of, register
from nightcap_core.listing import Listing, listing_of, picture_of
from nightcap_core.registry import is_plugin, newest_games
from nightcap_replays.python_files import run_source


def listed(folder, text):
    (folder / "index.js").write_text("export default {};")
    (folder / "listing.json").write_text(text, encoding="utf-8")
    return type("Listed", (LiarsDice,), {"id": "listed", "screens": folder})


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_game_has_its_own_entry_only(tmp_path, mark):
    game = listed(tmp_path, mark + '{"listed": {"group": "Dice"}, "other": {"group": "Cards"}}')
    assert listing_of(game()) == Listing(group="Dice")
    game.id = "unlisted"
    assert listing_of(game()) == Listing()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"listed": {"pictur": "a.svg"}}', "unknown field `pictur`"),
        ('{"listed": {"pages": ["v1/{all}"]}}', r"pages\[0\]"),
        ('{"listed": {"picture": "game.py"}}', "picture"),
        ('{"listed": {"minutes": 0}}', "minutes"),
        ('{"listed": {},}', "malformed"),
    ],
)
def test_a_wrong_listing_keeps_the_game_out_and_says_why(tmp_path, text, cause):
    with pytest.raises(Illegal, match=f"listing.json is wrong.*{cause}"):
        register(listed(tmp_path, text))


def test_a_missing_picture_keeps_the_game_out(tmp_path):
    with pytest.raises(Illegal, match=r"picture cup\.png is missing"):
        register(listed(tmp_path, '{"listed": {"picture": "cup.png"}}'))


LONE = b"""import nightcap_core as nc
class Lone(nc.Script):
    id, title, seats = "lone", "Lone", [2]
    async def play(self, table): ...
"""


def test_a_script_has_its_listing_and_its_picture_beside_its_file(tmp_path):
    game = game_of(run_source(str(tmp_path / "mine.py"), LONE).Lone)()
    (tmp_path / "listing.json").write_text('{"lone": {"minutes": 9}}')
    assert (listing_of(game), picture_of(game)) == (Listing(), None)
    (tmp_path / "mine.listing.json").write_text('{"lone": {"minutes": 3}}')
    (tmp_path / "lone.svg").touch()
    assert (listing_of(game).minutes, picture_of(game)) == (3, tmp_path / "lone.svg")
    (tmp_path / "__init__.py").touch()
    assert listing_of(game).minutes == 9


def test_every_built_in_game_has_minutes_a_group_and_a_picture_of_its_own():
    games = [game for game in newest_games().values() if not is_plugin(game)]
    for game in games:
        listing = listing_of(game)
        assert all([listing.minutes, listing.group, picture_of(game)]), game.id
    assert len({picture_of(game).read_bytes() for game in games}) == len(games) > 30
