"""A Drink Exchange bot that buys a little of the cheapest drink.

python examples/bot.py URL NAME         opens a night with two Homies, and waits for one guest
python examples/bot.py URL NAME CODE    joins that night
"""

import sys

from nightcap_api.client import Client


def cheapest(table, prompt, rng):
    prices, coins = table["prices"], table["seats"][prompt["seat"]]["coins"]
    drink = min(prices, key=prices.get)
    return {"type": "order", "units": {drink: coins // 3 // prices[drink]}}


url, name, *code = sys.argv[1:]
if code:
    night = Client(url).join(code[0], name)
else:
    night = Client(url).open("drink-exchange", name, homies=["normal", "hard"])
    print(f"Night {night.id} is open. Join it with {night.code}", flush=True)
    next(view for view in night.follow() if len(view["seats"]) == 4)
    night.send({"type": "start"})
view = night.play(cheapest)
print("The winners:", *(view["seats"][seat]["name"] for seat in view["winners"]))
