"""The count that Scopone players keep."""

from scopa._core.cards.cardset import CardSet, mask_of, rank_mask, union
from scopa._core.game.score import round_or_view
from scopa._core.game.state import MatchState, RoundState, View


def unpaired(game: RoundState | MatchState | View) -> tuple[int, ...]:
    """The ranks of which an odd number are not yet captured.

    Taking an equal card keeps a rank paired. A sum unpairs each rank in it, or pairs it again.

    Args:
        game: A round, a match, or a view.

    Returns:
        Those ranks in rising order, from 1 for the ace to 10 for the king.

    Examples:
        >>> state = scopa.position(hands=["KS 2C", "4H 5H"], table="7D 3H", rest="stock",
        ...                        piles=["AD AH", "AS AC"], last_capturer=1)
        >>> scopa.unpaired(scopa.apply(state, scopa.Move.parse("KSx3H+7D")))
        (3, 7, 10)
    """
    return odd_ranks(union(round_or_view(game).piles))


def odd_ranks(cards: CardSet) -> tuple[int, ...]:
    mask = mask_of(cards)
    return tuple(rank for rank in range(1, 11) if (mask & rank_mask(rank)).bit_count() % 2)
