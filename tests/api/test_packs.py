import io
import zipfile

import pytest

from nightcap_replays import read_log, verify
from tests.servers import ok

SHEET = "Frage;A;B;Richtig\nWo liegt Köln?;Am Rhein;An der Elbe;A\nWo liegt Ulm?;Hier;Dort;C"


def read(server, game, data, **query):
    return server.http.post(f"/v1/games/{game}/packs", content=data, params=query)


def test_a_faulty_sheet_is_refused_and_its_preview_has_the_rest(server):
    refused = read(server, "pub-quiz", SHEET.encode()).json()
    assert (refused["code"], "See line 3" in refused["detail"]) == ("bad_pack", True)
    found = ok(read(server, "pub-quiz", SHEET.encode("utf-16"), preview="true"))
    assert (found["text"], found["warning"]) == (SHEET, None)
    assert found["pack"]["question"] == [
        {"text": "Wo liegt Köln?", "answer": "Am Rhein", "wrong": ["An der Elbe"]}
    ]
    assert [one["line"] for one in found["preview"]["problems"]] == [3]
    told = ok(read(server, "pub-quiz", SHEET.encode(), columns="text,wrong,answer,-"))
    assert [one["answer"] for one in told["pack"]["question"]] == ["An der Elbe", "Dort"]


def test_an_inferred_code_page_shows_its_words_and_can_be_named(server):
    saved = "Name a beer that is not Żywiec.".encode("cp1250")
    found = ok(read(server, "guess-who", saved))
    word = found["pack"]["question"][0]["text"].split()[-1]
    assert f"which gives: {word}" in found["warning"]
    named = ok(read(server, "guess-who", saved, encoding="cp1250"))
    assert (named["pack"]["question"][0]["text"][-7:], named["warning"]) == ("Żywiec.", None)
    assert "one of: cp1252" in read(server, "guess-who", saved, encoding="zlib").json()["detail"]


def test_a_workbook_is_told_how_to_be_saved(server):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as book:
        book.writestr("xl/sharedStrings.xml", SHEET * 9, zipfile.ZIP_DEFLATED)
    assert "Save As, CSV UTF-8" in read(server, "pub-quiz", saved.getvalue()).json()["detail"]


@pytest.mark.parametrize(
    ("game", "sheet"),
    [("pub-quiz", "Is it Kept?\tYes"), ("beer-run-mini", "game,text\nguess-who,Is it Kept?")],
)
def test_no_log_of_the_evening_shows_a_guest_a_question_that_is_to_come(
    server, tmp_path, game, sheet
):
    ada = server.open(game=game, options={"pack": ok(read(server, game, sheet.encode()))["pack"]})
    bo = ada.invite("Bo")
    for following in "mia", game:
        ok(ada.send({"type": "end"}))
        own, given = [one.get("/log").content for one in (ada, bo)]
        assert (b"Kept" in own, b"Kept" in given) == (True, False)
        (tmp_path / "log").write_bytes(given)
        verify(read_log(tmp_path / "log"))
        ada.night = bo.night = ok(ada.send({"type": "rematch", "game": following}))["rematch"]
    assert ada.view()["options"]["pack"]
