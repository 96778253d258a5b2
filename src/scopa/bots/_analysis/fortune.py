"""How much of a result came from the cards."""

from scopa import MatchState, RoundState, RulesError
from scopa._core.checks import require_int
from scopa._core.game import all_rounds, require_whole, round_of
from scopa._core.rules import schedule_of
from scopa.bots._levels import Master


def luck(game: RoundState | MatchState, side: int) -> float:
    """The points of margin that a side owes to the hands dealt in mid-round. It needs `fast`.

    Its mean over shuffles is 0, whoever plays. So a margin less its luck measures the same thing,
    with less noise. A round's first deal is left out: play it from every side to cancel it.

    Args:
        game: A round or a match, finished or not.
        side: Whose luck. For a seat's, pass `rules.side_of(seat)`.

    Returns:
        The luck, summed over the rounds.

    Raises:
        RulesError: The master has no network for these rules, or a round has only one deal.
        ModuleNotFoundError: The extra `fast` is not installed.

    Examples:
        >>> from scopa import bots
        >>> done = bots.play_round(["medium"] * 2, scopa.new_round(seed=1))
        >>> bots.luck(done, 0) == -bots.luck(done, 1) != 0
        True
    """
    rules = round_of(game, "game").rules
    side = require_int(side, "side", 0, rules.sides - 1)
    try:
        network = Master.network_for(rules)
    except RulesError as error:
        raise RulesError(f"luck is measured by the master, and {error}") from None
    if network is None:
        raise RulesError("luck is measured by the master's network, and these rules have none")
    if len(schedule_of(rules).sizes) == 1:
        raise RulesError(
            "these rules deal all the cards at once, so playing from every side already cancels "
            "their luck"
        )
    from scopa.bots import _master

    rounds = all_rounds(game) if isinstance(game, MatchState) else (game,)
    return sum(_master.luck_in_round(require_whole(played), side) for played in rounds)
