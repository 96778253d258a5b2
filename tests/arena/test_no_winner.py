"""A match that is over, and that nobody won."""

from dataclasses import replace
from fractions import Fraction

import pytest

import scopa
from scopa import variants
from scopa._core.game.frozen import evolve
from scopa.arena._outcome import Timing, judge, scores_of, winners_of
from tests.arena.players import games_of


@pytest.mark.parametrize(("side", "wins"), [(0, 0), (1, Fraction(1, 2)), (3, 0)])
def test_the_level_rivals_of_a_side_that_gave_up_share_the_win(side, wins):
    rules = variants.SCOPA.replace(players=4, sides=4)
    match = evolve(scopa.new_match(rules, seed=1, totals=(9, 5, 5, 2)), conceded=0)
    game = replace(games_of("easy", "easy", deals=1)[1][0], state=match, winners=winners_of(match))
    scores = [*scores_of(match), scopa.tally(match)]
    assert game.winners == ()
    assert judge(game, scores, side, is_first=True, timings=(Timing(), Timing())).wins == wins
