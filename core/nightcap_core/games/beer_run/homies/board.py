"""`learned` on the board: a policy file for each board on which one beats `hard`."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from operator import attrgetter
from typing import Any

from nightcap_core import SeatPrompt
from nightcap_core.homie_answers import Question
from nightcap_core.learning.masked_policy import Answer, PolicyAnswer, require_fit
from nightcap_core.learning.policy import Policy

from ..features.position import PROMPTS
from ..model.rulebook import Rulebook
from ..rulebooks.v3 import V3
from ..rules.view import Seen, board_view
from .hinted import HintedEncoding

_OF_THE_BOARD = attrgetter(
    *("board", "items", "drunk_cards", "start_coins", "beer_price", "beers", "space_coins"),
    *("win_coins", "stakes", "hand_limit", "shop_slots", "item_copies", "gamble_wins_from"),
)


def policy_file(board: str) -> Traversable:
    return files(__package__) / f"{board}.safetensors"


def knows_board(rules: Rulebook, board: str) -> bool:
    """Whether a policy plays that board, `loop` or `crawl`, under those rules. It reads no file."""
    own, trained = (one.on_the_crawl() if board == "crawl" else one for one in (rules, V3))
    return _is_shipped(board) and bool(_OF_THE_BOARD(own) == _OF_THE_BOARD(trained))


@cache
def _is_shipped(board: str) -> bool:
    return board in ("loop", "crawl") and policy_file(board).is_file()


@cache
def shipped(board: str) -> tuple[Policy, HintedEncoding]:
    """Read at the first choice on that board, so that a server starts no slower."""
    policy, encoding = Policy.from_bytes(policy_file(board).read_bytes()), HintedEncoding(V3, board)
    require_fit(policy, encoding)
    return policy, encoding


def deciding(rules: Rulebook, table: Seen, prompt: SeatPrompt) -> str | None:
    """The board whose policy answers that prompt, if any does."""
    if prompt.kind not in PROMPTS or len(prompt.choices or ()) < 2:
        return None
    board = "crawl" if board_view(table).layout.streets else "loop"
    return board if knows_board(rules, board) else None


def answers(rules: Rulebook, hard: Answer, questions: Sequence[Question]) -> list[Any]:
    """`hard` answers all that no board's policy does."""
    boards = [deciding(rules, table, prompt) for table, prompt, _ in questions]
    given = {}
    for board in filter(None, {*boards}):
        own = [question for question, one in zip(questions, boards, strict=True) if one == board]
        given[board] = iter(PolicyAnswer(*shipped(board), hard).answers(own))
    return [
        next(given[board]) if board else hard(*question)
        for question, board in zip(questions, boards, strict=True)
    ]
