import msgspec
import pytest

from liars_dice import LiarsDice
from nightcap_core import Night, Place, find_game
from nightcap_core.night.forks.branching import fork
from nightcap_core.registry import newest_games
from nightcap_core.reviews.captions import caption_at, captions, told
from tests.core.nights import lobby, order, played_out, send, started

NAMES = "Ada", "Bo", "Cy", "Di", "Ed", "Flo"
EVERYONE = tuple(range(len(NAMES)))


def table(game, people=3, **options):
    game = find_game(game) if isinstance(game, str) else game
    places = [Place(name, name.lower()) for name in NAMES[:people]]
    return send(Night.open(game, "ada", places, seed="story", options=options), "ada", "start")


def answer(night, guest, kind, **fields):
    return send(night, guest, kind, prompt=night.view(guest).prompts[0].key, **fields)


def pick(night, guest, label):
    options = night.view(guest).table.scene.yours[0].ask.options
    return answer(night, guest, "pick", option=options.index((label,)))


def last(night, *seen):
    return caption_at(night, night.seq).lines(seen)


def tales(*lies):
    tale = {"text": "He kept a ____ in the bath.", "answer": "pig"}
    night = table("tall-tales", rounds=1, pack={"question": [tale]})
    for name, lie in zip(NAMES, lies, strict=False):
        night = answer(night, name.lower(), "say", text=lie)
    return night


