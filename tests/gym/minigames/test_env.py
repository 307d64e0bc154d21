import gymnasium
import msgspec
import numpy as np
import pytest

from nightcap_core import Homie, Illegal, Luck, Night, Place, Player, find_game
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.script.sentences import Sentence
from nightcap_gym import minigame_v0
from nightcap_gym.minigames import playable

GAME = find_game("beer-run-mini/2")
RULES = GAME.rulebook
every_pair = pytest.mark.parametrize(("card", "pile"), playable())


def make(card="flip-a-war", pile=None, **named):
    return gymnasium.make("nightcap_gym:Minigame-v0", card=card, pile=pile, **named).unwrapped


def steps_of(env, seed):
    """Plays at random, and yields each observation with its table and info."""
    rng, (seen, info), over = np.random.default_rng(seed), env.reset(seed=seed), False
    while not over:
        yield seen, env.table(), info
        seen, _, over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
    yield seen, env.table(), info


def test_every_phone_card_without_typing_is_playable_in_each_of_its_piles():
    typed = {"alphabet-scramble", "drunkagories", "guess-who", "the-truth-lies"}
    cards = [RULES.cards[card] for card in RULES.minigames if card not in typed]
    assert sorted(playable()) == sorted((card.id, pile) for card in cards for pile in card.piles)


ELSEWHERE = {
    "free-for-all": ((0,), (1,), (2,), (3,)),
    "two-vs-two": ((0, 2), (1, 3)),
    "one-vs-three": ((2,), (0, 1, 3)),
    "one-vs-one": ((1,), (3,)),
}


def real_table(card, pile, seed):
    """Beer Run's own state as that minigame begins, with the sides in other seats."""
    run = GAME.setup(GAME.options_type(), [Player(f"P{seat}", None) for seat in range(4)])
    for event in (
        e.MinigameCalled("round", pile, ELSEWHERE[pile], ELSEWHERE[pile], 0, ()),
        e.CardDrawn(card, "", card, ("phone",), False),
        e.PlayBegan("phone", None),
        e.MatchBegan(Luck(str(seed)).block("match/1", 16).hex()),
    ):
        run = GAME.evolve(run, event)
    return run


@every_pair
def test_the_same_secret_and_answers_give_the_scenes_and_scores_of_a_match(card, pile):
    env, sides = minigame_v0.parallel_env(card=card, pile=pile), ELSEWHERE[pile]
    agents = dict(zip([seat for side in sides for seat in side], env.possible_agents, strict=True))
    for seed in range(3):
        rng, run = np.random.default_rng(seed), real_table(card, pile, seed)
        seen, infos = env.reset(seed=seed)
        while env.agents:
            for seat, agent in agents.items():
                real = env.encoding.observe(GAME.view(run, (seat,)), seat, None)
                assert seen[agent].tolist() == real.tolist()
            asks, actions = run.task.match.scene.asks, {}
            assert [agents[seat] for seat in asks] == env.asked()
            for seat, asked in asks.items():
                assert infos[agents[seat]]["action_mask"].sum() == len(asked.asking.legal) > 1
                pick = actions[agents[seat]] = int(rng.choice(asked.asking.legal))
                run = GAME.evolve(run, e.Answered(seat, pick))
            seen, rewards, _, _, infos = env.step(actions)
        scores = run.task.match.scene.scores
        best = [side for side, score in zip(sides, scores, strict=True) if score == max(scores)]
        shares = {agents[seat]: 1 / len(best) for side in best for seat in side}
        assert rewards == dict.fromkeys(rewards, 0) | shares


def night_of(card, pile, seed, level, seat):
    """A Mini night of that one card among Homies, and all that the seat picked."""
    removed = [other for other in RULES.cards if other != card]
    options = {"rounds": 1, "piles": [pile], "removed": removed, "complex": True}
    places, heard = [Place(f"P{seat}", homie=level) for seat in range(4)], []

    def noted(table, prompt, whims):
        command = GAME.homies[level].answer(table, prompt, whims)
        if prompt.seat == seat and prompt.kind == "pick":
            heard.append((table, prompt, command.option))
        return command

    night = Night.open(GAME, "host", places, seed=seed, options=options)
    return night.submit("host", {"type": "start"}, homies={level: Homie(noted)}), heard


@pytest.mark.parametrize(
    ("card", "pile", "level"),
    [
        ("drunken-pyramid", "one-vs-one", "hard"),
        ("21-bump-street", "free-for-all", "normal"),
        ("screw-the-dealer", "one-vs-three", "easy"),
        ("buy-the-round", "two-vs-two", "normal"),
    ],
)
def test_homies_see_and_play_as_in_a_real_night(card, pile, level):
    env = make(card, pile, opponents=level, seat=0)
    seen, _ = env.reset(options={"seed": "friday"})
    (seat,) = env.view().yours
    night, heard = night_of(card, pile, "friday", level, seat)
    for table, prompt, pick in heard:
        assert env.table().minigame.scene == table.minigame.scene
        assert seen.tolist() == env.encoding.observe(table, seat, prompt).tolist()
        seen, reward, over, _, _ = env.step(pick)
    result = night.view().table.last
    assert over
    assert env.table().minigame.scene.news == result.scene.news
    assert reward == (seat in result.result.places[0])


