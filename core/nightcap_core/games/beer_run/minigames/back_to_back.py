"""Partners answer "which of you" apart, and bet on agreeing."""

from .kit.pictures import move, picture
from .kit.points import Points
from .kit.script import Minigame, Play, Scores, Step, ask, in_secret, names

QUESTIONS = (
    "would last longer on a desert island",
    "is more likely to miss a flight",
    "would win a dance-off",
    "tells the worse jokes",
    "would cry first at a film",
    "is the better cook",
    "would get lost with a map in hand",
    "has more unread messages",
    "would be the better spy",
    "gets up earlier",
    "would adopt a stray animal on the way home",
    "is more likely to become famous",
    "would grab the karaoke microphone first",
    "takes longer to choose from a menu",
    "would read the instructions",
    "is the sorer loser",
    "would talk their way out of a parking ticket",
    "owns more shoes",
    "would keep a houseplant alive",
    "is more likely to laugh at the wrong moment",
    "would spend a lottery win faster",
    "would be calmer in a haunted house",
    "takes more photos",
    "will go home first tonight",
)


class BackToBack(Minigame, frozen=True):
    rounds: int = 5
    questions: tuple[str, ...] = QUESTIONS

    def script(self, play: Play) -> Step[Scores]:
        points = Points(play)
        for topic in play.rounds(play.sample(self.questions, self.rounds)):
            question = f"Which of you {topic}?"
            play.say(question)
            play.picture = picture("faces", moves=map(move, play.players))
            picks = yield from in_secret(
                {
                    player: ask(question, [*pair, *[(p, ", for sure") for p in pair]], len(pair))
                    for pair in play.sides
                    for player in pair
                }
            )
            gains, moves = {}, []
            for pair in play.sides:
                bets = sum(picks[player] >= len(pair) for player in pair)
                one, other = (pair[picks[player] % len(pair)] for player in pair)
                gain = gains[pair[0]] = 2 + bets if one == other else -bets
                verdict = (" agree on ", one) if one == other else (" disagree",)
                play.say(*names(pair), *verdict, f", with {bets} of them sure: {gain:+}.")
                for player, chosen in zip(pair, (one, other), strict=True):
                    note = "For sure" * (picks[player] >= len(pair))
                    moves.append(move(player, chosen, note, good=one == other, gain=gain))
            points.add(gains, picture("faces", moves=moves))
        return points.finish()
