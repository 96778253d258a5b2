"""A match: rounds until a side has won."""

from collections.abc import Callable, Sequence

from scopa._core.cards.card import Card
from scopa._core.cards.cardset import Cards
from scopa._core.checks import require_ints, require_type, wrong_type
from scopa._core.errors import PositionError, ScopaError
from scopa._core.game.deal import deal, require_deck, resolve_dealer, shuffled_deck
from scopa._core.game.drafts import MatchDraft
from scopa._core.game.following import followed_round
from scopa._core.game.frozen import drafter, evolve, freeze
from scopa._core.game.rewind import actions_of
from scopa._core.game.score import match_winner, tally
from scopa._core.game.shuffle import resolve_seed
from scopa._core.game.state import MatchState, RoundState, Standing, winner_at_the_deal
from scopa._core.plugins.vetting import asks_for_facts
from scopa._core.rules.rules import CLASSIC, Rules, require_rules

_draft_match: Callable[[MatchState], MatchDraft] = drafter(MatchState)


def new_match(
    rules: Rules = CLASSIC,
    *,
    seed: int | None = None,
    totals: Sequence[int] | None = None,
    dealer: int | None = None,
    deck: Cards | None = None,
    start: RoundState | None = None,
) -> MatchState:
    """Start a match, with its first round dealt.

    Args:
        rules: The variant. By default, classic Scopa for two.
        seed: Fixes every deal that is not given as a `deck`. Leave it out in real games: a small
            seed can be found by trying them all, while the default is 256 bits from the
            operating system.
        totals: A score to start from, by side.
        dealer: The seat that deals first. By default the last, so that seat 0 leads.
        deck: All 40 cards in dealing order, for the first round.
        start: A `position` under the same rules, in place of the first deal.

    Returns:
        The match.

    Raises:
        PositionError: The totals do not fit the sides or have already won the match, the deck
            lacks a card or calls for a redeal, or there is no such seat.

    Examples:
        >>> scopa.new_match(variants.SCOPONE, totals=[9, 10]).totals
        (9, 10)
    """
    sides = require_rules(rules).sides
    totals = open_totals(rules, (0,) * sides if totals is None else totals)
    seed = resolve_seed(seed)
    if start is not None:
        is_fresh = not actions_of(require_type(start, RoundState, "start"))
        if not is_fresh or start.rules != rules or (dealer, deck) != (None, None):
            problem = "start takes a position under these rules, with no plays, dealer or deck"
            raise PositionError(problem, field="start")
        return start_match(start, totals, seed)
    cards = shuffled_deck(rules, seed, 0) if deck is None else _ordered_deck(rules, deck)
    return start_match(deal(rules, cards, resolve_dealer(rules, dealer)), totals, seed)


def _ordered_deck(rules: Rules, deck: Cards) -> tuple[Card, ...]:
    if isinstance(deck, set | frozenset):
        raise wrong_type("deck", "cards in dealing order", deck)
    return require_deck(rules, deck)


def follow(
    rules: Rules,
    table: Cards = "",
    *,
    dealer: int | None = None,
    totals: Sequence[int] | None = None,
) -> MatchState:
    """Start to follow a match that is played with real cards. No hand is known.

    `apply` takes any card that the seat to play may hold, and refuses what cannot have happened.
    `reveal` makes a hand known, and `next_round` takes the next table.

    Args:
        rules: The variant.
        table: The cards first laid on the table, even if the dealer then takes them. With a cut,
            they are laid once it has been answered.
        dealer: The seat that deals first. By default the last, so that seat 0 leads.
        totals: A score to start from, by side.

    Returns:
        The match.

    Raises:
        PositionError: The table has the wrong number of cards or calls for a redeal, the totals do
            not fit the sides or have already won the match, or there is no such seat.

    Examples:
        >>> game = scopa.follow(variants.SCOPA, "AD 5S QH KS")
        >>> game = scopa.apply(game, scopa.resolve_move(game, "6H"))
        >>> print(game.round.table, game.round.turn)
        QH KS 1
    """
    sides = require_rules(rules).sides
    totals = open_totals(rules, (0,) * sides if totals is None else totals)
    return start_match(followed_round(rules, table, resolve_dealer(rules, dealer)), totals, None)