@pytest.mark.parametrize(
    ("version", "card", "pile"), [(n, *pair) for n in (1, 2) for pair in playable(n)]
)
def test_the_observation_has_room_for_all_that_the_seat_knows(version, card, pile):
    env = make(card, pile, opponents="easy", version=version, hints=True)
    observer = env.encoding.observer
    for seed in range(8):
        steps = list(steps_of(env, seed))
        assert 0 < len(steps) - 1 <= observer.script.most_turns
        (seat,) = env.view().yours
        for seen, table, _ in steps:
            at = observer.position(table.minigame.scene, table.minigame.players, seat, False)
            assert seen in env.observation_space
            assert list(observer.layout.misfits(at)) == []


@every_pair
def test_no_observation_changes_when_every_sentence_and_label_is_reworded(card, pile, monkeypatch):
    def course():
        steps = steps_of(make(card, pile, opponents="hard", hints=True), 0)
        return zip(*[(seen.tolist(), table) for seen, table, _ in steps], strict=True)

    seen, tables = course()
    monkeypatch.setattr(Sentence, "line", property(lambda one: ("7 of K♠",)))
    again, reworded = course()
    assert again == seen
    assert reworded != tables


def test_the_dealers_card_shows_in_the_state_alone():
    env = make("screw-the-dealer", seat=1)
    assert len({env.reset(seed=seed)[0].tobytes() for seed in range(20)}) == 1
    assert len({env.state().tobytes() for seed in range(20) if env.reset(seed=seed)}) == 20


def test_a_tie_is_shared():
    env = minigame_v0.parallel_env(card="flip-a-war")
    env.reset(seed=0)
    while env.agents:
        _, rewards, *_ = env.step(dict.fromkeys(env.agents, 0))
    assert rewards == {"player_0": 0.5, "player_1": 0.5}


class Counter:
    def __init__(self):
        self.asked = 0

    def __call__(self, table, prompt, rng):
        self.asked += 1
        return prompt["choices"][self.asked % len(prompt["choices"])]


def test_a_class_starts_afresh_in_every_episode():
    env = make(opponents=Counter, seat=0)
    for seed in range(2):
        env.reset(seed=seed)
        env.step(0)
        assert sorted(pick for _, pick in env.table().minigame.scene.answers) == [1, 2]


def test_an_agent_gets_a_nights_table_and_may_leave_it_to_the_autopilot(tmp_path):
    got = []

    def idle(table, prompt, rng):
        got.append((table, prompt))
        return {"type": "autopilot"}

    (tmp_path / "bot.py").write_text("def idle(table, prompt, rng): return {'type': 'autopilot'}")
    ends = [
        list(steps_of(make(opponents=one), 4))[-1][1].minigame.scene
        for one in (idle, f"{tmp_path}/bot.py:idle", "normal")
    ]
    assert ends[0] == ends[1] == ends[2]
    table, prompt = got[0]
    real = msgspec.convert(table, GAME.table_type)
    assert (real.minigame.card.id, real.minigame.step, real.round) == ("flip-a-war", "phone", 1)
    assert [part.seat for part in real.minigame.scene.yours] == [prompt["seat"]]
    assert prompt["choices"] == [{"type": "pick", "option": n} for n in range(6)]


def test_an_opponents_illegal_pick_is_named():
    env = make(opponents=lambda table, prompt, rng: {"type": "pick", "option": 6}, seat=0)
    with pytest.raises(
        Illegal, match=r"<lambda> failed in seat .* not one of the `pick` prompt's choices"
    ):
        list(steps_of(env, 0))


def test_an_opponents_error_names_it_and_its_seat():
    def crashes(table, prompt, rng):
        return 1 / 0

    env = make(card="unconditional-war", opponents=["hard", "easy", crashes], seat=2)
    with pytest.raises(Illegal, match=r"crashes failed in seat \d, .*ZeroDivisionError"):
        list(steps_of(env, 0))


def test_the_seat_turns_with_the_episodes():
    env = make("short-pour", "one-vs-three")
    assert [env.reset(seed=5)[1]["seat"], *(env.reset()[1]["seat"] for _ in range(3))] == [
        1,
        2,
        3,
        0,
    ]


def test_rendering_tells_each_step_up_to_the_last():
    env = make("flip-a-war", render_mode="ansi")
    env.reset(seed=1)
    over = env.step(2)[2]
    assert "Learner bids 3" in env.render()
    while not over:
        over = env.step(0)[2]
    assert "Final points" in env.render()


def test_rendering_shows_the_learners_own_hand():
    env = make("drunken-pyramid", render_mode="ansi")
    env.reset(seed=0)
    assert all(card in env.render() for card in env.table().minigame.scene.yours[0].hand)
    env = make("drunken-pyramid", render_mode="rgb_array")
    env.reset(seed=0)
    assert env.render().shape == (512, 768, 3)


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"card": "guess-who"}, "takes typed answers"),
        ({"card": "beer-pong"}, "no phone form"),
        ({"card": "coin-toss"}, "in no pile"),
        ({"card": "chess"}, "'chess' is no card. Choose from: 21-bump-street"),
        ({"card": ["medusa"]}, "is no card"),
        ({"pile": "two-vs-two"}, "not in the pile 'two-vs-two'. Choose from: one-vs-one"),
        ({"opponents": ["hard"] * 3}, "takes 2 players, and not 4"),
        ({"opponents": "brutal"}, "easy.*normal.*hard"),
        ({"opponents": 3}, "opponents must be"),
        ({"seat": 2}, "from 0 to 1"),
        ({"version": 4}, "version must be a whole number from 1 to 3"),
        ({"hints": "yes"}, "True or False"),
    ],
)
def test_a_bad_argument_is_named(named, message):
    with pytest.raises(ValueError, match=message):
        make(**named)
