import pytest

import scopa

OURS = "7D 7H 6S AC"


@pytest.mark.parametrize(
    "text",
    [
        f"Us: {OURS}\nThem: rest",
        "# tonight\r\nUs: 7♦, 7h; 6s AC\r\n\r\nThem: REST\r\n",
        f"Us: {OURS} # note: 2D\nThem: rest # all of it",
        f"Friday at the club\nRound: the first\n\nUs: {OURS}\nThem: rest",
        f"Us: {OURS},,\n,,,\nThem: rest,,\n;;;",
        "Us,7D,7H,6S,AC\nThem,rest,,,",
        "```\n,Us,7D,7H,6S,AC\n,Them,rest\n```",
        "Side;Cards\nUs;7D;7H;6S;AC\nThem;rest",
        f"Us\t{OURS}\nThem\trest",
        '"Us","7D, 7H","6S AC"\n"Them","rest",""',
        '"Us: 7D, 7H, 6S, AC",\n"Them: rest",',
        f'"Us": {OURS}\nThem : rest',
    ],
)
def test_piles_are_read_as_people_save_them(run, text):
    assert "Total: Us 1, Them 3" in run("score", typed=text).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_piles_are_scored_from_a_file(run, tmp_path, encoding):
    (tmp_path / "piles.txt").write_text("[red]Nicolò: 7♦, 7h; 6s\nThem: rest", encoding=encoding)
    assert "Total: [red]Nicolò 2, Them 3" in run("score", "-f", "piles.txt", "--scopas", "1,0").out


def test_another_encoding_is_refused_by_its_line(run, tmp_path):
    (tmp_path / "piles.txt").write_text("Them: rest\nNicolò: 7D", encoding="cp1252")
    assert "not UTF-8 text (at line 2)" in run("score", "-f", "piles.txt").err


@pytest.mark.parametrize("name", ["Team #1", "Round 1: Us", "Anna, Bo", "AC Milan", "JD"])
def test_names_stay_names(run, name):
    sheet = run("score", f"{name}: {OURS} # a: 2D", "rest").out
    assert f"Total: 1 for {name}, 3 for Side 1" in sheet


def test_what_was_not_counted_is_pointed_out(run):
    shown = run("score", typed=f"Tonight\nAC Milan: {OURS}\nrest").out
    assert shown.splitlines()[-2:] == [
        "Skipped as a title: line 1.",
        "'AC Milan' was read as a name.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Us: 7D 7H, also: 6S AC\nThem: rest", "line 1: there are cards in 'Us: 7D 7H, also'"),
        ("7D also: 6S AC\nrest", "there are cards in"),
        ("re di coppe and: 6S\nrest", "there are cards in"),
        ("Us: AC, also: 6S\nrest", "there are cards in"),
        ("Us: rest, and: 6S\n7D", "there are cards in"),
        ("Us: 7D Them: rest", "there are cards in"),
        ("8D 7H # note: 2D\nrest", "has no '8'"),
        ("settebelo,7H\nrest", "'settebelo' is not a card"),
        ("Us,7H\nrest", "a name needs a colon"),
        ("8D,7H\nThem,rest", "line 1"),
        ("Anna: 7D\nBo: 7H\nCy: rest", "found 3 piles for 2 sides"),
        ("Anna:\nBo: 7H\nCy: rest", "found 3 piles for 2 sides"),
        ("Anna: 7D oops\nBo: 7H\nCy: rest", "line 1: 'oops' is not a card"),
        ("7D\nrest\nThe end", "line 3: 'end' is not a card"),
        ("", "found 0 piles"),
        ("title\n" * 2000, "at most 1000 lines"),
        ("x " * 9000 + ": 7D\nrest", "longer than"),
    ],
    ids=lambda text: text[:30],
)
def test_no_card_is_lost_in_silence(run, text, cause):
    refused = run("score", typed=text)
    assert (refused.status, refused.out) == (1, "")
    assert cause in refused.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["7D 7H", "7H"], "the seven of cups is in the piles of Side 0 and Side 1"),
        (["--players", "3", "A: 7H", "B: rest", "C: 7H"], "in the piles of A and C"),
        (["--deck", "italian", "Us: 7b", "Them: 7b"], "seven of batons is in the piles of Us"),
        (["--deck", "italian", "7c 7c", "rest"], "7co is named twice"),
        (
            ["--deck", "italian", "1d 3d 4d 5d 6d", "1c"],
            "the ace of swords, the ace of batons, the two",
        ),
        (["8H", "rest"], "pile 1"),
        (["Us: 7D", "rest", "--scopas", "5,0"], "the pile of Us is too small"),
        (["7D", "rest", "--scopas", "1"], "--scopas: give a whole number for each side"),
        (["7D", "rest", "--scopas", "1.0"], "--scopas: give a whole number for each side"),
        (["rest", "rest"], "only one pile"),
        (["--language", "it", "7D", "7D"], "il sette di denari compare tra le prese di Squadra 0"),
        (["--language", "es", "7x", "resto"], "montón 1: 'x' tras '7' no es un palo"),
    ],
)
def test_impossible_piles_are_refused_in_the_players_words(run, arguments, cause):
    assert cause in run("score", *arguments).err


