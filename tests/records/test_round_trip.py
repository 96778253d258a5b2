import pickle
from random import Random

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import scopa
from scopa import parts, records, variants
from tests.support import SEATINGS, finished, house_rules, random_steps

AWKWARD = [*'[]{}"“”\\nu \r\n\t\0\x1b\x85\u2028\ufeff\U000e0001', "\ud83d", "\ude00", "0041"]
OPTIONAL = parts.Capture(optional=True)


@attrs.frozen
class Knights(parts.ScoringRule):
    name = "knights"
    each: int = 1

    def score(self, piles, scopas):
        return [self.each * len(pile.of_rank(9)) for pile in piles]


@attrs.frozen
class CatchUp(parts.ScoringRule):
    name = "catch up"

    def score(self, piles, scopas, facts):
        totals = facts.totals or [0] * len(piles)
        return [int(total < max(totals)) for total in totals]


def again(game, parts=(), **options):
    (record,) = records.read(records.write(game, **options), parts=parts)
    return record


def assert_same_match(match, record):
    assert (record.rules, record.rounds, record.totals) == (match.rules, match.rounds, match.totals)
    assert scopa.observe(record.game, None) == scopa.observe(match, None)
    assert (record.game.winner, record.game.scores) == (match.winner, match.scores)


def test_the_exact_form():
    match = scopa.new_match(variants.SCOPA.replace(target=21), deck=scopa.DECK, totals=[9, 10])
    for text in ("2Dx2S", "AH", "AD", "2H", "AS", "AC", "3Sx3D"):
        match = scopa.apply(match, scopa.resolve_move(match, text))
    text = records.write(scopa.concede(match, 1), tags={"Event": "Sunday"}, comments={2: "hm"})
    assert text == (
        '[Rules "scopa"]\n[Players "2"]\n[Target "21"]\n[Totals "9 10"]\n[Event "Sunday"]\n\n'
        "Table: 2S 2C 3D 3H\n2Dx2S AH {hm} ADxAH 2Hx2C AS ACxAS\n3Sx3D\nConceded: side 1\n"
    )


@pytest.mark.parametrize("name", SEATINGS)
def test_a_round_of_every_preset_and_seating_comes_back_equal(name):
    rules = SEATINGS[name]
    state = finished(scopa.new_round(rules, seed=len(name), dealer=len(name) % rules.players))
    record = again(state)
    assert (record.game, record.rounds, record.view) == (state, (state,), None)
    assert record.totals == scopa.score_round(state).points
    assert not record.unknown
    assert not [tag for tag in record.tags if "." in tag]


@pytest.mark.parametrize("name", variants.names())
def test_a_match_comes_back_with_its_totals_and_dealer(name):
    rules = variants.get(name)
    match = finished(scopa.new_match(rules, seed=5, totals=[3, -2], dealer=0))
    record = again(match)
    assert record.tags["Rules"] == name
    assert_same_match(match, record)
    assert list(scopa.replay(record.game))[-1] == record.game
    assert again(match.rounds[-1]).game == match.rounds[-1]


@given(house_rules(), st.integers(0, 999), st.integers(0, 45))
def test_house_rules_come_back_at_any_point(rules, seed, plays):
    assume(isinstance(rules, scopa.Rules))
    steps = zip(
        range(plays + 1), random_steps(scopa.new_match(rules, seed=seed), seed), strict=False
    )
    *_, (_, match) = steps
    record = again(match, hand=True)
    assert_same_match(match, record)
    assert record.view == (None if match.round.is_over else scopa.observe(match, match.round.turn))
    assert records.write(record.game, tags=record.tags, hand=True) == records.write(
        match, hand=True
    )


@pytest.mark.parametrize(
    "rules",
    [
        variants.CIRULLA,
        variants.CIRULLA.replace(
            players=2, capture=variants.CIRULLA.capture.replace(optional=True)
        ),
        variants.SBARAZZINA,
    ],
)
def test_every_stopping_point_shows_what_is_public_and_no_more(rules):
    def is_eventful(state):
        if rules.declarations.wild_card is None:
            return len(state.declarations) > 1
        return any(play.move.wild for play in state.history)

    ends = (finished(scopa.new_round(rules, seed=seed), seed) for seed in range(1000))
    for end in [next(ends), next(filter(is_eventful, ends)), next(filter(is_eventful, ends))]:
        for state in scopa.replay(end):
            record, spectator = again(state), scopa.observe(state, None)
            assert scopa.observe(record.game, None) == spectator
            assert record.unknown == spectator.unseen
            twin = scopa.sample_state(spectator, Random(1))
            assert records.write(twin) == records.write(state)


