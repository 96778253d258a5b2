"""A match that the opening table wins has no turn, which everything that plays must allow for."""

import pytest

import scopa
from scopa import arena, bots, parts, rl, testing, variants


class PairWins(parts.Deal):
    """A pair on the opening table wins the dealer the match."""

    def awards(self, table, dealer, rules):
        has_a_pair = len({card.rank for card in table}) < len(table)
        return [parts.Award(dealer, wins_match=True)] * has_a_pair


RULES = variants.SCOPA.replace(deal=PairWins())


def test_the_rules_pass_their_check():
    testing.check_rules(RULES, rounds=2)


def test_the_arena_counts_such_a_match():
    games = []
    result = arena.compare(
        "easy", "random", rules=RULES, deals=10, seed=1, matches=True, on_game=games.append
    )
    assert any(not game.state.scores for game in games)
    assert result.win_rate.mean == sum(g.names[g.winners[0]] == "easy" for g in games) / 20


def test_hints_give_a_chance_of_the_match():
    match = next(m for s in range(9) if not (m := scopa.new_match(RULES, seed=s)).is_over)
    assert 0 < bots.hints(scopa.observe(match, 0), effort=0.05)[0].win_chance < 1


@pytest.mark.parametrize("seed", range(6))
def test_a_learner_is_paid_for_it(seed):
    env = rl.gym_env(RULES, episode="match", reward="win")
    (observation, _), is_over = env.reset(seed=seed), False
    while not is_over:
        observation, reward, is_over, _, _ = env.step(observation["action_mask"].argmax())
    assert reward == (1 if env.unwrapped.game.winner == env.unwrapped.seat else -1)
