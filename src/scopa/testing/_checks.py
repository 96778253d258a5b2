"""Conformance checks. They raise `AssertionError` themselves, so `python -O` leaves them on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

import scopa
from scopa._core.cards import BUILT_IN_CHOICES, CLAIM
from scopa._core.checks import require_int
from scopa._core.game import State, claim_is_true, round_of
from scopa._core.rules import CLASSIC, needs_facts, offers_of, require_rules
from scopa._hosting import Bot, name_of, require_bot, take_turn

_MAX_ROUNDS = 2000
_ROUNDS_CHECKED = 3


def check_rules(rules: scopa.Rules, *, rounds: int = 10, seed: int = 0) -> None:
    """Play a variant at random, and check all that the library promises of it.

    Cards are conserved; only legal moves and open choices are accepted; parts give the same answer
    when asked again; views, samples, events, replays and descriptions work; and a match comes to
    an end.

    Args:
        rules: The variant.
        rounds: How many rounds to check move by move.
        seed: Fixes the deals and the moves.

    Raises:
        AssertionError: A promise is broken. The message says which, and where.
        PluginError: One of your parts misbehaves.

    Examples:
        >>> from scopa import testing
        >>> testing.check_rules(variants.SCOPA.with_scoring(parts.Napola()), rounds=1)
    """
    rng = Random(require_int(seed, "seed"))
    require_rules(rules).describe()
    for number in range(require_int(rounds, "rounds", 1)):
        start = scopa.new_round(rules, seed=rng.getrandbits(32), dealer=number % rules.players)
        steps = list(_random_play(start, rng))
        for before, after in pairwise(steps):
            _check_state(before, rng)
            scopa.events(before, after, seat=before.turn)
        end, score = steps[-1], scopa.score_round(steps[-1])
        score.explain()
        _check_state(end, rng)
        _require(score == scopa.score_round(end), "the same piles scored differently", end)
        _require(list(scopa.replay(end)) == steps, "the replay went another way", end)
    _check_match(rules, rng)


def check_bot(bot: Bot, *, rules: scopa.Rules = CLASSIC, rounds: int = 2, seed: int = 0) -> None:
    """Check that a bot plays legally at every seat, and repeats itself given the same `rng`.

    Args:
        bot: The bot.
        rules: The variant.
        rounds: How many rounds it plays. Every other one is part of a match.
        seed: Fixes the deals and the bot's `rng`.

    Raises:
        BotError: It raised an exception or gave an illegal move.
        AssertionError: It gave two different moves for one view and one seed.

    Examples:
        >>> from scopa import testing
        >>> testing.check_bot(lambda view, rng: rng.choice(scopa.legal_moves(view)))
    """
    rng, name = Random(require_int(seed, "seed")), name_of(require_bot(bot, "bot"))

    def check(state: State) -> None:
        problem = f"{name} is not repeatable: take all randomness from its rng argument"
        while not round_of(state).is_over and not state.is_over:
            seed = rng.getrandbits(32)
            first, again = (take_turn(bot, name, state, seed) for _ in range(2))
            _require(first == again, problem, round_of(state))
            state = first

    for number in range(require_int(rounds, "rounds", 1)):
        match = scopa.new_match(rules, seed=rng.getrandbits(32))
        if number % 2:
            check(match)
        else:
            check(match.round)


def _require(holds: bool, problem: str, state: scopa.RoundState) -> None:
    if not holds:
        hands = " | ".join(map(str, state.hands))
        raise AssertionError(f"{problem} (seat {state.turn}, hands {hands}, table {state.table})")


def random_action(game: State, rng: Random) -> scopa.Move | scopa.Choice:
    """A choice half of the times that one is open, and otherwise a move. A claim is never false."""
    moves, choices = scopa.legal_moves(game), list(scopa.choices(game))
    if CLAIM in choices and isinstance(game, scopa.MatchState) and not claim_is_true(game):
        choices.remove(CLAIM)
    if choices and (not moves or rng.random() < 0.5):
        return rng.choice(choices)
    return rng.choice(moves)


def _random_play(state: scopa.RoundState, rng: Random) -> Iterator[scopa.RoundState]:
    yield state
    while not state.is_over:
        state = scopa.apply(state, random_action(state, rng))
        yield state


def _accepts(state: scopa.RoundState, move: scopa.Move | scopa.Choice) -> bool:
    try:
        scopa.apply(state, move)
    except scopa.IllegalMoveError:
        return False
    return True


def _check_state(state: scopa.RoundState, rng: Random) -> None:
    places = (*state.hands, *state.piles, state.table, state.stock)
    cards = sorted(card for place in places for card in place)
    _require(cards == list(scopa.DECK), "the 40 cards are not all there once", state)

    moves = scopa.legal_moves(state)
    uncached = replace(state, rules=state.rules.replace())
    _require(moves == scopa.legal_moves(uncached), "the same position gave other moves", state)
    guesses = [
        scopa.Move(card, [other for other in state.table if rng.random() < 0.4])
        for hand in state.hands
        for card in hand
    ]
    for move in (*moves, *guesses):
        _require(_accepts(state, move) == (move in moves), f"apply misjudges {move}", state)

    choices = scopa.choices(state)
    _require(choices == scopa.choices(uncached), "the same position gave other choices", state)
    for choice in (*BUILT_IN_CHOICES, *offers_of(state.rules).own):
        _require(_accepts(state, choice) == (choice in choices), f"apply misjudges {choice}", state)

    for seat in (state.turn, None):
        view = scopa.observe(state, seat)
        again = scopa.observe(scopa.sample_state(view, rng), seat)
        _require(again == view, "a sampled state gives another view", state)
        _require(
            scopa.tally(view) == scopa.tally(state), "the same piles scored differently", state
        )


def _check_match(rules: scopa.Rules, rng: Random) -> None:
    match = scopa.new_match(rules, seed=rng.getrandbits(32))
    while not match.is_over:
        if match.round.is_over:
            problem = f"no side had won after {_MAX_ROUNDS} rounds"
            _require(len(match.rounds) < _MAX_ROUNDS, problem, match.round)
            match = scopa.next_round(match)
            continue  # The deal may have won it.
        if needs_facts(rules) and 0 < len(match.rounds) <= _ROUNDS_CHECKED:
            _check_state(match.round, rng)  # A part may act otherwise once there are scores.
        match = scopa.apply(match, random_action(match, rng))
    _require(list(scopa.replay(match))[-1] == match, "the replay went another way", match.round)
