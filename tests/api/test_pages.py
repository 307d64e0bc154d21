import ifaddr
import segno

from nightcap_api.addresses import phone_urls
from tests.servers import Server, finish, ok, refusal


def test_every_address_of_the_client_gives_the_page_under_its_policy(server):
    for path in "/", "/n/abc", "/n/abc/replay?step=3", "/replay", "/print":
        page = server.http.get(path)
        assert '<div id="app">' in page.text
        policy = page.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_files_are_compressed_and_not_sent_twice(server):
    zipped = server.http.get("/web/js/dom.js")
    plain = server.http.get("/web/js/dom.js", headers={"Accept-Encoding": "identity"})
    assert zipped.num_bytes_downloaded < plain.num_bytes_downloaded == len(zipped.content)
    for coding in "gzip", "identity":
        known = {"If-None-Match": zipped.headers["etag"], "Accept-Encoding": coding}
        again = server.http.get("/web/js/dom.js", headers=known)
        assert (again.status_code, again.content) == (304, b"")
        assert "content-length" not in again.headers


def test_head_and_a_refusal_of_gzip_are_as_http_says(server):
    whole, head = server.http.get("/web/js/dom.js"), server.http.head("/web/js/dom.js")
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-type"] in whole.headers["content-type"]
    for refusing in "gzip;q=0", "br, gzip; q=0.0, identity":
        answer = server.http.get("/web/js/dom.js", headers={"Accept-Encoding": refusing})
        assert "content-encoding" not in answer.headers


def test_a_games_picture_is_served_as_an_image_and_not_sent_twice(server):
    picture = server.http.get(ok(server.http.get("/v1/games/medusa/1"))["picture"])
    assert (picture.headers["content-type"], picture.text[:4]) == ("image/svg+xml", "<svg")
    again = server.http.get(picture.url, headers={"If-None-Match": picture.headers["etag"]})
    assert again.status_code == 304


def test_only_the_clients_own_files_are_served(server):
    for path in "/web/%2e%2e/app.py", "/web/js", "/web/none.js", "/web/pictures/questions.toml":
        assert refusal(server.http.get(path)) == (404, "no_such_file")


def test_a_sent_log_replays_as_the_stored_night_does(server):
    ada, bo = server.table()
    finish([ada, bo])
    log = ada.get("/log").content

    def replay(content, **params):
        return server.http.post("/v1/logs/replay", content=content, params=params)

    stored = ok(ada.get("/replay", step=5, seat=0))
    assert ok(replay(log, step=5, seat=0)) == stored | {"imported": True, "evening_code": None}
    assert refusal(replay(log, seat=2)) == (422, "no_such_seat")
    assert refusal(replay(log[:-200])) == refusal(replay(b"")) == (422, "bad_log")
    assert refusal(replay(b" " * (8 * 2**20 + 1))) == (413, "body_too_large")


def test_a_qr_code_holds_its_text(server):
    rows = ok(server.http.post("/v1/qr", json={"text": "http://bar.test/n/1"}))["rows"]
    matrix = segno.make_qr("http://bar.test/n/1", error="m").matrix
    assert [bytearray(map(int, row)) for row in rows] == list(matrix)
    assert ok(server.http.post("/v1/qr", json={"text": "🍺" * 400}))["rows"]
    assert refusal(server.http.post("/v1/qr", json={"text": "a" * 401})) == (400, "bad_field")


def test_phones_are_pointed_at_the_wi_fi_first(monkeypatch):
    addresses = {"lo": "127.0.0.1", "vboxnet0": "192.168.56.1", "wlan0": "10.0.0.5"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert phone_urls("0.0.0.0", 80) == ["http://10.0.0.5:80", "http://192.168.56.1:80"]
    assert phone_urls("127.0.0.1", 80) == []


def test_a_public_url_is_told_to_everyone_and_local_addresses_are_not(db):
    with Server(db, "--public-url", "https://bar.example/") as server:
        reach = ok(server.http.get("/v1/reach", headers={"X-Forwarded-For": "192.0.2.7"}))
        assert reach == {"urls": ["https://bar.example"], "public": "https://bar.example"}


def test_the_visitors_of_a_bare_tunnel_are_told_no_local_address(db):
    before = "import nightcap_api.routes.system as s; s.phone_urls = lambda *_: ['http://10.0.0.5']"
    with Server(db, settings=f"public_url=exec({before!r})") as server:
        hosts = "localhost:8000", "127.0.0.1", "[::1]:8000", "bar.example"
        told = [ok(server.http.get("/v1/reach", headers={"Host": host}))["urls"] for host in hosts]
    assert told == [["http://10.0.0.5"]] * 3 + [[]]