@pytest.mark.parametrize("game", newest_games().values(), ids=lambda game: game.id)
def test_every_step_of_every_game_says_something_and_a_moment_names_someone(game):
    options = {"rounds": 2} if game.id.startswith("beer-run") else {}
    places = [Place(name, homie=game.autopilot) for name in NAMES[: max(game.min_seats, 2)]]
    night = send(Night.open(game, "host", places, seed="story", options=options), "host", "start")
    while not night.over:
        night = night.advance()
    found = captions(night)
    assert [one.step for one in found.steps] == [*range(1, night.seq + 1)]
    for one in found.steps:
        assert one.lines(()), one
        assert "None" not in " ".join(one.lines(EVERYONE)).split()
    assert found.steps[-1].news[-1].endswith(("wins!", "win!"))
    assert (found.chapters[0].step, found.chapters[-1].name) == (2, "End")
    assert caption_at(night, night.seq // 2) == found.steps[night.seq // 2 - 1]
    for moment in told(night, [(1, 2, 0), (2, night.seq // 2 + 2, 1), (2, night.seq, 0)]):
        assert any(name in moment for name in NAMES), moment


def test_an_answer_is_its_seats_secret_until_the_reveal_and_the_last_one_is_told_too():
    night = tales("goat", "bell", "priest")
    assert last(night) == last(night, 0, 1) == ["Cy types an answer."]
    assert last(night, 2) == ["Cy types “priest”."]
    night = pick(night, "ada", "PIG")
    assert (last(night, 1), last(night, 0)) == (["Ada answers."], ["Ada picks “PIG”."])
    night = pick(pick(night, "bo", "GOAT"), "cy", "GOAT")
    assert last(night) == [
        "Cy answers.",
        "The truth: He kept a PIG in the bath.",
        "Ada fooled Bo and Cy with GOAT.",
        "Ada gets 4 points.",
        "Ada wins!",
    ]
    # The chances move with Bo's vote, which is no news yet.
    assert told(night, [(6, 7, 0)]) == [" ".join(last(night)[1:])]


@pytest.mark.parametrize("after_the_end", [False, True])
def test_what_the_host_hid_is_in_no_caption(after_the_end):
    night = tales("goat", "bell", "rude")
    label = "RUDE" if after_the_end else "(hidden)"
    if not after_the_end:
        night = send(night, "ada", "hide", text="RUDE")
    night = pick(pick(pick(night, "ada", label), "bo", label), "cy", "PIG")
    if after_the_end:
        night = send(night, "ada", "hide", text="RUDE")
    spans = [(step - 1, step, 2) for step in range(2, night.seq + 1)]
    said = msgspec.json.encode([captions(night), told(night, spans)]).decode()
    assert "rude" not in said.lower()
    for shown in "Cy types “(hidden)”", "Cy fooled Ada and Bo with (hidden)", "hides an answer":
        assert shown in said


def test_mia_has_a_round_for_each_life_and_a_claim_is_told_with_what_came_of_it():
    night = table("mia", 2, lives=2)
    for _ in range(2):
        roller, judge = ("ada", "bo") if night.view("ada").prompts else ("bo", "ada")
        night = pick(night, roller, "66")
        assert "You rolled" not in " ".join(last(night, NAMES.index(judge.title())))
        assert "You rolled" in last(night, NAMES.index(roller.title()))[0]
        night = pick(night, judge, "Lift the cup")
    assert [(one.step, one.round) for one in captions(night).chapters] == [
        (2, 1),
        (5, 2),
        (6, None),
    ]
    seat = night.records[2].seat
    roller, judge = NAMES[seat], NAMES[1 - seat]
    (moment,) = told(night, [(2, 3, seat)])
    assert moment.startswith(f"{roller} claims 66. {judge} lifts {roller}'s cup: ")
    assert moment.endswith(f"{roller} loses a life. {roller} has 1 life, behind {judge} on 2.")


def test_a_doubt_is_told_with_the_claim_that_it_was_about():
    night = table("mia", lives=2)
    for label in "31", "Roll to beat it", "66", "Lift the cup":
        night = pick(night, NAMES[night.state.prompts[0].seats[0]].lower(), label)
    roller, judge = (NAMES[one.seat] for one in night.records[-2:])
    for moment in told(night, [(since, 6, seat) for since in range(2, 6) for seat in range(3)]):
        assert f"{roller} claims 66. {judge} lifts {roller}'s cup: " in moment
        assert moment.count("claims 66") == 1


def test_a_rounds_button_leads_to_that_round_and_not_to_the_result_of_the_one_before():
    night = played_out(table("pub-quiz", 2, rounds=2))
    assert [(one.step, one.round) for one in captions(night).chapters] == [
        (2, 1),
        (5, 2),
        (6, None),
    ]
    party = played_out(table("beer-run-party", 6, rounds=3))
    for step, number, _ in map(msgspec.structs.astuple, captions(party).chapters[1:-1]):
        assert party.at_step(step - 1).view().table.round == number
        assert party.at_step(step - 2).view().table.round == number - 1


def test_drink_exchange_tells_what_the_market_did_to_whom():
    night = order(started("Ada", "Bo"), "ada", beer=4, wine=1)
    assert last(night, 1) == ["Ada orders."]
    assert last(night, 0) == ["Ada asks to buy 4 beer and 1 wine."]
    night = order(night, "bo")
    worth = night.view().table.seats[0].worth
    way = "up" if worth > 100 else "down"
    went = f"Ada buys 4 beer and 1 wine, and is worth {worth} coins, {way} from 100."
    assert went in last(night)
    (moment,) = told(night, [(3, 4, 0)])
    assert went in moment
    assert moment.endswith(f" Bo by {abs(worth - 100)} coins.")
    assert [(one.step, one.name) for one in captions(night).chapters] == [(2, "8pm"), (4, "9pm")]
    later = last(order(order(night, "ada", beer=1), "bo"))
    assert any(one.startswith("Ada buys 1 beer to hold 5 beer and 1 wine, and ") for one in later)


def test_a_plain_decider_is_told_by_its_words_or_else_by_its_numbers():
    class Wordless(LiarsDice):
        move_words, event_words = {}, {}

    def challenged(game):
        return answer(answer(table(game, 2), "ada", "bid", count=10, face=6), "bo", "challenge")

    night = challenged(LiarsDice())
    found = night.view().table.last_challenge.found
    assert caption_at(night, 3).lines(()) == ["Ada bids 10 × 6."]  # noqa: RUF001
    assert told(night, [(3, 4, 0)]) == [
        f"Bo challenges the bid. Ada bid 10 × 6, and the dice show {found}. Ada loses a die. "  # noqa: RUF001
        "Dice left: Ada 4, Bo 5."
    ]
    night = challenged(Wordless())
    assert last(night) == ["Bo answers.", "Ada: dice left 5 → 4."]
    assert caption_at(night, 3).lines((0,)) == ["Ada plays “bid count=10 face=6”."]


def test_names_are_those_of_the_step_while_seats_move_and_change_hands():
    night = lobby("Ada", "Bo", "Cy").join("ada", "Kid")
    night = send(night, "ada", "arrange", order=[3, 1, 2, 0])
    night = send(send(night, "ada", "add_homie", level="easy", name="Gus"), "bo", "leave", seat=1)
    night = send(send(night, "ada", "hand_over", seat=1), "cy", "start")
    night = send(send(night, "cy", "remove_guest", seat=0), "cy", "end")
    said = [one.move for one in captions(night).steps]
    assert [one for one in said if "orders" not in one] == [
        "Ada opens the room.",
        "Kid takes a seat.",
        "Ada arranges the seats.",
        "Ada adds the Homie Gus.",
        "Bo leaves.",
        "Ada makes Cy the host.",
        "Cy starts the night.",
        "Cy removes Kid.",
        "Cy ends the night.",
    ]
    assert "Homie for Kid orders." in said


def test_a_rematch_that_moves_the_seats_is_the_hosts_doing():
    first = played_out(send(lobby("Ada", "Bo").join("ada", "Kid"), "ada", "start"))
    night = send(first.rematch("ada"), "ada", "start")
    assert {one.move.split()[0] for one in captions(night).steps} == {"Ada"}


def test_a_what_if_is_told_as_its_parent_was_up_to_where_it_begins():
    parent = played_out(table("mia", 2, lives=2))
    night = fork(parent, "0" * 64, "visitor", seat=1, step=4)
    said = [one for one in captions(night).steps if one.weight]
    begins = [one.move for one in said].index("The what-if begins, with Bo's seat in new hands.")
    assert [one.news for one in said[1:begins]] == [one.news for one in captions(parent).steps[2:4]]
