"""What a night is worth: in its evening, and in a group's season."""

from nightcap_replays.store.rows import Summary

POINTS = 3, 2, 1


def places_of(night: Summary) -> dict[int, int]:
    """By seat, for those that guests hold. Lower is better."""
    winners = night.winners or ()
    return {
        seat: night.places[seat] if night.places else 1 + (seat not in winners)
        for seat, holder in enumerate(night.holders)
        if holder
    }


def points_of(night: Summary) -> dict[int, int]:
    """By seat, for the place among the people. The last of them earn none, unless they won."""
    winners, places = night.winners or (), places_of(night)
    earned = dict(zip(sorted({*places.values()})[:-1], POINTS, strict=False))
    return {
        seat: POINTS[0] if seat in winners else earned.get(place, 0)
        for seat, place in places.items()
    }
