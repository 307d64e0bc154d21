"""Draw a silly subject, give the others' drawings false titles, and find the true ones."""

from importlib.resources import files
from typing import Annotated, Any

import nightcap_core as nc

from ..bluffing import Ballot
from .sample import FISH

SUBJECTS = nc.Content(str, files(__package__) / "subjects.toml")


class NapkinArt(nc.Script, frozen=True):
    """Draw something silly. The others give it false titles, and then look for the true one."""

    id, title, seats, order = "napkin-art", "Napkin Art", range(3, 9), 4
    content, most_options, people_only = SUBJECTS, 8, True
    opening = (
        "Score by drawing recognisably, spotting true titles and fooling others with false ones: "
        "most points wins."
    )
    sample_questions = (*["a fish in a top hat"] * 3, "a submarine")
    sample_answers, sample_drawings = ("a rich sardine", "a whale's wedding"), (FISH,)
    rules = (
        "Everyone draws a secret subject. Use no words.",
        "As each drawing is shown, the others type a false title that might pass for the true one.",
        "Then they pick the true title, for 2 points. The artist gets 2 for each player who does.",
        "You get 1 point for each player who picks your title, and 2 if you typed the true one.",
    )
    laps: Annotated[int, nc.house_rule("Drawings each", 1, 3)] = 1
    found: int = 2
    understood: int = 2
    fooled: int = 1
    fewest_options: int = 4

    async def play(self, table: nc.Play) -> None:
        # All at once, so that a host's own subjects are drawn before any becomes a decoy.
        dealt = [table.question(secret=True) for _ in table.players * self.laps]
        for artist in table.rounds(table.players * self.laps):
            if artist == table.players[0]:
                subjects = {player: dealt.pop(0) for player in table.players}
                table.announce("Draw what your phone tells you to")
                napkins = await table.together(
                    player.sketch("{subject}", subject=own.show(player), secret=True)
                    for player, own in subjects.items()
                )
                table.announce(None)
            drawing, subject = napkins[artist].reveal(), subjects[artist]
            # Where nobody has drawn, blank napkins are better than no game.
            if drawing or not any(napkin.value for napkin in napkins.values()):
                table.display(drawing)
                await self._guess(table, artist, drawing, subject)
                table.display(None)
            else:
                subject.reveal()
                table.say("{p} did not draw {subject}.", p=artist, subject=subject.value.upper())

    async def _guess(
        self, table: nc.Play, artist: nc.Who, drawing: nc.Drawing, subject: nc.Secret[str]
    ) -> None:
        lies = await table.collect(artist.rivals, "Make up a title for {by}'s drawing", by=artist)
        ballot, titles = Ballot(subject.value), list[nc.Secret[Any]](lies.values())
        for title in table.mix([subject, *titles]):
            ballot.add(title.value)
        # Where there are too few titles, as in a game of three, other subjects stand in.
        for _ in range(self.fewest_options - len(ballot.options)):
            ballot.add(table.question())
        votes = await ballot.vote(table, lies, "What did {by} draw?", by=artist)
        subject.reveal()
        table.say("{by} drew {subject}.", by=artist, subject=ballot.truth)
        ballot.pay(table, lies, votes, found=self.found, fooled=self.fooled)
        voters = [player for player, vote in votes.items() if vote]
        finders = [player for player in voters if votes[player] == ballot.truth]
        artist.score(self.understood * len(finders))
        truth = table.typed(ballot.truth)
        artist.credit(drawing, "recognised", finders, of=voters, about=truth)

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.laps * players * self.fewest_options
