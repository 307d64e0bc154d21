"""What the cards and the rounds are called. No rule depends on these."""

from .constants import EventId

TITLES: dict[EventId, str] = {
    "football": "Football on TV",
    "heatwave": "Heatwave",
    "wine_tasting": "Wine tasting next door",
    "stag_party": "Stag party",
    "happy_hour": "Happy hour",
    "police_check": "Police check",
    "dj": "DJ set",
    "rain": "Rain",
    "book_reading": "Book reading",
    "regulars": "Regulars are in",
    "influencer": "Influencer visit",
    "empty_keg": "Empty keg",
    "broken_ice_machine": "Broken ice machine",
    "market_crash": "Market crash",
}


def hour(round_number: int) -> str:
    past_midnight = round_number - 5
    return (
        f"{past_midnight % 12} {'p' if past_midnight < 0 else 'a'}.m."
        if past_midnight
        else "Midnight"
    )
