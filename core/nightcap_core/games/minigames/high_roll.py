"""High Roll: keep your die or roll it again. Beer Run deals it from a pile that is empty."""

from collections.abc import Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import move, picture

from .house import POLICIES, Minigame, Points

FACES = 6


class HighRoll(Minigame, frozen=True):
    """Keep your die, or risk another roll. It is over in a minute."""

    id, title, seats = "high-roll", "High Roll", range(2, 9)
    teams = {
        "alone": seats,
        "pairs": (4, 6, 8),
        "two-teams": (4, 6, 8),
        "one-against-all": range(3, 9),
    }
    most_options, most_turns = 2, 2
    learned = POLICIES / "high-roll.safetensors"
    opening = (
        "Keep your die or swap it for a new roll: it scores its face, and the most points wins."
    )
    rules = (
        "You see only your own die. Keep it, or roll it once more.",
        "The highest total after two throws wins. Partners add theirs up.",
        "Against a team, a lone player's die counts once for each rival.",
    )
    throws: int = 2

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, choices = Points(table, evened=True), {False: "Keep it", True: "Roll again"}
        table.announce("Keep your die, or roll again for a higher one?")
        for _ in table.rounds(self.throws):
            dice = {player: table.roll(FACES, seen_by=player) for player in table.players}
            if table.watched:
                table.picture = picture("cards", moves=[move(p, cards="?") for p in dice])
            again = await table.together(
                p.pick("You rolled {face}.", choices, face=die.value, facts={"face": die.value})
                for p, die in dice.items()
            )
            faces = {}
            for player, die in dice.items():
                last = table.roll(FACES, seen_by=player) if again[player] else die
                faces[player] = last.reveal()
                if table.heard:
                    words = "{player} {again:keeps|rolls again, and gets} {face}."
                    table.say(words, player=player, again=again[player], face=faces[player])
            points.add(faces)
            if table.watched:
                notes = {p: "Rolled again" if again[p] else "Kept" for p in again}
                moves = [move(p, note=notes[p], cards=str(face)) for p, face in faces.items()]
                points.reveal(picture("cards", moves=moves))
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        return int(2 * asked.facts["face"] <= FACES)
