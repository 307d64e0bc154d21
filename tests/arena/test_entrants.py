import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nightcap_replays import read_log

pytestmark = pytest.mark.usefixtures("own_entrants")
PASS = "{'type': 'order', 'units': {}}"
PLAIN = """
import sys
sys.modules.update(dict.fromkeys(["gymnasium", "numba", "torch", "distributed"]))
from nightcap_cli import arena_nights, main
arena_nights.KERNEL_FROM_NIGHTS = 1
main()
"""


def bot(body, head=""):
    Path("odd.py").write_text(f"{head}\ndef trade(table, prompt, rng):\n    {body}\n")
    return "odd.py:trade"


def numbers(result):
    return [(one["win_share"], one["interval"]) for one in result["entrants"]]


def test_an_illegal_order_is_told_with_its_agent_seat_and_night(nightcap):
    Path("bot.py").write_text("trade = lambda *_: {'type': 'order', 'units': {'beer': -1}}")
    error = nightcap("arena", "--homies", "bot.py:trade,hard", status=2).stderr
    assert error == (
        "Error: bot.py:trade failed in seat 0, at the prompt 'order-1-0' of the night with the "
        "seed 'arena/1/0'. You cannot sell 1 beer: you hold 0.\n"
    )


def test_saved_nights_verify_add_up_to_the_result_and_hold_no_path(arena, nightcap):
    listed = ["./mine.safetensors", "bot.py:trade", "racer"]
    entrants = arena(",".join(listed), 7, "--save", "new/nights")["entrants"]
    assert [entrant["homie"] for entrant in entrants] == listed
    wins = dict.fromkeys(["policy-1", "function-1", "racer"], 0)
    for file in Path("new/nights").iterdir():
        view = read_log(file).view()
        for seat in view.winners:
            wins[view.seats[seat].homie] += 1 / len(view.winners) / 7
        assert "mine" not in file.read_text()
        assert "bot.py" not in file.read_text()
    assert [entrant["win_share"] for entrant in entrants] == pytest.approx(list(wins.values()))
    again = nightcap("arena", "--homies", "hard,easy", "--save", "new/nights", status=2)
    assert "not empty" in again.stderr


def test_a_function_plays_alike_from_a_file_a_module_and_a_package(arena):
    Path("my_bots").mkdir()
    Path("my_bots/careful.py").write_text(Path("bot.py").read_text())
    Path("my_bots/beside.py").write_text("from careful import trade")
    Path("LOUD.PY").write_text(Path("bot.py").read_text())
    ways = ["bot.py", "LOUD.PY", "bot", "my_bots.careful", "my_bots/beside.py"]
    first, *others = [numbers(arena(f"{way}:trade,easy", 6)) for way in ways]
    assert others == [first] * 4


def test_a_function_sees_its_own_view_and_may_print_and_use_numpy(nightcap):
    order = "{'type': 'order', 'units': {'soda': np.int64(table['round'] == 1)}}"
    spy = bot(f"print(json.dumps([table, prompt])); return {order}", "import json, numpy as np")
    result = nightcap("arena", "--homies", f"{spy},hard", "--nights", 2, "--json")
    assert len(json.loads(result.stdout)["entrants"]) == 2
    seen = [json.loads(line) for line in result.stderr.splitlines()]
    assert len(seen) == 16
    for table, prompt in seen:
        assert (table["tip"] is not None) == (table["tip_holder"] == prompt["seat"])
        assert table["your_orders"] == []


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("1 / 0", "raised ZeroDivisionError at line 3: division by zero."),
        ("__import__('sys').exit(0)", "raised SystemExit at line 3"),
        ("None", "returned None, not a command"),
        ("{'beer': 1}", "not a command"),
        ("{'type': object()}", "not a command"),
        ("{'type': 'order', 'units': {'gin': 1}}", "unknown field `gin`"),
        ("{'type': 'order', 'units': {'beer': 1.5}}", "must be a whole number"),
        ("{'type': 'order', 'units': {'beer': 999}}", "purchases cost"),
        ("{'type': 'end'}", "answers no prompt"),
    ],
)
def test_a_functions_fault_names_the_seed_and_the_prompt(nightcap, wrong, cause):
    faulty = bot(f"return {wrong} if (table['round'], prompt['seat']) == (3, 0) else {PASS}")
    error = nightcap("arena", "--homies", f"hard,{faulty}", "--seed", "s", status=2).stderr
    assert re.search("odd.py:trade failed in seat 0, at .*3.* the seed 'arena/s/0'", error)
    assert cause in error


@pytest.mark.parametrize(
    ("source", "entrant", "cause"),
    [
        ("", "odd.py", "FILE.py:NAME"),
        ("", "absent.py:trade", "No such file"),
        ("", "absent:trade", "No module named 'absent'"),
        ("", "absent.safetensors", "No such file"),
        ("trade = 3", "odd.py:trade", "has no function 'trade'"),
        ("def trade(:", "odd.py:trade", "SyntaxError"),
        ("\nraise KeyError('oops')", "odd.py:trade", "KeyError at line 2: 'oops'"),
        ("def trade(table): ...", "odd.py:trade", "must take (table, prompt, rng)"),
        ("class Trade: ...", "odd.py:Trade", "Trade has no method `__call__"),
        ("class Trade:\n def __call__(self): ...", "odd.py:Trade", "`__call__` must take (table"),
    ],
)
def test_an_entrant_that_cannot_be_loaded(nightcap, source, entrant, cause):
    Path("odd.py").write_text(source)
    assert cause in nightcap("arena", "--homies", f"{entrant},hard", status=2).stderr


def test_a_plain_install_plays_alike_and_names_what_it_lacks(arena):
    def plain(homies, *words):
        command = [sys.executable, "-c", PLAIN, "arena", "--json", "--nights", "4", *words]
        return subprocess.run([*command, "--homies", homies], capture_output=True, text=True)

    homies = "mine.safetensors,bot.py:trade,learned,hard"
    assert json.loads(plain(homies).stdout) == arena(homies, 4)
    assert json.loads(plain("hard,easy", "--round-robin").stdout)["pairs"]
    for words, extra in [
        (["--engine", "kernel"], "gym"),
        (["--cluster", ""], "cluster"),
    ]:
        refused = plain("hard,easy", *words)
        assert (refused.returncode, f'".[{extra}]"' in refused.stderr) == (2, True)
