"""Mutated good input gives a `ScopaError`, or a value that writes and reads back the same."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

import scopa
from scopa import parts, records, render, variants
from tests.records.samples import EXAMPLE, ROUND, one
from tests.support import random_steps

SCRAPS = [
    *'[]{}"\\\n :x+@.-?!0179ADKQ♦…\x1b\0\ud800²٣',
    *("lay ", "Table:", "Hand:", "\n\n", "1...", " to side 0", "null", "true", "[]", "1e999"),
    *("Declared: 7H 2D 2S\n", "Conceded: 1\n", "Target: 3\n", '[Deck "spanish"]', "9" * 30),
    *('[Totals "9 10"]', '[Leader "1"]', '[Sides "4"]', '[Players "6"]', '[PlaysBefore "36"]'),
    *("donna ", " di ", " de oros", "settebello", "🃇"),
]
PATHS = ["capture", "capture.1", "scoring", "scoring.0", "scoring.5", "scoring.3.scale.0", "end"]
PATHS += ["deal", "deal.hand", "deal.table", "declarations", "players", "style", "end.points", ""]
VALUES = ["1", "0", "-1", "null", "[]", "[1]", "{}", "x", '{\\"args\\":[1]}', '{\\"args\\":1}']
VALUES += ['{\\"part\\":\\"Target\\",\\"args\\":{}}', '{\\"part\\":\\"Scopas\\",\\"args\\":{}}']


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        start = rng.randrange(len(text) + 1)
        before, after = text[:start], text[start + rng.choice([0, 0, 1, 3, 30]) :]
        echo = text[rng.randrange(len(text) + 1) :][: rng.choice([2, 3, 20])]
        text = before + rng.choice([rng.choice(SCRAPS), echo, ""]) + after
    return text


def with_odd_house_rules(text, rng):
    tags = (f'[Rules.{path} "{rng.choice(VALUES)}"]' for path in rng.sample(PATHS, 2))
    return "".join(tags) + text


def sample_records():
    house = variants.CIRULLA.replace(players=2, target=30, deal=parts.Deal(redeal="never"))
    optional = variants.CHKOBBA.replace(players=3, capture=parts.Capture(optional=True))
    napola = variants.SCOPA.with_scoring(parts.Napola(cap=5))
    games = [list(random_steps(scopa.new_match(r, seed=3)))[45] for r in (house, optional, napola)]
    games.append(scopa.concede(games[1], 0, to=1))
    return [EXAMPLE, f"{ROUND}Game 2\n{EXAMPLE}", *(records.write(g, hand=True) for g in games)]


def fuzz_records(trials, seed):
    rng, sources, outcomes = Random(seed), sample_records(), Counter()

    def refused(error):
        assert str(error).isprintable()
        outcomes[error.reason] += 1

    for _ in range(trials):
        text = rng.choice([mutated] * 4 + [with_odd_house_rules])(rng.choice(sources), rng)
        for record in records.read(text, on_error=refused):
            outcomes["read"] += 1
            hand = record.view is not None
            copy = one(
                records.write(record.game, tags=record.tags, comments=record.comments, hand=hand)
            )
            assert scopa.observe(copy.game, None) == scopa.observe(record.game, None), text
            assert (copy.rounds, copy.view) == (record.rounds, record.view), text
            assert copy.comments == record.comments, text
    return outcomes


def fuzz_notation(kind, trials, seed):
    rng, outcomes = Random(seed), Counter()
    for _ in range(trials):
        card, *others = rng.sample(scopa.DECK, rng.randint(1, 4))
        move = scopa.Move(card, others, wild=rng.choice([None, None, 2]))
        value = {scopa.Card: card, scopa.CardSet: move.captures, scopa.Move: move}[kind]
        style = rng.choice(get_args(scopa.Style))
        text = rng.choice([str(value), render.text(value, style=style), card.name(style)])
        try:
            read = kind.parse(mutated(text, rng), style=rng.choice([style, None]))
        except scopa.NotationError:
            outcomes["refused"] += 1
        else:
            outcomes["read"] += 1
            assert kind.parse(str(read)) == read
    return outcomes


def test_records():
    outcomes = fuzz_records(1500, seed=1)
    assert {"read", "syntax", "tag", "not-on-table", "not-in-hand"} <= set(outcomes)


@pytest.mark.parametrize("kind", [scopa.Card, scopa.CardSet, scopa.Move])
def test_cards_and_moves(kind):
    assert min(fuzz_notation(kind, 2000, seed=1)[key] for key in ("read", "refused")) > 100
