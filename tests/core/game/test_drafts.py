"""What the type checker is told about drafts is true of the states."""

from typing import get_type_hints

import pytest

import scopa
from scopa._core.game.drafts import MatchDraft, RoundDraft, ViewDraft


@pytest.mark.parametrize(
    ("draft", "state"),
    [(RoundDraft, scopa.RoundState), (ViewDraft, scopa.View), (MatchDraft, scopa.MatchState)],
)
def test_a_draft_has_the_fields_of_its_state(draft, state):
    assert get_type_hints(draft) == get_type_hints(state)
