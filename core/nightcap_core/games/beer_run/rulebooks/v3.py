"""Rules version 3: version 2, fairer to typed answers and endings, and social from three people."""

from msgspec.structs import replace

from nightcap_core.games.minigames.alphabet_scramble import AlphabetScramble
from nightcap_core.games.minigames.back_to_back import BackToBack2
from nightcap_core.games.minigames.drunkagories import Drunkagories2
from nightcap_core.games.minigames.the_truth_lies import TheTruthLies2

from ..first_edition.questions import FirstDrunkagories, FirstGuessWho
from .reading import with_scripts
from .v2 import V2

_AMONG_PEOPLE = (
    BackToBack2(rounds=5),
    Drunkagories2(rounds=3),
    FirstGuessWho(),
    TheTruthLies2(rounds=1),
)
V3 = with_scripts(
    replace(
        V2,
        among_people={script.id: script for script in _AMONG_PEOPLE},
        whole_rounds=True,
        named_questions=True,
        whole_questions=True,
        typing_grace=5,
    ),
    AlphabetScramble(),
    FirstDrunkagories(),
    FirstGuessWho(),
)
