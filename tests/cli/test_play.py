import re
import shlex
from pathlib import Path

import pytest

from nightcap_cli.commands import play
from nightcap_core import Night, Place, find_game
from nightcap_replays import Unavailable, open_store
from nightcap_replays.store.rows import Write
from nightcap_replays.store.sqlite.store import SqliteStore


def orders(view):
    return [past["orders"][0] for past in view["table"]["history"]]


def test_a_whole_night_is_saved_and_names_its_winner(nightcap, view):
    output = nightcap("play", "--seed", "3", typed="buy 3 beer\n" + "pass\n" * 7).stdout
    end = view(output.split()[3])
    assert orders(end) == [{"beer": 3}, *[{}] * 7]
    assert [seat["homie"] for seat in end["seats"]] == [None, "easy", "normal", "hard"]
    assert output.count("what happened") == 8
    assert re.search(f"Winners?: {end['seats'][end['winners'][0]]['name']}", output)
    assert "1 of 1 night verified" in nightcap("verify").stdout


@pytest.mark.parametrize("leaving", ["", "quit\n"])
def test_the_printed_command_resumes_the_night(nightcap, view, leaving):
    output = nightcap("play", "--db", "my bar.db", typed="1 soda\n" + leaving).stdout
    command = shlex.split(output.split("To go on: nightcap")[1])
    assert "Round 2 of 8" in nightcap(*command, typed="pass\n").stdout
    assert orders(view(output.split()[3], "--db", "my bar.db")) == [{"soda": 1}, {}]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("3 bere", "'bere' is no drink"),
        ("buy 11 beer", "cost 110 coins"),
        ("sell 1 wine", "you hold 0"),
        ("x" * 501, "500 characters at most"),
        ("\x1b[2J", r"'\x1b' is no drink"),
        ('{"type": "end"}', "answers no prompt"),
        ('{"type": ', "truncated"),
        ("", "Type an answer"),
        ("help", "sit the round out"),
        ("chart", "hour by hour"),
    ],
)
def test_a_line_that_is_no_order_gets_a_reply_and_costs_no_round(nightcap, view, line, reply):
    output = nightcap("play", typed=f"{line}\n2 wine\n").stdout
    assert reply in output
    assert "\x1b" not in output
    assert orders(view(output.split()[3])) == [{"wine": 2}]


def test_an_endless_line_ends_the_sitting(nightcap):
    errors = nightcap("play", typed="x" * 70_000, status=2).stderr
    assert "65,536" in errors
    assert "--resume" in errors


def test_the_tip_is_shown_only_in_the_rounds_that_you_hold_it(nightcap):
    assert nightcap("play", typed="pass\n" * 8).stdout.count("next comes") == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--homies", "wizard"], "no Homie 'wizard'"),
        (["--homies", ""], "1 to 7 Homies"),
        (["--homies", "easy," * 8], "1 to 7 Homies"),
        (["--name", "a\x1b[31m"], "U+001B"),
        (["--name", "\udcff"], "name"),
        (["--name", "a" * 65], "64 characters"),
        (["--seed", "s" * 257], "256 characters"),
        (["--game", "darts"], "drink-exchange"),
        (["--options", "board=crawl"], "--options"),
        (["--game", "beer-run", "--options", '{"board": "maze"}'], "maze"),
        (["--resume", "abc", "--seed", "1"], "--resume takes no"),
        (["--db", "no/such/folder.db"], "No such file"),
        (["--db", ""], "empty"),
    ],
)
def test_bad_options_name_their_cause_and_create_nothing(nightcap, words, cause):
    assert cause in nightcap("play", *words, status=2).stderr
    assert list(Path().iterdir()) == []


def test_only_your_own_nights_can_be_resumed(nightcap, played):
    served = Night.open(find_game("drink-exchange"), "someone", [Place("Bo", "someone")])
    with open_store("nightcap.db") as store:
        store.write(Write.between(None, served))
    assert "no seat in it" in nightcap("play", "--resume", served.id, status=2).stderr
    night = played("pass")
    nightcap("import", "-", "--db", "b.db", typed=nightcap("export", night).stdout)
    assert "read-only" in nightcap("play", "--resume", night, "--db", "b.db", status=2).stderr


def test_an_answer_from_another_window_wins(nightcap, played, view, monkeypatch):
    night, answered = played(), play.answered

    def overtaken(before, guest, homies):
        after = answered(before, guest, homies)
        with open_store("nightcap.db") as store:
            order = {"type": "order", "units": {"soda": 1}}
            store.write(Write.between(before, before.submit(guest, order, prompt="order-1-0")))
        return after

    monkeypatch.setattr(play, "answered", overtaken)
    assert "another window" in nightcap("play", "--resume", night, typed="1 beer\n").stdout
    assert orders(view(night)) == [{"soda": 1}]


def test_a_round_that_cannot_be_saved_is_not_revealed(nightcap, played, monkeypatch):
    def full(store, writes):
        raise Unavailable("The database cannot be written: the disk is full.")

    night = played()
    monkeypatch.setattr(SqliteStore, "commit", full)
    result = nightcap("play", "--resume", night, typed="pass\n", status=2)
    assert "what happened" not in result.stdout
    assert "disk is full" in result.stderr
    assert "--resume" in result.stderr
