"""A script's policy plays it wherever it is dealt, and no other script."""

import pytest

from nightcap_core import Illegal, find_game
from nightcap_core.games.beer_run.one_card import SIDES
from nightcap_core.playouts import Contestant, Lineup
from nightcap_core.script.game.messages import ScriptTable
from tests.core.beer_run.test_card_features import played
from tests.core.test_playouts import played_out
from tests.policies import RELEASED, masked_policy, released_policy


def takes(rules, policy):
    """A server asks the one, and counts on the other."""
    game = find_game(rules)
    if not game.takes_policy(policy.about.rules, policy.about.variant):
        with pytest.raises(Illegal, match="it was trained for"):
            game.policy_homie(policy)
        return False
    return bool(game.policy_homie(policy))


@pytest.mark.parametrize(
    ("script", "dealt_by", "not_by"),
    [
        ("medusa", "beer-run/1 beer-run-mini/2 beer-run/3 beer-run-party/1 beer-run-party/3", ""),
        ("claps", "beer-run/2 beer-run-mini/3", "beer-run-mini/1 beer-run-party/3"),
        ("fingers", "beer-run-party/2", "beer-run-party/1"),
        ("high-roll", "beer-run-mini/3", "beer-run-mini/1"),
        ("back-to-back/1", "", "beer-run-mini/3"),
        ("mia", "", "beer-run/3"),
    ],
)
def test_beer_run_takes_a_scripts_policy_where_it_deals_that_very_script(script, dealt_by, not_by):
    policy = masked_policy(find_game(script))
    assert [one for one in f"{dealt_by} {not_by}".split() if takes(one, policy)] == dealt_by.split()


@pytest.mark.parametrize(
    ("rules", "card", "taken"),
    [
        ("beer-run-mini/1", "medusa", True),
        ("beer-run-party/3", "medusa", True),
        ("beer-run/2", "claps", True),
        ("beer-run-mini/1", "claps", False),
    ],
)
def test_a_script_takes_a_cards_policy_if_the_card_was_that_very_script(rules, card, taken):
    policy = masked_policy(find_game(rules), card=card)
    assert (takes(card, policy), takes("mia", policy)) == (taken, False)


@pytest.mark.parametrize("name", sorted(file.stem for file in RELEASED.iterdir()))
def test_a_released_policy_answers_in_the_scripts_own_game_as_it_does_on_the_card(name):
    card, crowd = name.removeprefix("party-"), name.startswith("party-")
    policy, dealer = (
        released_policy(card, crowd),
        find_game(f"beer-run-{'party' if crowd else 'mini'}/2"),
    )
    as_card, alone = (game.policy_homie(policy).answer for game in (dealer, find_game(card)))
    for pile, sides in dealer.card_tables(card).items():
        seats = sum(map(len, sides)) if sides else 9
        for table, prompt, whims in played(dealer, card, pile, ["easy"] * seats, "1")[:8]:
            own = ScriptTable(
                SIDES.get(pile) or table.minigame.players, crowd, 0, table.minigame.scene
            )
            assert alone.encoding.legal(own, prompt)
            assert alone(own, prompt, whims) == as_card(table, prompt, whims)


@pytest.mark.parametrize(("seats", "as_hard"), [(4, False), (6, True)])
def test_hard_stands_in_for_a_released_policy_at_any_other_table(seats, as_hard):
    game = find_game("claps")

    def commands(homie):
        lineup = Lineup(game, [Contestant("one", "one", homie)] * seats)
        return [record.command for record in played_out(lineup.deal("7")).night().records[1:]]

    released = game.policy_homie(released_policy("claps"))
    assert (commands(released) == commands(game.homies["hard"])) == as_hard
