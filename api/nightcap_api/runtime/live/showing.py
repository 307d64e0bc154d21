"""A night's views, also when its game cannot give them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.json import encode
from msgspec.structs import replace

from nightcap_api.runtime.guard.proxy import mute
from nightcap_api.runtime.guard.watch import Watch, blamed, method_in
from nightcap_core import Night, View
from nightcap_core.night.absence import Awaited, awaited
from nightcap_core.night.views import Eyes, views_of
from nightcap_core.night.visibility import eyes_for, own_eyes
from nightcap_replays.store.rows import guests_of


def viewer_of(night: Night, grace: int = 0, ahead: int = 0) -> Callable[[Eyes], View]:
    """Where the game fails, the view is blank, so that the host can still end the night."""
    shown = None

    def view(eyes: Eyes) -> View:
        nonlocal shown
        try:
            shown = shown or views_of(night.id, night.history, night.state, grace, ahead)
            return shown(eyes)
        except Exception as error:
            return _blank(night, eyes, error)

    return view


def _blank(night: Night, eyes: Eyes, error: Exception) -> View:
    game = night.state.game
    with Watch(night.id, "a view"):
        fault = blamed(game, error, method_in(error) or "view").fault
    state = replace(night.state, game=mute(game), table=None, options=game.options_type())
    view = views_of(night.id, night.history, state)(eyes)
    return replace(view, fault=replace(fault, blank=True))


class Prepared(NamedTuple):
    """All that a room needs of a plug-in, asked ahead, since the event loop cannot wait for it."""

    views: dict[Eyes, View]
    asked: frozenset[str]
    due: int | None
    awaited: Awaited

    @classmethod
    def of(cls, night: Night) -> "Prepared":
        state = night.state
        guests = [None, *guests_of(night)]
        everyone = [own_eyes(state, guest) for guest in guests]
        for guest in (None, state.host) if night.over else guests:
            seats = range(len(state.seats)) if night.over else state.seats_of(guest)
            everyone += [eyes_for(state, state, guest, seat) for seat in seats]
        try:
            asked, due = frozenset(prompt.key for prompt in state.prompts), night.due
            waited_for = awaited(state)
        except Exception as error:
            blanks = {eyes: _blank(night, eyes, error) for eyes in everyone}
            return cls(blanks, frozenset(), None, Awaited())
        view = viewer_of(night)
        views = {eyes: _fit_to_send(night, eyes, view(eyes)) for eyes in dict.fromkeys(everyone)}
        return cls(views, asked, due, waited_for)

    def view(self, eyes: Eyes, grace: int, ahead: int) -> View:
        def moved(deadline: int | None) -> int | None:
            return None if deadline is None else max(deadline - ahead, grace)

        view = self.views[eyes]
        prompts = tuple([replace(one, deadline=moved(one.deadline)) for one in view.prompts])
        return replace(view, deadline=moved(view.deadline), prompts=prompts)


def _fit_to_send(night: Night, eyes: Eyes, view: View) -> View:
    try:
        encode(view)
    except Exception as error:
        return _blank(night, eyes, error)
    return view
