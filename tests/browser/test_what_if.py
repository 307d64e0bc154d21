from playwright.sync_api import expect

from nightcap_api.runtime.access.guests import Guest as Token
from tests import tables
from tests.browser.devices import TRICKY_NAME
from tests.servers import eventually, ok

NAMES = "Ada", TRICKY_NAME, "Cy", "Di"


def tall_tales(server):
    """The guests of a finished game that seat 1 has won."""
    tokens = [Token.new() for _ in NAMES]
    night = tables.played(tables.opened("tall-tales", NAMES, [one.id for one in tokens], rounds=1))
    return tables.seated_at(server, [night], tokens)


def what_if(phone, guest):
    phone.sit_as(guest).tap("Replay", "Play from here")
    phone.page.get_by_label("Play as").select_option(str(guest.view()["yours"][0]))
    phone.tap("Play on")
    phone.sees("Private what-if")
    expect(phone.button("As played")).to_be_enabled()


def settled(view):
    return view["prompts"] or view["phase"] == "over"


def test_a_what_if_is_private_and_ends_beside_the_real_night(device, server):
    ada, bo, *_ = tall_tales(server)
    phone = device()
    what_if(phone, bo)
    fork = phone.guest
    assert (fork.view()["evening_code"], fork.view()["paused"]) == (None, False)
    expect(phone.button("React")).to_have_count(0)
    phone.check("what-if-playing")
    while (view := fork.view())["phase"] != "over":
        phone.tap("As played")
        eventually(lambda seq=view["seq"]: (now := fork.view())["seq"] > seq and settled(now))
    phone.sees("You won, as")
    phone.lacks("Next game")
    phone.lacks("End the evening")
    phone.check("what-if-ending")

    visitor = device().go(f"/n/{fork.night}/replay")
    visitor.sees("Someone's own what-if")
    visitor.check("what-if-replay")
    visitor.tap("Its ending")
    visitor.sees("won both times")

    phone.tap("Try again", "Play on")
    expect(phone.button("As played")).to_be_enabled()
    again = phone.guest.view()
    assert again["night"] != fork.night
    assert again["fork_of"] == fork.view()["fork_of"]
    phone.tap("Real night")
    phone.sees("Stay here: the host picks the next game.")
    assert phone.guest.night == ada.night


def test_a_what_if_calls_its_player_to_the_real_next_game(device, server):
    ada, bo, cy, _ = tall_tales(server)
    taps, dawdles = device(), device()
    what_if(taps, bo)
    what_if(dawdles, cy)
    ada.night = ok(ada.send({"type": "rematch", "game": "flip-a-war"}))["rematch"]
    for phone in taps, dawdles:
        phone.sees("The next game is ready: Flip a War.")
    taps.check("what-if-next-game")
    taps.tap("Go there")
    taps.page.wait_for_url(f"**/n/{ada.night}")
    taps.lacks("Private what-if")

    ok(ada.send({"type": "start"}))
    dawdles.sees("It is your turn. Taking you there")
    dawdles.page.wait_for_url(f"**/n/{ada.night}")
    assert dawdles.guest.view()["prompts"]
