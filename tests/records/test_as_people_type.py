"""The reader never drops or changes a meaning without saying so."""

import pytest

import scopa
from scopa import records, render, variants
from tests.records.samples import EXAMPLE, OPENING, ROUND, TAGS, one
from tests.support import finished

CHKOBBA = '[Rules "chkobba"]\n'


@pytest.mark.parametrize(
    ("tags", "play", "move"),
    [
        (CHKOBBA, "Q♦", "JDx3H+5S"),
        (CHKOBBA, "J♦", "QDxAD+3H+5S"),
        (CHKOBBA, "q♢", "JDx3H+5S"),
        (CHKOBBA, "QD", "QDxAD+3H+5S"),
        (TAGS, "Q♦", "QDxAD+3H+5S"),
        (TAGS + '[Rules.style "tunisian"]\n', "Q♦", "JDx3H+5S"),
        (CHKOBBA + '[Deck "french"]\n', "Q♦", "QDxAD+3H+5S"),
    ],
)
def test_a_suit_sign_means_the_card_that_the_deck_prints_so(tags, play, move):
    assert str(one(f"{tags}Table: A♦ 5♠ 3♥ K♠\n{play}").game.history[0].move) == move


def test_a_name_means_the_card_that_the_deck_calls_so():
    view = one(f"{CHKOBBA}Table: queen of hearts, J♠, 2D, 3D\nHand: jack of clubs, Q♣, QD").view
    assert (str(view.table), str(view.hand)) == ("2D 3D JH QS", "JC QD QC")
    with scopa.language("fr"):
        record = one(f"{CHKOBBA}Table: AD 5S 3H KS\nla dame de carreau")
    assert str(record.game.history[0].move) == "JDx3H+5S"


@pytest.mark.parametrize("name", variants.names())
def test_a_round_copied_from_the_display_is_that_round(name):
    rules = variants.get(name)
    for seed in range(4):
        state = finished(scopa.new_round(rules, seed=seed), seed)
        (dealt, *_) = scopa.events(None, next(scopa.replay(state)), seat=None)
        table = render.text(dealt.table, rules=rules) if dealt.table else ""
        plays = [render.text(play.move, rules=rules) for play in state.history]
        assert one("\n".join([f'[Rules "{name}"]', f"Table: {table}", *plays])).game == state


@pytest.mark.parametrize(
    "plays",
    [
        "4D?! 6HxAD+5S!?",
        "4D?? 6HxAD+5S!!",
        "4D⁈ 6HxAD+5S#?",
        "4D ?! 6HxAD+5S !!",
        "4 ♦ 6 ♥ × A ♦ + 5 ♠",
        "♦4 ♥6",
        "1.4D 6HxAD+5S",
        "1. 4D 1... 6HxAD+5S",
        "1.4D\n1...6HxAD+5S",
        "1)4D, 1…6H",
        "1. 4D\n1. ... 6H",
        "1.\n4D\n2.\n6H",
    ],
)
def test_marks_and_move_numbers_are_read_as_chess_players_write_them(plays):
    assert one(f"{OPENING}{plays}\nHand: 4C KD").view == one(EXAMPLE).view


@pytest.mark.parametrize("plays", ["4D ? 6H", "4D ?? 6H", "4D ... 6H", "4D 6Hx?", "4D 1.5"])
def test_a_gap_in_the_plays_is_no_mark(plays):
    with pytest.raises(records.RecordError, match="is not a play"):
        one(OPENING + plays)


SETTINGS = [
    "Target: 21",
    "target=21",
    "Target 21",
    "Target - 21",
    "**Target:** 21",
    "# Target: 21",
    "Taget: 21",
    "Taget 21",
    "target is 21",
    "Dealer seat 0",
    "4 players",
    "capture.optional: true",
    "Sunday, target: 21",
    'Players "4"',
    "Players '4'",
    "Players “4”]",
    "(Players 4)",
    "Dealer: Anna",
    "Totals 9 10",
    "Deck italian",
    "Rules: scopone",
    "Rules scopone",
    "Rules.capture.optional true",
]


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("earlier", [0, 1])
def test_a_setting_without_its_brackets_spoils_the_game_below_it(setting, earlier):
    errors = []
    text = f"{ROUND * earlier}{setting}\n{EXAMPLE}{ROUND}"
    assert list(records.read(text, on_error=errors.append)) == [one(ROUND)] * (earlier + 1)
    (error,) = errors
    assert (error.line, error.round) == (1 + 10 * earlier, None)
    assert "looks like a setting" in str(error)


@pytest.mark.parametrize(
    "line",
    [
        "Tabel: A♦ 5♠ Q♥ K♠",
        "Tabel: Ade 5sp Cco Rsp",
        "tabel: ad as qh ks",
        "Table ad as qh ks",
        "Tavolo: asso di denari, re di spade",
        "Round 2: the ace of coins, the king of cups",
        "Anna plays 6♥ × A♦+5♠",
        "Anna: 6HxAD",
        "🃁 🂥",
        "1.4D?!",
    ],
)
@pytest.mark.parametrize("earlier", [0, 1])
def test_cards_and_plays_are_never_a_title(line, earlier):
    with pytest.raises(records.RecordError) as caught:
        list(records.read(f"{ROUND * earlier}{line}\n{EXAMPLE}"))
    assert caught.value.line == 1 + 10 * earlier


