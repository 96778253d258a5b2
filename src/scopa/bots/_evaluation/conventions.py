"""Value the moves of Scopone by its maxims, with no search."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from scopa import DECK, CardSet, Move, View
from scopa._core.cards import union
from scopa._core.game import count_with_the_rest, evolve, moves_of_hand, odd_ranks, plays_left
from scopa._core.worth import worth_under
from scopa.bots._evaluation.reading import RANKS, shares


class Terms(NamedTuple):
    """What a move does. Cards count at their worth, and what may happen at its chance."""

    takes: float  # The cards taken from the table,
    banks: float  # and the card that takes them.
    lays: float  # The card laid down.
    sweeps: float
    twins_out: float  # The unseen cards of the rank laid down.
    rank: float  # That of the card played. High cards take more, so they are worth keeping.
    ranks_kept: float  # The different ranks left in the hand.
    anchor: float  # The chance that only our side can match some card of the table.
    # These three are turned round for the dealer's side.
    unpairs: float  # The growth in the number of unpaired ranks.
    keeps_seven: float  # Whether a seven is kept while another is out.
    rival_unpairs: float  # The next player takes a sum.
    rival_takes: float  # What the next player takes,
    rival_sweeps: float
    partner_takes: float  # and what is then left for the partner,
    partner_sweeps: float
    we_take: float  # or for the player's own next turn.


# In points, fitted to the master's margins by scripts/fit_conventions.py.
WEIGHTS = Terms(
    takes=0.317,
    banks=0.17,
    lays=-0.117,
    sweeps=1.115,
    twins_out=-0.051,
    rank=-0.011,
    ranks_kept=0.111,
    anchor=0.121,
    unpairs=0.033,
    keeps_seven=-0.135,
    rival_unpairs=0.142,
    rival_takes=-0.385,
    rival_sweeps=-0.945,
    partner_takes=0.18,
    partner_sweeps=0.826,
    we_take=0.228,
)

# How the next player is taken to choose a capture, in card worths.
_OWN_CARD, _SWEEP, _OPENS_SWEEP, _RATHER_LAYS = 0.6, 2.5, 2.0, -0.4


class _Prospect(NamedTuple):
    """What a table offers our side, once the next player has played."""

    partner_takes: float
    partner_sweeps: float
    we_take: float


class _Reply(NamedTuple):
    appeal: float
    move: Move
    gain: float
    leaves: _Prospect


class Conventions:
    """Values the moves of one view, under rules of which `is_scopone` holds."""

    def __init__(self, view: View) -> None:
        self._view, unseen, by_seat = view, view.unseen, shares(view)
        out = {rank: unseen.of_rank(rank) for rank in RANKS}
        self._out = {rank: len(cards) for rank, cards in out.items()}
        self._one_of_each = CardSet([min(cards) for cards in out.values() if cards])
        # By rank, the chance that each of the others holds one.
        self._next, self._partner, self._last = (
            {rank: 1 - (1 - by_seat[seat % 4][rank]) ** self._out[rank] for rank in RANKS}
            for seat in range(view.turn + 1, view.turn + 4)
        )
        self._worths = _worths_at_stake(view)
        self._usual = {rank: self._worth(out[rank]) / (self._out[rank] or 1) for rank in RANKS}
        self._captured = union(view.piles)
        self._unpaired = len(odd_ranks(self._captured))
        self._leads = -1 if view.turn % 2 == view.dealer % 2 else 1

    def values(self, moves: Sequence[Move]) -> dict[Move, float]:
        """In points, but only the gaps between them mean anything."""
        return {move: sum(map(mul, WEIGHTS, self.terms(move))) for move in moves}

    def terms(self, move: Move) -> Terms:
        view, card, taken = self._view, move.card, move.captures
        table = view.table - taken if taken else view.table | {card}
        kept = {int(each.rank) for each in view.hand if each != card}
        unpaired = len(odd_ranks(self._captured | taken | {card})) if taken else self._unpaired

        no_capture, takes, sweeps, sums, outcomes = 1.0, 0.0, 0.0, 0.0, []
        for reply in self._replies(table, kept):
            chance = no_capture * self._next[reply.move.card.rank]
            no_capture -= chance
            takes += chance * reply.gain
            sweeps += chance * (reply.move.captures == table)
            sums += chance * (len(reply.move.captures) > 1)
            outcomes.append((chance, reply.leaves))
        # A card that is laid down instead changes the total, so no sweep is counted then.
        outcomes.append((no_capture, self._prospect(table, kept)._replace(partner_sweeps=0)))

        return Terms(
            takes=self._worth(taken),
            banks=self._worths[card.index] if taken else 0,
            lays=0 if taken else self._worths[card.index],
            sweeps=not table and (plays_left(view) > 1 or view.rules.last_play.scopa),
            twins_out=0 if taken else self._out[card.rank],
            rank=card.rank,
            ranks_kept=len(kept),
            anchor=max((self._only_ours(each.rank, kept) for each in table), default=0),
            unpairs=self._leads * (unpaired - self._unpaired),
            keeps_seven=self._leads * (7 in kept and self._out[7] > 0),
            rival_unpairs=self._leads * sums,
            rival_takes=takes,
            rival_sweeps=sweeps,
            partner_takes=sum(chance * left.partner_takes for chance, left in outcomes),
            partner_sweeps=sum(chance * left.partner_sweeps for chance, left in outcomes),
            we_take=sum(chance * left.we_take for chance, left in outcomes),
        )

    def _worth(self, cards: CardSet) -> float:
        return sum([self._worths[card.index] for card in cards])

    def _only_ours(self, rank: int, kept: set[int]) -> float:
        ours = 1 if rank in kept else self._partner[rank]
        return ours * (1 - self._next[rank]) * (1 - self._last[rank])

    def _replies(self, table: CardSet, kept: set[int]) -> list[_Reply]:
        """For each rank that the next player would capture with, that capture, the best first."""
        best: dict[int, _Reply] = {}
        for move in moves_of_hand(evolve(self._view, table=table), self._one_of_each):
            if move.captures:
                rank, left = move.card.rank, table - move.captures
                gain = self._worth(move.captures) + _OWN_CARD * self._usual[rank]
                leaves = self._prospect(left, kept, rank)
                appeal = gain + _SWEEP * (not left) - _OPENS_SWEEP * leaves.partner_sweeps
                if appeal > (best[rank].appeal if rank in best else _RATHER_LAYS):
                    best[rank] = _Reply(appeal, move, gain, leaves)
        return sorted(best.values(), key=lambda reply: -reply.appeal)

    def _prospect(self, table: CardSet, kept: set[int], spent: int = 0) -> _Prospect:
        """`spent` is the rank that the next player has just played."""
        gone = spent if self._out.get(spent) == 1 else 0
        total, partner_takes, we_take = 0, 0.0, 0.0
        for card in table:
            rank, worth = card.rank, self._worths[card.index] + self._usual[card.rank]
            partner, last = (0, 0) if rank == gone else (self._partner[rank], self._last[rank])
            total += rank
            partner_takes += partner * worth
            if rank in kept:
                we_take += (1 - partner) * (1 - last) * worth
        sweeps = 0 if total == gone else self._partner.get(total, 0)
        return _Prospect(partner_takes, sweeps, we_take)


def _worths_at_stake(view: View) -> list[float]:
    """By index, each card's worth in the categories that are not yet decided."""
    worths = worth_under(view.rules).by_category
    one_way, other_way = (count_with_the_rest(view, side).categories for side in (0, 1))
    rows = [worths[a.name] for a, b in zip(one_way, other_way, strict=True) if a.points != b.points]
    return list(map(sum, zip([0.0] * len(DECK), *rows, strict=True)))