def start_match(dealt: RoundState, totals: tuple[int, ...], seed: int | None) -> MatchState:
    match = MatchState(
        round=dealt,
        rounds=(),
        scores=(),
        totals=totals,
        winner=None,
        conceded=None,
        claimed=None,
        _seed=seed,
    )
    return with_round(match, dealt)


def with_round(match: MatchState, dealt: RoundState) -> MatchState:
    """The match, going on with a round that has just been dealt."""
    standing = Standing(match.totals, match.scores) if match.rules._needs_facts else None
    return with_step(match, evolve(dealt, move_count=match.move_count, _standing=standing))


def with_step(before: MatchState, step: RoundState) -> MatchState:
    """The match once its round has come to this state. A finished round is scored."""
    match = _draft_match(before)
    match.round = step
    if step.phase == "over":
        score = tally(step)
        match.rounds += (step,)
        match.scores += (score,)
        match.totals = tuple(map(sum, zip(match.totals, score.points, strict=True)))
        match.winner = match_winner(step, score, match.totals)
    elif not step.plays_made:
        match.winner = winner_at_the_deal(step)
    return freeze(match, MatchState)


def next_round(
    match: MatchState, *, deck: Cards | None = None, table: Cards | None = None
) -> MatchState:
    """Deal the next round of a match.

    Args:
        match: A match whose round is over.
        deck: All 40 cards in dealing order, in place of a shuffle.
        table: The opening table of a round with real cards, as for `follow`.

    Returns:
        The match, with the new round as its `round`.

    Raises:
        ScopaError: The round is still being played, the match is over, or a followed match is
            given no table.
        PositionError: The deck or the table lacks a card or calls for a redeal.

    Examples:
        >>> match = scopa.new_match(seed=7)
        >>> while not match.round.is_over:
        ...     match = scopa.apply(match, scopa.legal_moves(match)[0])
        >>> scopa.next_round(match).round.dealer
        0
    """
    if require_type(match, MatchState, "match").is_over:
        raise ScopaError("the match is over, so there is no next round")
    if not match.round.is_over:
        raise ScopaError("the round is still being played")
    rules, dealer = match.rules, next_dealer(match.rules, match.round.dealer)
    if deck is not None and table is not None:
        raise ScopaError("give a deck or a table, not both")
    if deck is not None:
        return with_round(match, deal(rules, _ordered_deck(rules, deck), dealer))
    if table is None and match._seed is not None:
        cards = shuffled_deck(rules, match._seed, len(match.rounds))
        return with_round(match, deal(rules, cards, dealer))
    if table is None and rules.deal.table:
        raise ScopaError("this match is played with real cards: give the new table as table=")
    return with_round(match, followed_round(rules, table or "", dealer))


def next_dealer(rules: Rules, dealer: int) -> int:
    return (dealer + 1) % rules.players if rules.deal.leader == "rotates" else dealer


def open_totals(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """Accept totals at which a round can be dealt."""
    checked = require_ints(totals, "totals", rules.sides, None, PositionError)
    if asks_for_facts(rules.end, "winner"):
        return checked  # It can only be asked about a finished round.
    if (winner := rules.winner(checked)) is not None:
        raise PositionError(f"side {winner} has already won at these totals", field="totals")
    return checked


def totals_before(match: MatchState, index: int = 0) -> tuple[int, ...]:
    """The totals at which one of its rounds was dealt."""
    return tuple(
        total - sum(score.points[side] for score in match.scores[index:])
        for side, total in enumerate(match.totals)
    )


def all_rounds(game: RoundState | MatchState) -> tuple[RoundState, ...]:
    if isinstance(game, RoundState):
        return (game,)
    return game.rounds if game.round.is_over else (*game.rounds, game.round)
