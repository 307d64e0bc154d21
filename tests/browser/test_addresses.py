"""Links and QR codes that another device can open."""

from playwright.sync_api import expect

from tests.browser.devices import HOST, TV, WATCH_COPYING
from tests.servers import Server, eventually, ok

VPN, WIFI = "http://10.8.0.2:8000", "http://192.168.1.20:8000"


def reach(laptop, *urls):
    laptop.page.route("**/v1/reach", lambda ask: ask.fulfill(json={"urls": urls, "public": None}))


def qr_codes(screen):
    eventually(lambda: screen.page.wait_for_timeout(50) or screen.asked("/v1/qr"))
    return [request.post_data_json["text"] for request in screen.asked("/v1/qr")]


def test_on_localhost_the_lobby_says_how_phones_get_in(device, server):
    ada = server.open()
    laptop = device(host="127.0.0.1").sit_as(ada)
    laptop.sees("--host 0.0.0.0")
    reach(laptop, VPN, WIFI)
    laptop.requests.clear()
    laptop.page.reload()
    assert qr_codes(laptop) == [f"{VPN}/n/{ada.night}"]

    laptop.page.get_by_label("Try another address").select_option(WIFI)
    assert laptop.copied("Copy link") == qr_codes(laptop)[-1] == f"{WIFI}/n/{ada.night}"
    laptop.page.reload()
    expect(laptop.page.locator(".address")).to_have_text("192.168.1.20:8000")
    laptop.check("addresses")

    reach(laptop, VPN)
    laptop.page.reload()
    expect(laptop.page.locator(".address")).to_have_text("10.8.0.2:8000")
    laptop.lacks("Try another address")


def test_the_first_copy_of_a_replays_link_holds_a_reachable_address(device, server):
    ada, laptop, held = server.open(), device(host="127.0.0.1"), []
    ok(ada.send({"type": "end"}))
    link = f"{WIFI}/n/{ada.night}/replay?step=1&seat=all"
    reach(laptop, WIFI)
    assert laptop.go(f"/n/{ada.night}/replay").copied("Copy a link to this step") == link

    laptop.page.route("**/v1/reach", lambda ask: held.append(ask))
    laptop.page.reload()
    laptop.page.evaluate(WATCH_COPYING)
    laptop.tap("Copy a link to this step")
    held[0].fallback()
    assert laptop.page.wait_for_function("() => window.copied").json_value() == link


def test_the_public_address_is_in_every_link_on_every_device(device, tmp_path):
    public = "https://nightcap.example"
    with Server(tmp_path / "nights.db", "--public-url", public) as server:
        ada = server.open()
        link = f"{public}/n/{ada.night}"
        for host in HOST, "127.0.0.1":
            screen = device(server, host=host).sit_as(ada)
            assert [screen.copied("Copy link"), *qr_codes(screen)] == [link, link]
            screen.tap("Options for Ada", "Move the seat to another device")
            copied = screen.copied("Copy it as a link")
            assert copied.startswith(f"{link}#pass=")
            assert qr_codes(screen) == [link, copied]
            screen.lacks("Phones can't")
            screen.page.close()
        tv = device(server, size=TV).go(f"/n/{ada.night}/tv")
        tv.sees("nightcap.example")
        assert qr_codes(tv) == [link]
        ok(ada.send({"type": "end"}))
        assert tv.go(f"/n/{ada.night}/replay").copied("Copy a link to this step").startswith(link)
