"""A script's steps in words: from its own questions, answers and sentences."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from nightcap_core.messages import Viewer
from nightcap_core.telling import Caption, News, Weight, listed

from ..run.views import SceneView
from ..sentences import Text, Typed

_MOST_GROUPS = 4
_SHORT_QUESTION = 48
# A sentence that has this share of a question's words says what was asked.
_REPEATS = 0.7


def scene_caption(
    seat: int,
    answer: Any,
    before: Callable[[Viewer], SceneView],
    after: SceneView,
    names: Sequence[str],
    hidden: Iterable[str] = (),
    scored_in: str | None = None,
) -> Caption:
    """For one answer, as its event holds it. `hidden` is the match's, in hindsight."""
    old = before(())
    over = after.step != old.step
    news = list(scene_news(old, after, names, scored_in)) if over else []
    if answer is None or answer == "":
        return Caption("gives no answer", news=news, weight=0)
    if isinstance(answer, tuple):
        return Caption("draws", "draws nothing" * (not answer), news, 0)
    ask = next(part.ask for part in before((seat,)).yours if part.seat == seat and part.ask)
    if isinstance(answer, str):
        typed = Typed(answer)
        # The host hides it as it was shown, which can be in capitals.
        typed.hidden = answer.upper() in map(str.upper, hidden)
        return Caption("types an answer", f"types “{typed.shown()}”", news, 0)
    given, question = worded(ask.options[answer], names), worded(ask.question, names)
    picks = f"picks “{given.strip('“”')}”" if given else ""
    # Such as `You rolled 43. What do you claim?`
    telling = ask.question != old.headline and 0 < len(question) <= _SHORT_QUESTION
    if len(old.asked) > 1 or not any(seat in one.seats for one in news):
        return Caption("answers", picks + f" for “{question}”" * bool(picks and telling), news, 0)
    if news[0].text == f"{names[seat]}: {given}":
        return Caption(picks, news=news[1:])
    return Caption("", f"is asked: “{question}”" * telling, news)


def scene_news(
    old: SceneView, new: SceneView, names: Sequence[str], scored_in: str | None = None
) -> Iterator[News]:
    """What the step between two scenes has brought to light."""
    scores = old.tally != new.tally and old.step != new.step
    weight: Weight = 3 if old.out != new.out else 2 if scores or not new.asked else 1
    said = [
        News(worded(line, names), weight, tuple([one for one in line if isinstance(one, int)]))
        for line in new.news[len(new.news) - new.fresh :]
    ]
    told = said or list(_picks(old, new, names))
    question = worded(old.headline, names) if len(old.asked) > 1 and not old.race else ""
    if question and said and new.step != old.step and not _repeated(question, said):
        yield News(question, weight)
    yield from told
    if scores and scored_in:
        gains = _gains(old, new)
        counts = re.compile(rf"\d|{re.escape(_one(scored_in))}|{re.escape(scored_in)}").search
        named = {seat for one in said if counts(one.text) for seat in one.seats}
        if not named.issuperset([seat for seats in gains.values() for seat in seats]):
            yield from _scored(gains, names, scored_in)


def scene_standing(
    old: SceneView, new: SceneView, side: Sequence[int], names: Sequence[str], scored_in: str | None
) -> str:
    """Where a player, or a team, stands after the steps between two scenes."""
    was, now = _points(old), _points(new)
    rivals = [seat for seat in now if seat not in side]
    if not (scored_in and was and side and rivals) or side[0] in new.out:
        return ""
    own, best = now[side[0]], max(now[seat] for seat in rivals)
    led = was[side[0]] > max(was[seat] for seat in rivals)
    who = listed([names[seat] for seat in side])
    has = f"{who} {'has' if len(side) == 1 else 'have'} {_counted(own, scored_in)}"
    others = listed([names[seat] for seat in rivals if now[seat] == best])
    if own == best:
        return f"{has}, level with {others}."
    if own < best:
        return f"{has}, {'now ' * led}behind {others} on {best:g}."
    return f"{has}, {'now ' * (not led)}ahead of {others} on {best:g}."


def worded(text: Text, names: Sequence[str]) -> str:
    parts = [text] if isinstance(text, str) else text
    return "".join([part if isinstance(part, str) else names[part] for part in parts])


def _repeated(question: str, said: Sequence[News]) -> bool:
    words, told = question.split(), {word for one in said for word in one.text.split()}
    return sum(word in told for word in words) >= _REPEATS * len(words)


def _picks(old: SceneView, new: SceneView, names: Sequence[str]) -> Iterator[News]:
    """Who gave which answer, for a script that says nothing of it."""
    fresh = new.reveals[max(len(new.reveals) - (new.revealed - old.revealed), 0) :]
    for picture in [one for one in fresh if one.kind in ("answers", "ballot")]:
        for at, spot in enumerate(picture.spots):
            seats = tuple([one.seat for one in picture.moves if one.at == at])
            count = spot.crowd or len(seats)
            if count and (label := worded(spot.label, names).strip("“”")):
                who = f"{count}" if spot.crowd else listed([names[one] for one in seats])
                yield News(f"{who} {'picks' if count == 1 else 'pick'} “{label}”.", 1, seats)


def _points(scene: SceneView) -> dict[int, float]:
    try:
        return {seat: float(points) for seat, points in scene.tally}
    except ValueError:
        return {}


def _gains(old: SceneView, new: SceneView) -> dict[float, list[int]]:
    was, gains = _points(old), defaultdict(list)
    for seat, points in _points(new).items():
        if gain := points - was.get(seat, 0):
            gains[gain].append(seat)
    return gains


def _scored(gains: dict[float, list[int]], names: Sequence[str], unit: str) -> Iterator[News]:
    for gain in sorted(gains, key=abs, reverse=True)[:_MOST_GROUPS]:
        seats = gains[gain]
        verb = ("get" if gain > 0 else "lose") + "s" * (len(seats) == 1)
        who = listed([names[seat] for seat in seats])
        yield News(f"{who} {verb} {_counted(abs(gain), unit)}.", 2, tuple(seats))


def _counted(number: float, unit: str) -> str:
    return f"{number:g} {_one(unit) if number == 1 else unit}"


def _one(unit: str) -> str:
    return "life" if unit == "lives" else unit.removesuffix("s")
