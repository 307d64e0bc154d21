import pytest


def test_a_night_reads_the_same_by_id_by_prefix_and_from_its_file(nightcap, finished):
    nightcap("export", finished, "-o", "log")
    story = nightcap("replay", finished).stdout
    assert story.count("what happened") == 8
    assert "hour by hour" in story
    assert "\nRound 8\n" in story
    assert "Ada buys 3 beer, and " in story
    assert nightcap("replay", finished[:4]).stdout == nightcap("replay", "log").stdout == story


def test_a_step_of_a_finished_night_is_shown_as_a_seat_had_it(nightcap, finished, view):
    assert view(finished, "--step", 2)["table"]["tip"] is None
    assert view(finished, "--step", 2, "--seat", 0)["table"]["tip"] is not None
    assert view(finished, "--step", 2, "--seat", 1)["table"]["tip"] is None
    own = nightcap("replay", finished, "--step", 6, "--seat", 0).stdout
    assert "Ada asks to buy 3 beer." in own
    assert "Ada orders." in nightcap("replay", finished, "--step", 6, "--seat", 1).stdout


def test_a_running_night_keeps_its_secrets(nightcap, played, view):
    night = played(seed="top-secret")
    for words in [], *(["--step", step] for step in range(1, 6)):
        output = nightcap("replay", night, *words).stdout
        for secret in "top-secret", "next comes", "buy", "pass":
            assert secret not in output
    spectator = view(night)
    assert (spectator["seed"], spectator["table"]["tip"]) == (None, None)
    assert spectator["table"]["your_orders"] == []
    assert "--show-secrets" in nightcap("replay", night, "--seat", 0, status=2).stderr


def test_the_operator_can_ask_for_secrets(played, view):
    night = played()
    table = view(night, "--show-secrets")["table"]
    assert table["tip"] is not None
    assert [order["seat"] for order in table["your_orders"]] == [1, 2, 3]
    assert view(night, "--show-secrets", "--seat", 2)["yours"] == [2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--step", 0], "from 1 to 34"),
        (["--step", 35, "--json"], "from 1 to 34"),
        (["--seat", 4], "no seat 4"),
        (["--seat", -1], "no seat -1"),
    ],
)
def test_a_step_or_seat_out_of_range(nightcap, finished, words, cause):
    assert cause in nightcap("replay", finished, *words, status=2).stderr


@pytest.mark.parametrize("source", ["", "zzz", "%", "x" * 5000, "\udcff", "\x1b[2J"], ids=len)
def test_an_unknown_night(nightcap, finished, source):
    errors = nightcap("replay", source, status=2).stderr
    assert "There is no night" in errors
    assert "\x1b" not in errors


def test_names_are_never_markup(nightcap, played):
    name = "[/b]:beer:[red]"
    night = played("pass", name=name)
    for words in ["nights"], ["replay", night], ["play", "--resume", night]:
        assert name in nightcap(*words).stdout
