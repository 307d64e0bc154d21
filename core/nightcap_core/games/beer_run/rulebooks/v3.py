"""Rules version 3: version 2, fairer to typed answers and at the ends of questions and nights."""

from msgspec.structs import replace

from nightcap_core.games.minigames.alphabet_scramble import AlphabetScramble

from ..first_edition.questions import FirstDrunkagories, FirstGuessWho
from .reading import with_scripts
from .v2 import V2

V3 = with_scripts(
    replace(V2, whole_rounds=True, named_questions=True, whole_questions=True, typing_grace=5),
    AlphabetScramble(),
    FirstDrunkagories(),
    FirstGuessWho(),
)
