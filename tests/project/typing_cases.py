"""What a user's type checker should infer. test_typing.py runs mypy and pyright on this file."""

from collections.abc import Iterator
from typing import assert_type

import scopa
from scopa import bots, parts


def cases(state: scopa.RoundState, match: scopa.MatchState, move: scopa.Move) -> None:
    assert_type(scopa.apply(state, move), scopa.RoundState)
    assert_type(scopa.apply(match, move, seat=None, move_count=3), scopa.MatchState)
    assert_type(scopa.replay(state), Iterator[scopa.RoundState])
    assert_type(scopa.replay(match), Iterator[scopa.MatchState])
    assert_type(scopa.from_json("", expect=scopa.View), scopa.View)
    assert_type(scopa.from_dict({}, expect=scopa.Rules), scopa.Rules)
    assert_type(state.table | state.hands[0], scopa.CardSet)
    assert_type(parts.Capture().replace(fewest=True), parts.Capture)
    assert_type(state.rules.with_scoring(parts.Bonus("king", "KD"), parts.Scopas()), scopa.Rules)
    assert_type(bots.play_match([bots.Expert(), bots.get("hard")], match), scopa.MatchState)
    scopa.apply(state, "7D")  # type: ignore[call-overload]
    scopa.score_round(match)  # type: ignore[arg-type]
    parts.Deal(redeal="queens")  # type: ignore[arg-type]
    assert_type(state.rules.with_capture(max_cards=2), scopa.Rules)
    state.rules.with_capture(max_card=2)  # type: ignore[call-arg]
    state.rules.with_deal(redeal="queens")  # type: ignore[arg-type]


def either(game: scopa.RoundState | scopa.MatchState, move: scopa.Move) -> None:
    assert_type(scopa.apply(game, move), scopa.RoundState | scopa.MatchState)
