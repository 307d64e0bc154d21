from tests.servers import finish, ok, refusal


def test_a_night_and_its_file_get_the_same_captions_and_review(server):
    (ada,) = server.table(1, game="mia", homies=["easy"], options={"lives": 1}, seed="story")
    assert refusal(ada.get("/captions")) == (403, "not_over")
    last = finish([ada])
    told = ok(ada.spectator.get("/captions"))
    assert [one["step"] for one in told["steps"]] == [*range(1, last["seq"] + 1)]
    assert told["steps"][-1]["news"][-1] == f"{last['seats'][last['winners'][0]]['name']} wins!"

    held = server.http.post("/v1/logs/check", content=ada.get("/log").content).headers["location"]
    assert ok(server.http.get(f"{held}/captions")) == told
    assert ok(server.http.get(f"{held}/review")) == ok(ada.get("/review"))
    assert refusal(server.http.get("/v1/logs/another/review")) == (404, "no_such_log")


def test_a_night_in_which_nothing_was_played_has_captions_and_no_review(server):
    ada = server.open()
    ok(ada.send({"type": "end"}))
    said = [one["move"] for one in ok(ada.get("/captions"))["steps"]]
    assert said == ["Ada opens the room.", "Ada ends the night."]
    assert refusal(ada.get("/review"))[1] == "not_played"
