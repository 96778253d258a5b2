"""A bot that searches sampled worlds, in pure Python, under any rules."""

from dataclasses import dataclass
from random import Random
from time import perf_counter

from scopa._cards import ALL_MASK, Move, from_mask
from scopa._checks import require_int, require_type, wrong_type
from scopa._errors import ScopaError
from scopa._game import (
    RoundState,
    View,
    count,
    declared_points,
    legal_moves,
    play,
    sample_state,
    tally,
)
from scopa.bots._bot import moves_to_choose
from scopa.bots._endgame import is_solvable, solve
from scopa.bots._simple import KEPT, Appraiser
from scopa.bots._stakes import Stakes

_ITERATIONS, _WITH_DECLARATIONS = 1000, 600  # Declarations make each playout slower.
# A playout stops this many plies into the next deal, or at the limit. Longer ones only add noise.
_INTO_NEXT_DEAL, _MAX_PLIES = 2, 8


@dataclass(frozen=True, kw_only=True)
class Expert:
    """The `"expert"` bot, with a budget of your choice.

    It deals the unseen cards at random, tries every move in that same world, plays on greedily to
    just past the end of the deal, and weighs the cards won. With two players it solves the last
    eight cards exactly. Near the end of a match it plays to win the match.

    Args:
        iterations: Playouts for each decision, by default 1,000, or 600 where the rules have
            declarations. Repeatable from the `rng`.
        seconds: Think for this long instead. Not repeatable.

    Examples:
        >>> from scopa import bots
        >>> view = scopa.observe(scopa.new_round(seed=7), 0)
        >>> bots.Expert(iterations=50)(view, random.Random(1)) in scopa.legal_moves(view)
        True
    """

    iterations: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.iterations is not None:
            require_int(self.iterations, "iterations", 1)
        if self.seconds is not None:
            if not isinstance(self.seconds, int | float):
                raise wrong_type("seconds", "a number", self.seconds)
            if self.iterations is not None or not 0 < self.seconds < float("inf"):
                raise ScopaError("give either iterations or a positive number of seconds")

    def __call__(self, view: View, rng: Random) -> Move:
        moves = moves_to_choose(view, rng)
        return moves[0] if len(moves) == 1 else max(moves, key=self._values(view, rng).__getitem__)

    def _values(self, view: View, rng: Random) -> dict[Move, float]:
        if is_solvable(view):
            return solve(view)
        search, totals = _Search(view), dict.fromkeys(legal_moves(view), 0.0)
        usual = _ITERATIONS if view.rules.declarations is None else _WITH_DECLARATIONS
        started, worlds = perf_counter(), 0
        while not worlds or (
            perf_counter() - started < self.seconds
            if self.seconds
            else worlds * len(totals) < (self.iterations or usual)
        ):
            world, luck = sample_state(view, rng), search.draw_luck(rng)
            for move in totals:
                totals[move] += search.playout(play(world, move), luck)
            worlds += 1
        return {move: total / worlds for move, total in totals.items()}


class _Search:
    """Short playouts for one decision."""

    def __init__(self, view: View) -> None:
        self._rules, self._stakes, self._appraiser = view.rules, Stakes(view), Appraiser(view.rules)
        in_hands = sum(view.hand_sizes)
        self._plies = min(in_hands + _INTO_NEXT_DEAL, _MAX_PLIES)
        if in_hands + view.stock_size <= self._plies + 3:
            self._plies = 41  # The end is near enough to play out and score.

    def draw_luck(self, rng: Random) -> list[int]:
        """By side, the cards that it gets if they are still out when a playout stops."""
        if not self._stakes.match_in_play:
            return []
        luck = [0] * self._rules.sides
        for index in range(40):
            luck[rng.randrange(len(luck))] |= 1 << index
        return luck

    def playout(self, state: RoundState, luck: list[int]) -> float:
        gain = self._appraiser.gain
        for _ in range(self._plies - 1):
            moves = legal_moves(state)
            if not moves:
                score = tally(state)
                return self._stakes.value(score.points, score.outright_winner)
            best = (
                moves[0]
                if len(moves) == 1
                else max([(gain(m, state), i, m) for i, m in enumerate(moves)])[2]
            )
            state = play(state, best)
        # Card worths are steady but blind to the match. A lucky finish sees it, but is noisy.
        estimate = self._weigh(state)
        return (estimate + 3 * self._finish(state, luck)) / 4 if luck else estimate

    def _weigh(self, state: RoundState) -> float:
        """The margin that the cards won and held, the scopas and the declarations promise."""
        total, sides = self._appraiser.total, self._rules.sides
        worths = [
            total(p._mask) + self._appraiser.scopa * n
            for p, n in zip(state.piles, state.scopas, strict=True)
        ]
        for seat, hand in enumerate(state.hands):
            worths[seat % sides] += KEPT * total(hand._mask)
        own = worths.pop(self._stakes.side)
        declared = (
            self._rules.margin(declared_points(state), self._stakes.side)
            if state.declarations
            else 0
        )
        return (own - sum(worths) / (sides - 1)) / 2 + declared

    def _finish(self, state: RoundState, luck: list[int]) -> float:
        out = ALL_MASK - sum(pile._mask for pile in state.piles)
        piles = tuple(
            from_mask(p._mask | out & lot) for p, lot in zip(state.piles, luck, strict=True)
        )
        score = count(self._rules, piles, state.scopas, declared_points(state))
        return self._stakes.value(score.points, score.outright_winner)


@dataclass(frozen=True, kw_only=True)
class Hint:
    """A legal move and its estimated worth. The constructor is not public.

    Attributes:
        move: The move.
        worth: The margin in points that the round is expected to end with. Near the end of a
            match it runs from about -10, a sure loss of the match, to 10, a sure win.

    Examples:
        >>> from scopa import bots
        >>> first, *_, last = bots.hints(scopa.observe(scopa.new_round(seed=7), 0))
        >>> first.worth >= last.worth
        True
    """

    move: Move
    worth: float


def hints(view: View, *, iterations: int = _ITERATIONS) -> tuple[Hint, ...]:
    """The legal moves as the expert ranks them, best first. A view always gets the same hints.

    Args:
        view: The player's view. There are no hints when it is not that seat's turn.
        iterations: The number of playouts.

    Examples:
        >>> from scopa import bots
        >>> state = scopa.position(hands=["7H KS", "2C 3C"], table="7D 7S QH", rest="stock",
        ...                        last_capturer=1)
        >>> bots.hints(scopa.observe(state, 0))[0].move
        Move.parse('7Hx7D')
    """
    expert = Expert(iterations=iterations)
    if not legal_moves(require_type(view, View, "view")):
        return ()
    ranked = sorted(expert._values(view, Random(0)).items(), key=lambda pair: -pair[1])
    return tuple(Hint(move=move, worth=float(worth)) for move, worth in ranked)