@pytest.mark.parametrize("line", ["Tabel:", "Concded: side 1", "conceded", "Side 1 gave up"])
def test_less_is_needed_to_doubt_a_line_after_a_round(line):
    with pytest.raises(records.RecordError, match="line 11, round 1"):
        list(records.read(f"{ROUND}{line}\n{EXAMPLE}"))


@pytest.mark.parametrize(
    "title",
    [
        "Game 2",
        "2.",
        "Game: 2",
        "Deal: 2",
        "Date: 2026-05-03",
        "Table 3",
        "Rules of the club",
        "Players of the year",
        "Target practice",
        "Dealer's choice",
        "Player 1: Anna",
        'Torneo "Primavera"',
        "Coppa Settebello",
        "Re di Denari Cup",
        "♦ Sunday ♥",
        "Same as for last week",
        "For Anna",
        "[Club night] 2026",
        "Players Cup 2026",
        "Round 2",
    ],
)
def test_a_real_title_is_dropped(title):
    text = f"{title}\n{ROUND}\n{title}\n{EXAMPLE}"
    assert list(records.read(text)) == [one(ROUND), one(EXAMPLE)]


def test_a_name_that_is_also_a_card_may_head_a_file():
    assert one(f"AC Milan v AS Roma, class 2C\n{ROUND}") == one(ROUND)


@pytest.mark.parametrize(
    ("between", "on_first", "on_second"),
    [
        ("\n{a}\n", None, "a"),
        ("\n\n{a}\n", None, "a"),
        ("\n\n{a}\n\n", None, "a"),
        ("\n{a} ", None, "a"),
        ("\nGame 2 {a}\n\n", None, "a"),
        ("\n{a}\n\n", None, "a"),
        ("\n{a}\nGame 2\n", None, "a"),
        (" {a}\n", "a", None),
        (" {a} {b}\n{c}\n", "a\nb", "c"),
        (" {a\nb} {c}\n{d\ne}\n", "a\nb\nc", "d\ne"),
        ("\n{a\nb}\n{c}\n\n{d}\n", None, "a\nb\nc\nd"),
    ],
)
def test_a_comment_between_games_goes_with_the_next_unless_it_shares_a_line(
    between, on_first, on_second
):
    first, second = records.read(ROUND.rstrip() + between + ROUND)
    assert (first.comments.get(36), second.comments.get(0)) == (on_first, on_second)


def test_a_comment_at_the_end_goes_with_the_last_game():
    assert one(f"{ROUND}\n{{the end}}\n").comments == {36: "the end"}
    assert list(records.read("{nothing else}")) == []


@pytest.mark.parametrize("swallowed", [ROUND, "[Event 'x']\n", "Table: AD 5S QH KS\n4D"])
def test_an_unclosed_comment_swallows_no_game_and_no_round(swallowed):
    with pytest.raises(records.RecordError, match=r"line 10, round 1: .* no closing }"):
        list(records.read(f"{ROUND.rstrip()} {{well played\n{swallowed} the end}}"))


@pytest.mark.parametrize(
    "tags",
    [
        '[Target "21"][Rules.end.points "31"]',
        '[Players "4"][Rules.players "2"]',
        '[Players "4"][Sides "4"][Rules.sides "2"]',
    ],
)
def test_two_tags_that_disagree_are_refused(tags):
    with pytest.raises(records.RecordError, match="overrules it"):
        one(tags + OPENING)


@pytest.mark.parametrize("step", ["0", "1", "2", "x"])
def test_a_path_into_nonsense_is_a_fault_of_its_tag(step):
    with pytest.raises(records.RecordError) as caught:
        one(f'[Rules.capture "{{\\"args\\":[1]}}"][Rules.capture.{step} "1"]{OPENING}')
    assert caught.value.reason == "tag"


@pytest.mark.parametrize("ending", ["side 0 {the phone rang} to 1", "side 0\nto side 1"])
def test_the_end_of_a_concession_is_no_title(ending):
    with pytest.raises(records.RecordError, match="nothing can follow"):
        list(records.read(f'[Players "3"]{OPENING}Conceded: {ending}\n{ROUND}'))


def test_a_hand_can_name_its_seat_and_stand_in_a_rivals_turn():
    record = one(f"{OPENING}Hand 0: 4D 4C KD\n4D")
    assert (record.view.seat, record.view.turn, str(record.view.hand)) == (0, 1, "4C KD")
    assert records.write(record.game, hand=True).endswith("4D\nHand 0: 4C KD\n")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("4D 6H\nHand 0: KD", "must have 2 cards, not 1"),  # Seat 0's second play is left out.
        ("Hand 0: 4D 4C KD\n2C", "must include 2C"),
        ("4D\nHand 2: 4C KD", "the seats are 0 to 1"),
    ],
)
def test_a_hand_that_names_its_seat_must_fit_it(lines, cause):
    with pytest.raises(records.RecordError, match=cause):
        one(OPENING + lines)