def test_a_card_that_could_have_captured_is_laid_in_so_many_words():
    start = scopa.new_round(variants.SCOPA.replace(capture=OPTIONAL), deck=scopa.DECK)
    state = scopa.apply(scopa.apply(start, scopa.Move("AD")), scopa.Move("2H"))
    text = records.write(state)
    assert text.endswith('[Rules.capture.optional "true"]\n\nTable: 2S 2C 3D 3H\nAD lay 2H\n')
    assert again(state).game.history == state.history
    with pytest.raises(records.RecordError) as caught:
        next(records.read(text.replace("lay ", "")))
    assert caught.value.reason == "ambiguous"


@pytest.mark.parametrize(
    "rules",
    [
        variants.SCOPA.replace(style="spanish", direction="clockwise"),
        variants.SCOPA.replace(players=4, sides=4),
        variants.SCOPA.replace(players=5, deal=parts.Deal(hand=7, table=5)),
        variants.SCOPA.without_scoring("cards"),
        variants.SCOPA.with_scoring(*(parts.Bonus(f'"{n}"]\n', "KD") for n in range(8))),
        variants.RE_BELLO.replace(scoring=[*variants.SCOPA.scoring, parts.Bonus("7", "QD")]),
        variants.get("undici").replace(capture=parts.Capture(fifteen=True, total=12)),
        variants.CIRULLA.replace(declarations=None),
        variants.SBARAZZINA.replace(declarations=parts.Declarations(wild_card="7S")),
    ],
)
def test_any_rules_come_back(rules):
    assert again(scopa.new_round(rules, seed=1)).rules == rules


def test_a_users_part_is_built_only_from_the_classes_given():
    match = finished(scopa.new_match(variants.SCOPA.with_scoring(Knights(2), CatchUp()), seed=1))
    assert_same_match(match, again(match, parts=[Knights, CatchUp]))
    with pytest.raises(records.RecordError, match=r"line 3: .*'Knights'.*parts=") as caught:
        again(match)
    assert caught.value.facts == {"part": "Knights"}
    with pytest.raises(scopa.ScopaError, match="write the match"):
        records.write(match.rounds[-1])


@pytest.mark.parametrize("plays", [0, 5, 36, 37, 50])
def test_a_concession_comes_back_wherever_it_was_made(plays):
    start = scopa.new_match(variants.SCOPA.replace(players=3, target=30), seed=1)
    match = scopa.concede(list(random_steps(start))[plays], 2)
    record = again(match)
    assert_same_match(match, record)
    assert record.game.conceded == 2


@given(st.text(), st.lists(st.sampled_from(AWKWARD)).map("".join))
def test_tags_and_comments_stay_text(plain, awkward):
    state = list(random_steps(scopa.new_round(seed=1)))[2]
    tags = {"Event": plain, "Città": awkward, "Trap": '\\"]\n[Rules "escoba"] {\\u0041 \\'}
    comments = {0: awkward, 1: plain, 2: "} 7D {\nTable: \\"}
    text = records.write(state, tags=tags, comments=comments)
    assert text.replace("\n", "").isprintable()
    (record,) = records.read(text.encode())
    assert record.tags == {"Rules": "scopa", "Players": "2", **tags}
    assert (record.comments, record.game.history) == (comments, state.history)


def test_the_language_changes_nothing():
    state = finished(scopa.new_round(variants.ESCOBA.replace(capture=OPTIONAL), seed=2))
    text = records.write(state)
    for language in scopa.languages():
        with scopa.language(language):
            assert records.write(state) == text
            assert next(records.read(text)).game == state


def test_a_record_is_a_value():
    match = finished(scopa.new_match(seed=123456789))
    record = again(match, comments={3: "well"})
    assert "123456789" not in records.write(match)
    assert {record} == {pickle.loads(pickle.dumps(record)), again(match, comments={3: "well"})}


START = scopa.new_round(seed=1)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (scopa.observe(scopa.concede(scopa.new_match(), 0), 0), {}, "during play"),
        (START.table, {}, "a RoundState or a MatchState"),
        (START, {"tags": {"Rules": "escoba"}}, "does not fit this game"),
        (START, {"tags": {"dealer": "Anna"}}, "does not fit this game"),
        (START, {"tags": {"Two words": ""}}, "cannot name a tag"),
        (START, {"tags": {"Event": "", "event": ""}}, "given twice"),
        (START, {"tags": {"Round": 1}}, "must be a str"),
        (START, {"tags": ["Event"]}, "must be a dict"),
        (START, {"tags": {"Event": "x" * 300_000}}, "too long"),
        (START, {"tags": {f"T{n}": "" for n in range(1000)}}, "at most 1000 tags"),
        (START, {"comments": {1: "early"}}, "from 0 to 0"),
        (START, {"hand": "yes"}, "must be a bool"),
    ],
)
def test_what_a_record_cannot_hold_is_refused(game, options, cause):
    with pytest.raises(scopa.ScopaError, match=cause):
        records.write(game, **options)
