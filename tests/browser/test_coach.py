from playwright.sync_api import expect

from tests.browser.devices import TRICKY_NAME
from tests.servers import finish, ok


def test_read_a_scripts_review_see_what_a_homie_weighed_and_take_the_coachs_advice(device, server):
    (ada,) = server.table(1, name=TRICKY_NAME, game="flip-a-war", homies=["hard"], seed="coach")
    while prompts := ada.view()["prompts"]:
        ok(ada.send(prompts[0]["choices"][0], prompts[0]["key"]))
    finish([ada])
    found = ok(ada.get("/coach", seat=0))
    worst = max(found["advice"], key=lambda one: (one["fault"], one["gain"]))
    phone = device().sit_as(ada).go(f"/n/{ada.night}/review")
    phone.sees(found["verdict"])
    phone.sees("Turning points")
    expect(phone.page.locator(".advice .better").first).to_contain_text(worst["other"])
    phone.check("review-of-a-script")

    phone.button("See the table").first.click()
    phone.sees(f"Step {worst['step'] - 1} of")
    phone.page.get_by_label("Seen by").select_option("all")
    phone.sees("was weighing")
    expect(phone.page.locator(".weighing .its-pick")).to_have_count(1)
    phone.check("weighing")

    phone.page.go_back()
    held = []
    phone.page.route("**/forks", lambda route: held.append(route), times=1)
    phone.button("Play from here").first.click()
    with phone.page.expect_request("**/forks"):
        phone.tap("Play on")
    phone.tap("Close")
    with phone.page.expect_request_finished(lambda request: request.url.endswith("/forks")):
        held[0].continue_()
    phone.button("Play from here").first.click()
    assert phone.guest.night == ada.night
    phone.tap("Play on")
    phone.lacks("The coach says")
    phone.sees(worst["question"])
    assert phone.guest.view()["fork_of"]["step"] == worst["step"] - 1
