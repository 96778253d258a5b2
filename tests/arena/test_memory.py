"""A bot that could remember a deck never meets one twice."""

import sys
from functools import cache, partial

import pytest

import scopa
from scopa import arena, bots, rl, variants
from scopa.arena._memory import may_remember
from tests.arena.players import first, games_of, last

SEEN = []
PLACE = -1


class Learner:
    def __init__(self):
        self.seen = []

    def __call__(self, view, rng):
        return first(view, rng)

    def on_round_end(self, view):
        self.seen.append(view)


def in_a_global(view, rng):
    SEEN.append(view.hand)
    return first(view, rng)


def through_a_helper(view, rng):
    return in_a_global(view, rng)


def in_a_default(view, rng, seen=[]):  # noqa: B006
    seen.append(view.hand)
    return first(view, rng)


def in_an_attribute(view, rng):
    in_an_attribute.hand = view.hand
    return first(view, rng)


def in_a_closure():
    hand = None

    def bot(view, rng):
        nonlocal hand
        hand = view.hand
        return first(view, rng)

    return bot


def in_an_argument(seen, view, rng):
    seen.append(view.hand)
    return first(view, rng)


def by_a_constant(view, rng):
    return scopa.legal_moves(view)[PLACE]


def saying(bot, *, remembers):
    bot.remembers = remembers
    return bot


def first_action(observation, rng):
    return observation["action_mask"].argmax()


def decks(games):
    return {next(scopa.replay(game.state)).stock for game in games}


@pytest.mark.parametrize(
    "bot",
    [
        Learner(),
        Learner().__call__,
        in_a_global,
        through_a_helper,
        in_a_default,
        in_an_attribute,
        in_a_closure(),
        partial(in_an_argument, []),
        cache(first),
        saying(partial(first), remembers=True),
        rl.as_bot(lambda observation, rng: SEEN.append(0) or first_action(observation, rng)),
    ],
)
def test_a_bot_with_anywhere_to_keep_a_deck_gets_a_new_one_for_each_game(bot):
    result, games = games_of("easy", bot, deals=2)
    assert (len(decks(games)), result.same_decks) == (4, False)
    assert "a new one for each game" in str(result)


@pytest.mark.parametrize(
    "bot",
    [
        *(name for name in bots.names() if name not in ("expert", "master")),
        first,
        by_a_constant,
        partial(last),
        lambda view, rng: bots.get("medium")(view, rng),
        saying(Learner(), remembers=False),
        rl.as_bot(first_action),
    ],
)
def test_other_bots_play_each_deck_from_every_side(bot):
    result, games = games_of("easy", bot, deals=2)
    assert (len(decks(games)), result.same_decks) == (2, True)
    assert "decks" not in str(result)


@pytest.mark.parametrize("name", ["expert", "master"])
def test_the_searching_bots_remember_nothing(name):
    assert not may_remember(bots.get(name))


@pytest.mark.parametrize("remembers", [True, False])
def test_a_program_remembers_unless_it_is_said_not_to(remembers):
    options = {} if remembers else {"remembers": False}
    with bots.external([sys.executable, "-m", "scopa", "engine", "easy"], **options) as program:
        assert len(decks(games_of(program, "easy", deals=1)[1])) == 1 + remembers


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("as_the_third", [False, True])
def test_a_learner_meets_no_deck_twice_in_a_whole_tournament(players, as_the_third):
    learner, games = Learner(), []
    field, against = ([last, "easy"], learner) if as_the_third else ([learner, last], None)
    rules = variants.SCOPA.replace(players=players)
    table = arena.round_robin(
        [*field, "random"], against=against, rules=rules, deals=2, seed=1, on_game=games.append
    )
    assert len(decks(games)) == len(games)
    assert "Decks: a new one for each game" in str(table)


def test_a_learner_in_a_team_counts_too():
    assert not games_of([Learner(), "easy"], "easy", rules=variants.SCOPONE, deals=1)[0].same_decks


def test_new_decks_are_the_same_for_any_jobs():
    one, two = (arena.compare(Learner(), "easy", deals=6, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one == two
