from nightcap_core import Homie, find_game
from nightcap_core.learning.masked_policy import PolicyAnswer
from nightcap_core.playouts import Contestant, Lineup, settle

MINI = find_game("beer-run-mini/2")


def nights(homie):
    removed = [card for card in MINI.rulebook.cards if card not in ("medusa", "flip-a-war")]
    piles = ["one-vs-one", "free-for-all"]
    options = {"rounds": 2, "piles": piles, "removed": removed}
    lineup = Lineup(MINI, [Contestant("learned", "learned", homie)] * 4, options)
    playouts = [lineup.deal(str(seed)) for seed in range(8)]
    for playout in playouts:
        playout.play_on()
    settle(playouts)
    return [playout.night().records for playout in playouts]


def test_a_policy_is_asked_once_for_all_its_waiting_seats_and_plays_as_it_would_alone(monkeypatch):
    learned, sizes, actions = MINI.homies["learned"], [], PolicyAnswer.actions
    one_by_one = nights(Homie(lambda *question: learned.answer(*question), names=learned.names))

    def counted(self, choices):
        sizes.append(len(choices))
        return actions(self, choices)

    monkeypatch.setattr(PolicyAnswer, "actions", counted)
    assert nights(learned) == one_by_one
    assert (sizes[0], max(sizes)) == (8 * 2, 8 * 4)
