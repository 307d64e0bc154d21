"""Small scripts whose figures can be worked out by hand, and ways to ask for one."""

import numpy as np

import nightcap_core as nc
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import Policy
from nightcap_gym.exact import exploitability
from nightcap_replays.agents.contestants import contestant

COIN = ("heads", "tails")


def game_of(named):
    return nc.find_game(named) if isinstance(named, str) else nc.game_of(named)()


def figure(named, subject, players=2, *more, **keywords):
    game = game_of(named)
    player = contestant(game, subject, game.homies)
    return exploitability(game, player, players, *more, **keywords)


def erratic(named):
    """A policy that hangs on every feature, the latest answers too."""
    game = game_of(named)
    encoding = game.encoding()
    sizes = len(encoding.features), len(encoding.actions)
    weights = np.random.default_rng(0).normal(0, 0.4, sizes).astype(np.float32)
    return Policy(about_for(game.rules, {}, encoding), [(weights, weights[0])])


class Duel(nc.Script):
    id, title, seats = "duel", "Duel", (2,)

    def strategy(self, asked, whims):
        return nc.weighted([3, 1], whims)


class Pennies(Duel):
    """The first seat wins if the coins match."""

    async def play(self, table):
        shown = await table.together(player.pick("Which side?", COIN) for player in table.players)
        return [len({*shown.values()}) == 1, len({*shown.values()}) == 2]


class Remembered(Duel):
    """The same in turns, with a coin that is on no table while the second seat picks."""

    async def play(self, table):
        first, second = table.players
        shown = await first.pick("Which side?", COIN)
        await first.agrees("Sure?")
        called = await second.pick("Which side?", COIN)
        return [shown != called, shown == called]


class Declared(Duel):
    """The same, but it says what it goes by."""

    async def play(self, table):
        first, second = table.players
        shown = await first.pick("Which side?", COIN)
        table.depends_on(lambda table: shown)
        await first.agrees("Sure?")
        called = await second.pick("Which side?", COIN)
        return [shown != called, shown == called]


class Guess(Duel):
    """The second seat calls a coin that nobody has seen, and that the script has looked at."""

    async def play(self, table):
        coin = table.keep_each("coin", COIN, secret=True)
        coin[table.players[0]] = table.draw(COIN).value
        right = await table.players[1].pick("Which side?", COIN) == coin[table.players[0]]
        return [not right, right]


class Blurted(Duel):
    """The same, but the coin is told in a sentence that is made only for an audience."""

    async def play(self, table):
        coin = table.draw(COIN)
        if table.heard:
            table.say("It is {coin}.", coin=coin.value)
        right = await table.players[1].pick("Which side?", COIN) == coin.reveal()
        return [not right, right]


class Aim(Duel):
    """Where a throw misses, nothing is left to show how it was aimed."""

    async def play(self, table):
        aim = await table.players[0].pick("How far?", (0, 1))
        hits = table.roll(4).reveal() > 1 + aim
        return [hits, not hits]


class Endless(Duel):
    async def play(self, table):
        while await table.players[0].agrees("Again?"):
            pass


class Rerolled(Duel):
    async def play(self, table):
        while table.roll().reveal() == 1:
            pass
        await table.players[0].agrees("Ready?")


class Racing(Duel):
    async def play(self, table):
        await table.race(table.players, "Who is first?")


class Kuhn(nc.Script):
    """Kuhn's poker, as a share of the win: each chip is a tenth of the odds."""

    id, title, seats = "kuhn", "Kuhn", (2,)

    async def play(self, table):
        hands = table.hands(table.deck((1, 2, 3)), 1)
        (first, second), stake, winner = table.players, 1, None
        bettor = first if await first.agrees("Bet?") else None
        if bettor is None and await second.agrees("Bet?"):
            bettor = second
        if bettor is not None:
            stake, winner = (2, None) if await bettor.next.agrees("Call?") else (1, bettor)
        if winner is None:
            winner = max(hands, key=lambda player: hands[player].reveal())
        wins = table.draw([1] * (5 + stake) + [0] * (5 - stake)).reveal()
        return [(player == winner) == wins for player in table.players]
