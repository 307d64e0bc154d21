import re

from playwright.sync_api import expect

from tests.browser.devices import TRICKY_NAME, TV


def test_three_browsers_and_a_homie_through_a_reload_a_time_out_and_a_restart(device, server):
    ada, bo, cy, tv = device().go("/"), device(), device(), device(size=TV)
    assert ada.page.evaluate("isSecureContext") is False
    ada.type("Your name", "Ada")
    ada.tap("Open a room for friends", "Homie")
    ada.check("add-homie")
    ada.tap(re.compile("^Hard"))
    night = ada.guest.night

    bo.go(f"/n/{night}").type("Your name", TRICKY_NAME)
    bo.check("door")
    bo.tap("Take a seat")
    bo.sees("Waiting for")
    cy.go("/").type("Or join with a code", ada.page.locator(".big-code").inner_text().lower())
    cy.tap("Join")
    cy.type("Your name", "李小龍")
    cy.tap("Take a seat")
    tv.go(f"/n/{night}").tap("This is the TV")
    for screen in ada, tv:
        screen.sees("李小龍")
        screen.sees(TRICKY_NAME)
    ada.page.get_by_label("Time for an order").select_option("300")
    bo.sees("300 seconds")
    ada.check("lobby")
    tv.check("tv-lobby")
    ada.tap("Start")
    phones = ada, bo, cy

    # Round 1: others' moves and a reload leave a half-typed order alone.
    ada.sees("Your tip")
    tv.sees("knows what comes next")
    ada.page.get_by_role("spinbutton").click()
    ada.page.keyboard.type("4")
    bo.tap("Max", "Place order")
    expect(ada.page.get_by_title("Has ordered")).to_have_count(2)
    expect(ada.page.get_by_role("spinbutton")).to_be_focused()
    bo.check("waiting")
    ada.page.reload()
    ada.sees("Buy 4")
    ada.tap("Place order")
    order(cy, "Wine")
    for phone in phones:
        phone.skip_reveal("Sit this round out")
    assert ada.guest.view()["table"]["history"][0]["orders"][0] == {"beer": 4}

    # Round 2: the server dies, and comes back.
    ada.choose("Soda")
    ada.tap("One more soda")
    ada.check("table")
    expect(tv.page.locator(".member.due bdi")).to_have_text(["Ada", TRICKY_NAME, "李小龍"])
    tv.check("tv-table")
    for screen in *phones, tv:
        screen.failing_requests = "ERR_CONNECTION|ERR_EMPTY_RESPONSE|handshake"
    server.kill()
    ada.sees("Your seat is kept")
    ada.check("reconnecting")
    ada.tap("Place order")
    server.start()
    ada.sees("Your order is in: buy 1 soda")
    for phone in bo, cy:
        phone.lacks("Reconnecting")
        order(phone)

    # Round 3: one phone stays in a pocket.
    for phone in ada, bo:
        phone.skip_reveal("Sit this round out")
        order(phone)
    ada.tap("Menu")
    ada.check("menu")
    host = ada.guest
    host.send({"type": "set_options", "options": {"timer": 10}})
    ada.tap("Close")
    ada.sees("(autopilot)")
    host.send({"type": "set_options", "options": {"timer": None}})
    assert host.view()["table"]["history"][2]["autopilot"] == [3]

    for hour in "11 p.m.", "Midnight", "1 a.m.", "2 a.m.", "3 a.m.":
        for phone in phones:
            phone.skip_reveal(re.compile(f"^{hour}, round"))
            order(phone)
    for phone in phones:
        phone.skip_reveal("Closing time")
    end = host.view()
    bo.page.get_by_text("The dice were checked").click()
    bo.sees(end["seed"])
    ada.check("closing")
    tv.sees("Closing time")
    tv.check("tv-closing")

    ada.tap("Next game", "Rematch")
    for screen in *phones, tv:
        screen.page.wait_for_url(f"**/n/{host.view()['rematch'] or '*'}**")
        screen.sees("At the table · 4 of 8")
    cy.go("/").sees("Waiting to start")
    cy.page.get_by_text("Waiting to start").scroll_into_view_if_needed()
    cy.check("past-nights")


def order(phone, drink="Shots"):
    phone.choose(drink)
    phone.button("Max").click(force=True)
    submit = phone.page.locator(".pad .primary")
    submit.click()
    expect(submit).to_have_count(0)
