"""Who can play a script's game: its Homies, and learners and their policies."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.choices import Thought
from nightcap_core.game_parts import LEARNED, Homie, Homies, Learning
from nightcap_core.learning.encoding import Encoding
from nightcap_core.learning.policy import Policy
from nightcap_core.messages import SeatPrompt
from nightcap_core.refusal import Refusal

from ..homies.levels import LEVELS, Situation, answer_of
from ..kit.script import Script
from . import learned
from .dealers import CardDealers
from .encoding import ScriptEncoding
from .messages import Command, ScriptTable, command_for
from .settings import setting_for
from .thoughts import ask_in, thought_of


class WithHomies(Learning[ScriptTable]):
    script: type[Script]

    @cached_property
    def homies(self) -> Homies:
        homies = {}
        for name, level in LEVELS.items():
            answer = _LevelAnswer(self.rulebook, name)
            homies[name] = Homie(answer, level.character, level.names, weigh=answer.weigh)
        if learned.shipped_file(self.script):
            hard, played = homies[learned.FALLBACK], partial(_played, self.rulebook)
            homies[LEARNED] = learned.learned_homie(hard, _character(self.script), played)
        return homies

    def why_only_hard(self, numbers: Mapping[str, Any]) -> str | None:
        """For a lobby with those house rules."""
        try:
            learned.shipped_policy(self.script)
        except Refusal as refusal:
            return f"A learned Homie plays as a hard one does. {refusal.detail}"
        if learned.other_numbers(replace(self.rulebook, **numbers)):
            return "With these house rules, a learned Homie plays as a hard one does."
        return None

    def encoding(self, **variant: Any) -> ScriptEncoding:
        return ScriptEncoding(self.rulebook, **variant)

    def learned_policy(self, variant: Mapping[str, Any]) -> Policy | None:
        return learned.shipped_policy(self.script)

    def takes_policy(self, rules: str, variant: Mapping[str, Any]) -> bool:
        """Also one that was trained on this very script as a card of another game."""
        if rules == self.rules:
            return True
        dealer = CardDealers.of(rules)
        return dealer is not None and dealer.script_of(variant) == self.rulebook

    def policy_encoding(self, policy: Policy) -> Encoding[ScriptTable]:
        dealer = CardDealers.of(policy.about.rules)
        older = dealer.older_encoding(policy) if dealer else None
        return older or self.encoding(hints=policy.about.variant.get("hints", True))


def _character(script: type[Script]) -> str:
    types = script.sample_answers or script.decoys is not Script.decoys
    return "Self-taught: has practised this game." + " Types like a hard Homie." * bool(types)


def _played(script: Script, table: ScriptTable) -> tuple[Script, ScriptTable]:
    return replace(script, **table.numbers), table


class _LevelAnswer(Struct, frozen=True):
    script: Script
    script_level: str

    def __call__(self, table: ScriptTable, prompt: SeatPrompt, whims: bytes) -> Command:
        return command_for(answer_of(self._situation(table, prompt.seat, whims)))

    def weigh(self, table: ScriptTable, prompt: SeatPrompt, whims: bytes) -> Thought | None:
        return thought_of(self._situation(table, prompt.seat, whims))

    def _situation(self, table: ScriptTable, seat: int, whims: bytes) -> Situation:
        setting = setting_for(replace(self.script, **table.numbers), table.sides)
        asked, race = ask_in(table.scene, seat), table.scene.race
        return Situation(self.script_level, setting, seat, asked, table.memory, whims, race)
