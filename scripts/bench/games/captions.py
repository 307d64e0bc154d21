"""What a night's captions cost, and those of six moments, in CPU-seconds."""

from time import process_time

import msgspec

from nightcap_core import Night, Place, find_game
from nightcap_core.reviews.captions import captions, told

NIGHTS = [
    ("beer-run", 4, {"rounds": 15}),
    ("beer-run", 4, {"rounds": 100}),
    ("beer-run-party", 99, {}),
    ("pub-quiz", 99, {}),
]

for game, seats, options in NIGHTS:
    places = [Place(f"Homie {number}", homie="easy") for number in range(seats)]
    night = Night.open(find_game(game), "host", places, seed="captions", options=options)
    night = night.submit("host", {"type": "start"})
    while not night.over:
        night = night.advance()
    night = Night.rebuild(night.id, night.records)
    ends = [night.seq * sixth // 6 for sixth in range(1, 7)]
    began = process_time()
    told(night, [(max(end - 4 * seats, 1), end, 0) for end in ends])
    between = process_time()
    size = len(msgspec.json.encode(captions(night)))
    print(
        f"{game} {options} for {seats}: {night.seq} steps, moments {between - began:.2f} s, "
        f"all captions {process_time() - between:.2f} s and {size // 1000} KB"
    )
