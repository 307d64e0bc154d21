"""The Homies that someone adds to the built-in ones by name: policy files and agents."""

from collections.abc import Iterable

from msgspec.structs import replace

from nightcap_core import Homie, Player, Refusal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.learning.policy import Policy, unusable
from nightcap_core.registry import all_games
from nightcap_core.text import quoted
from nightcap_replays.agents.contestants import agent_in
from nightcap_replays.agents.live import IDLE_SECONDS, MOVE_SECONDS, LiveAgent
from nightcap_replays.policy_files import digest_of, read_policy


class Roster:
    """Paths end here, so that no answer or log can hold one."""

    def __init__(self, seconds: float = MOVE_SECONDS, idle_seconds: float = IDLE_SECONDS) -> None:
        self._limits = seconds, idle_seconds
        self.agents: dict[str, LiveAgent] = {}
        self._policies: dict[str, dict[str, Policy]] = {}
        self._files: dict[str, str] = {}
        self._trained: dict[AnyGame, dict[str, Homie]] = {}

    def add(self, level: str, named: str) -> list[AnyGame]:
        """Returns the installed games that it plays."""
        if found := agent_in(named):
            agent = self.agents[level] = LiveAgent(level, *found, *self._limits)
            return [game for game in all_games() if agent.plays(game.rules)]
        policy, games = read_policy(named, _with_games)
        self._files[level] = f"policy:{digest_of(policy)}"
        for game in games:
            self._policies.setdefault(game.rules, {})[level] = policy
        self._trained.clear()
        return games

    def homies(self, game: AnyGame, night: str | None = None) -> Homies:
        """Without a night, they are for listing and seating: agents answer as the autopilot."""
        stand_in = game.homies[game.autopilot].answer
        if game not in self._trained:
            # Made by the very game that is given, since a server runs a plug-in elsewhere.
            self._trained[game] = {
                level: replace(game.policy_homie(policy), names=(level,), file=self._files[level])
                for level, policy in self._policies.get(game.rules, {}).items()
            }
        return self._trained[game] | {
            level: agent.homie(night) if night else Homie(stand_in, names=(level,), file=agent.file)
            for level, agent in self.agents.items()
            if agent.plays(game.rules)
        }

    def has_agent(self, players: Iterable[Player]) -> bool:
        return bool(self.agents) and any(player.homie in self.agents for player in players)

    def forget(self, night: str) -> None:
        for agent in self.agents.values():
            agent.forget(night)

    def tidy(self) -> None:
        for agent in self.agents.values():
            agent.tidy()

    def close(self) -> None:
        for agent in self.agents.values():
            agent.close()


def _with_games(policy: Policy) -> tuple[Policy, list[AnyGame]]:
    rules, variant = policy.about.rules, policy.about.variant
    games = [game for game in all_games() if game.takes_policy(rules, variant)]
    if not games:
        raise unusable(f"it was trained for {quoted(rules)}, which this Nightcap lacks")
    fitting, refusals = [], []
    for game in games:
        try:
            game.policy_homie(policy)
            fitting.append(game)
        except Refusal as refusal:
            # An earlier release's features may be known to only some of these games.
            refusals.append(refusal)
    if not fitting:
        raise refusals[0]
    return policy, fitting
