"""Every setting of a training run. Each is a flag of `nightcap train`, and a key of its file."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from nightcap_core.learning.encoding import Variant
from nightcap_core.messages import Message

Steps = Annotated[int, Meta(ge=1, le=10**11)]
Share = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=0, le=1000)]
Units = Annotated[tuple[Annotated[int, Meta(ge=1, le=1024)], ...], Meta(min_length=1, max_length=5)]


def _told(description: str) -> Meta:
    return Meta(description=description)


class Recipe(Message, frozen=True):
    """It is kept in the run's checkpoint and policy. A learner sets its own defaults."""

    game: str
    variant: Annotated[Variant, _told('Which encoding, such as {"minigames": false}.')] = field(
        default_factory=dict
    )
    options: Annotated[dict[str, Any], _told('The game\'s options, such as {"rounds": 5}.')] = (
        field(default_factory=dict)
    )
    actions: Annotated[str | None, _told("Which of the game's sets of actions.")] = None
    players: Annotated[int | None, _told("The table size. Otherwise, many sizes.")] = None
    usual: Annotated[Share, _told("The share of tables that have the usual size.")] = 0.5
    dealers: Annotated[
        tuple[str, ...], _told("Games that deal this script as a card. Their tables are the usual.")
    ] = ()
    against: Annotated[
        str | None, _told("Train a best response to a Homie, a policy file or FILE.py:NAME.")
    ] = None
    start_from: Annotated[str | None, _told("Begin with this policy's layers and weights.")] = None
    seed: Annotated[int, Meta(ge=0, le=999_999)] = 1

    steps: Annotated[Steps | None, _told("Decisions to learn from.")] = 300_000
    minutes: Annotated[
        Annotated[float, Meta(gt=0, le=100_000)] | None, _told("Train for this long instead.")
    ] = None
    restarts: Annotated[
        tuple[Steps, ...],
        _told("Steps at which the run ends its schedules, and begins those of a longer one."),
    ] = ()
    nights: Annotated[
        Annotated[int, Meta(ge=1, le=1_000_000)] | None,
        _told("Fresh nights to rate the policy on. Otherwise, a twentieth of those in training."),
    ] = None
    probing: Annotated[
        Share,
        _told("Further steps, as a share, for responses that put exploitability on the curve."),
    ] = 0.0

    alone: Annotated[Share, _told("The share of tables where one seat meets rivals only.")] = 0.7
    mixed: Annotated[
        Share, _told("Of the other tables, the share where a coin gives each seat to a rival.")
    ] = 0.4
    pool: Annotated[
        Share, _told("Of the other tables, the share where an earlier policy takes a side.")
    ] = 0.0
    exploring: Annotated[
        Share, _told("Of the other tables, the share that begin with random moves.")
    ] = 0.0
    sparring: Annotated[str | None, _told("The rivals' level, in place of `hard`.")] = None
    imitation: Annotated[Share, _told("The part of the run that imitates the rival.")] = 0.08
    doubt: Annotated[Share, _told("The odds that imitation spreads over all actions.")] = 0.12

    actor: Annotated[Units, _told("A new actor's units by layer, such as 96,64.")] = (96, 64)
    critic: Annotated[Units, _told("The critic's units by layer.")] = (64, 32)
    rollout: Annotated[int, Meta(ge=1, le=2**20), _told("The fewest steps of a rollout.")] = 4096
    batch: Annotated[int, Meta(ge=2, le=2**20), _told("Steps for one gradient.")] = 512
    epochs: Annotated[int, Meta(ge=1, le=100), _told("Passes over each rollout.")] = 2
    optimizer: Annotated[Literal["soap", "adam"], _told("soap or adam.")] = "soap"
    learning_rate: Annotated[float, Meta(gt=0, le=1), _told("It falls from this to 0.")] = 0.008
    entropy: Annotated[
        tuple[Share, Share], _told("The bonus in wins, first and last, such as 0.025,0.004.")
    ] = (0.025, 0.004)
    averaging: Annotated[
        Share, _told("The policy is the mean of the weights over this last part of the run.")
    ] = 0.0
    magnet: Annotated[Weight, _told("The pull toward that mean, in wins for each nat.")] = 0.0
    clip: Annotated[Weight, _told("PPO's clip range.")] = 0.2
    td_lambda: Annotated[Share, _told("The lambda of advantages and returns.")] = 0.7
    value_weight: Annotated[Weight, _told("Of the critic's loss.")] = 0.5
    max_grad_norm: Annotated[Weight, _told("Longer gradients are cut to this.")] = 0.5
    momentum: Annotated[
        tuple[Annotated[float, Meta(ge=0, lt=1)], Annotated[float, Meta(ge=0, lt=1)]],
        _told("The optimiser's betas."),
    ] = (0.9, 0.99)
    weight_decay: Annotated[Share, _told("Decoupled from the gradient, as in AdamW.")] = 0.01
    precondition: Annotated[
        int, Meta(ge=1, le=10**6), _told("Gradients between SOAP's new eigenbases.")
    ] = 32

    retakes: Annotated[
        int, Meta(ge=0, le=16), _told("For a learner that tries several actions: further pairs.")
    ] = 0
    extra: Annotated[dict[str, Any], _told("The settings of a game's own learner.")] = field(
        default_factory=dict
    )