def test_a_decks_own_words_need_no_deck_option(run):
    assert "Side 0: king of coins" in run("score", "--rules", "escoba", "12 de oros", "rest").out
    # In Chkobba the queen is the 8, whose canonical letter is J.
    assert "is named twice" in run("score", "--rules", "chkobba", "Q♦ dama de ouros", "rest").err


@pytest.mark.parametrize(("rules", "pile"), [("scopa", "7d 7c"), ("escoba", "7c 3C.")])
def test_a_pile_that_reads_both_ways_is_refused(run, rules, pile):
    refused = run("score", "--rules", rules, pile, "rest")
    assert (refused.status, refused.out) == (1, "")
    assert "of batons or the " in refused.err


@pytest.mark.parametrize(
    ("arguments", "suit"),
    [
        (["7d 7c", "rest", "--deck", "italian"], "cups"),
        (["7d 7c 3b", "rest"], "cups"),
        (["7d 7c 3ba", "rest"], "cups"),
        (["7d 7c 3h", "rest"], "batons"),
        (["7d 7c", "rest", "3b", "--players", "3"], "cups"),
        (["7d 7c", "rest", "3h", "--players", "3"], "batons"),
    ],
)
def test_the_other_cards_say_what_c_means(run, arguments, suit):
    assert f"Side 0: seven of coins 21 + seven of {suit} 21" in run("score", *arguments).out


def test_letters_that_give_one_sheet_either_way_are_scored(run):
    assert "Side 0: 2 cards" in run("score", "--rules", "chkobba", "7D QD", "rest").out


def test_a_pile_in_the_decks_letters_is_no_title(run):
    assert "found 3 piles" in run("score", typed="7b 3b\n7D\nrest").err


def test_a_pile_that_reads_both_ways_is_asked_for_again(run):
    shown = run("score", typed="7c\n7co\nrest\n\n", keyboard=True).out
    assert "write 7ba or 7co" in shown
    assert "Side 0: seven of cups" in shown


def test_scoring_at_a_terminal_asks_until_it_can_read(run):
    typed = "7X\n\n7D 7H\nrest\n1\n1,0\n13,0\n"
    shown = run("score", "--rules", "cirulla", typed=typed, keyboard=True).out
    assert "is not a suit" in shown
    assert "give a whole number for each side" in shown
    assert "Total: 15 for Side 0," in shown


def test_the_best_cards_settle_the_primiera_alone(run):
    status, out, _ = run("score", "7de 7co 6sp Aba", "6de 6co 7sp 7ba", "--totals", "10,10")
    assert (status, out.splitlines()[0]) == (0, "Primiera: 1 point to Side 1")
    assert out.endswith("= 78\nThe rest of the score needs the whole piles.\n")
    assert "is in the piles of" in run("score", "7de 7co", "7de").err


@pytest.mark.parametrize(
    ("totals", "ending"),
    [("9,9", "Match: Us 10, Them 12\nWinner: Them\n"), ("10,8", "--totals 11,11\n")],
)
def test_totals_are_carried_until_a_side_has_won(run, totals, ending):
    assert run("score", "Us: 7D 7H", "Them: rest", "--totals", totals).out.endswith(ending)


def test_at_a_keyboard_it_goes_on_to_the_end_of_the_match(run):
    out = run("score", typed="Us: 7D\nThem: rest\n0,3\n" * 3, keyboard=True).out
    assert out.count("Match:") == 2
    assert out.endswith("Match: Us 2, Them 12\nWinner: Them\n")


@pytest.mark.parametrize(("scopas", "status"), [("10,8", 0), ("10,9", 1)])
def test_a_round_holds_at_most_18_scopas(run, scopas, status):
    half = " ".join(map(str, scopa.DECK[:20]))
    result = run("score", half, "rest", "--scopas", scopas)
    assert (result.status, "room for 18 sweeps, not 19" in result.err) == (status, bool(status))
