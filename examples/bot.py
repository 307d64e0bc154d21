"""A whole client, with the standard library alone. It buys a little of the cheapest drink.

python examples/bot.py URL NAME         opens a night with two Homies, and waits for one guest
python examples/bot.py URL NAME CODE    joins that night
"""

import json
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

url, name, *code = sys.argv[1:]
headers = {}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(url + path, data, headers | {"Idempotency-Key": str(uuid.uuid4())})
    for _ in range(60):
        try:
            return json.load(urlopen(request, timeout=30))
        except HTTPError as refused:
            problem = json.load(refused)
            if problem["code"] == "already_answered":
                return print("Too slow: the autopilot has ordered.")
            if refused.code not in (429, 503):
                sys.exit(problem["detail"])
        except (OSError, HTTPException):
            pass  # The key makes it safe to send again.
        time.sleep(1)
    sys.exit("The server is gone.")


def views(night):
    while True:
        try:
            for line in urlopen(Request(f"{url}{night}/stream", None, headers), timeout=40):
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    yield json.loads(line[6:])
        except (OSError, HTTPException):
            call(night)  # Waits until the server is back.


if code:
    seated = call(f"/v1/nights/{call(f'/v1/codes/{code[0]}')['night']}/seats", {"name": name})
else:
    homies = ["normal", "hard"]
    seated = call("/v1/nights", {"game": "drink-exchange", "name": name, "homies": homies})
    print(f"Night {seated['night']} is open. Join it with {seated['code']}", flush=True)
headers["Authorization"] = f"Bearer {seated['token']}"
night = f"/v1/nights/{seated['night']}"

for view in views(night):
    if view["phase"] == "over":
        print("The winners:", *(view["seats"][seat]["name"] for seat in view["winners"]))
        break
    if view["phase"] == "lobby" and view["hosting"] and len(view["seats"]) >= 4:
        call(f"{night}/commands", {"command": {"type": "start"}})
    for prompt in view["prompts"]:
        prices, coins = view["table"]["prices"], view["table"]["seats"][prompt["seat"]]["coins"]
        drink = min(prices, key=prices.get)
        order = {"type": "order", "units": {drink: coins // 3 // prices[drink]}}
        print(f"Round {view['table']['round']}: {order['units']}", flush=True)
        call(f"{night}/commands", {"prompt": prompt["key"], "command": order})
