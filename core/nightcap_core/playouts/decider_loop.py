"""The part of a playout that goes through the game's decider, one move at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from nightcap_core.homie_answers import Batched, Glancing
from nightcap_core.luck import Luck
from nightcap_core.messages import Actor, Prompt, SeatPrompt, to_seat
from nightcap_core.night.admission import MAX_RECORDS, too_long
from nightcap_core.night.homies import table_for
from nightcap_core.playouts.script_loop import Waiting, Whims
from nightcap_core.playouts.seating import Contestant, Seating, decided
from nightcap_core.playouts.trail import Trail
from nightcap_core.records.codec import codec_of
from nightcap_core.records.commands import Autopilot
from nightcap_core.refusal import Illegal, Malformed, Refusal


class DeciderLoop:
    state: Any = None
    """The game's. While a script is played it is that of the script's start, or None."""

    def __init__(self, seating: Seating, seed: str) -> None:
        self.seating, self.seed = seating, seed
        self.asked: dict[int, Sequence[int]] = {}
        """By the seat of each learner who must decide now, its legal actions."""
        self.waiting: list[Waiting] = []
        self._whims = Whims()
        self._whims.luck = Luck(seed)
        self._answers = seating.answers
        if seating.has_agents:
            self._answers = [o.afresh() if hasattr(o, "afresh") else o for o in self._answers]
        self._trail: Trail = []
        self._open: dict[int, tuple[Any, SeatPrompt]] = {}
        """The table and prompt of those who are asked outside a script."""
        self._ahead: dict[tuple[str, int], Any] = {}

    def _outcome(self) -> tuple[int, ...] | None:
        return self.seating.game.outcome(self.state)

    def _ask_next(self) -> None:
        """Plays one move, or finds who must be asked. Homies answer first, as in a night."""
        prompts, learner_first = self.seating.game.prompts(self.state), False
        for prompt in prompts:
            if self._learner_for(prompt) is not None:
                learner_first = learner_first or prompt.race
            elif not (prompt.race and learner_first):
                self._ask_homie(prompt, prompts)
                return
        if not prompts:
            detail = "has no winners, and no prompt is open"
            raise Illegal("stalled", f"The night with the seed '{self.seed}' {detail}.")
        self._ask_learners(prompts)

    def _learner_for(self, prompt: Prompt) -> int | None:
        learners, host = self.seating.learners, self.seating.host_seat
        if prompt.for_host and host in prompt.seats:
            return host if host in learners else None
        for seat in prompt.seats:
            if seat in learners:
                return seat
        return None

    def _ask_homie(self, prompt: Prompt, prompts: Sequence[Prompt]) -> None:
        seat = prompt.seats[0]
        answer = self._answers[seat]
        if not hasattr(answer, "answers"):
            self._answer(answer, prompt, seat, False)
        elif (prompt.key, seat) in self._ahead:
            self._answer(None, prompt, seat, False)
        else:
            # Only `Batched` promises that no answer depends on another that is open.
            together = prompts if type(answer) is Batched and not prompt.race else [prompt]
            for one in together:
                seat = one.seats[0]
                key, own = (one.key, seat), self._answers[seat]
                if own is answer and key not in self._ahead and self._learner_for(one) is None:
                    question = self._question(own, self.state, one, seat)
                    self.waiting.append((own.answers, question, self._ahead, key, 0))

    def _ask_learners(self, prompts: Sequence[Prompt]) -> None:
        """The first open prompt, and those that are answered in secret from it."""
        first, asked, questions = prompts[0], dict[int, Sequence[int]](), {}
        for prompt in prompts:
            at_once = prompt.kind == first.kind and prompt.turn == first.turn and not prompt.race
            seat = self._learner_for(prompt) if prompt is first or at_once else None
            if seat is None or seat in asked:
                continue
            encoding, legal = self.seating.learners[seat].encoding, None
            if encoding.kinds is None or prompt.kind in encoding.kinds:
                table = encoding.seen(self.seating.game.view, self.state, seat)
                questions[seat] = table, (own := to_seat(prompt, seat))
                legal = encoding.legal(table, own)
            if legal is None or not len(legal):
                self._answer(self._answers[seat], prompt, seat, True)
                return
            if len(legal) == 1:
                self._move(seat, prompt.key, encoding.command(table, own, legal[0]), False)
                return
            asked[seat] = legal
        self.asked.update(asked)
        self._open = questions

    def _play_commands(self, actions: Mapping[int, Any]) -> None:
        seating, questions, answered = self.seating, self._open, False
        for seat, (table, prompt) in questions.items():
            # An earlier seat's answer may have closed this one's prompt.
            if answered and (self._outcome() is not None or not self._is_open(prompt.key)):
                continue
            command = actions[seat]
            if type(command) is int:
                command = seating.learners[seat].encoding.command(table, prompt, command)
            self._move(seat, prompt.key, command, False)
            answered = True
        self._open = {}

    def _is_open(self, key: str) -> bool:
        return any(prompt.key == key for prompt in self.seating.game.prompts(self.state))

    def _answer(self, answer: Any, prompt: Prompt, seat: int, stands_in: bool) -> None:
        """A Homie's move. Without an `answer`, it has been worked out ahead."""
        game, choices = self.seating.game, prompt.choices or ()
        try:
            if answer is None:
                command = self._ahead.pop((prompt.key, seat))
            elif len(choices) == 1 and type(answer) is Glancing:
                command = choices[0]
            else:
                command = answer(*self._question(answer, self.state, prompt, seat))
            if type(answer) is not Glancing:
                command = codec_of(game).command(command)
            if type(command) is Autopilot:
                self._answer(game.homies[game.autopilot].answer, prompt, seat, stands_in)
            else:
                self._move(seat, prompt.key, command, stands_in)
        except Refusal as refusal:
            raise self._blamed(seat, prompt.key, refusal) from refusal

    def _question(self, answer: Any, state: Any, prompt: Prompt, seat: int) -> Any:
        table = table_for(answer, self.seating.game, state, seat)
        return table, to_seat(prompt, seat), self._whims.at(seat, prompt.turn)

    def _move(self, seat: int, key: str, command: Any, stood_in: bool) -> None:
        seating = self.seating
        if len(self._trail) == MAX_RECORDS:
            raise too_long()
        if type(command) is dict:
            command = codec_of(seating.game).command(command)
        if not isinstance(command, seating.game.command_types):
            raise Malformed("unexpected_prompt", "That command answers no prompt.")
        by: Any = "autopilot" if stood_in else "guest" if seating.places[seat].guest else "homie"
        actor = Actor(by, seat, key, seating.players)
        self.state = decided(seating.game, self.state, actor, command, self._whims.luck)
        self._trail.append((seat, key, command, stood_in))

    def _blamed(self, seat: int, key: str, refusal: Refusal) -> Illegal:
        sitter = self.seating.sitters[seat]
        label = sitter.label if isinstance(sitter, Contestant) else "The learner's stand-in"
        where = f"in seat {seat}, at the prompt '{key}' of the night with the seed '{self.seed}'"
        return Illegal(refusal.code, f"{label} failed {where}. {refusal}")
