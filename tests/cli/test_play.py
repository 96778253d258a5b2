import json
import re
import shutil
import sys

import pytest

import scopa
from scopa import parts, variants
from scopa._cli import main
from scopa._cli.menu import chosen_move, menu
from scopa._cli.sitting import Sitting
from tests.support import at, random_steps


def load(path):
    return scopa.from_json(path.read_bytes(), expect=scopa.MatchState)


def meta_of(path):
    return json.loads(path.read_bytes())["meta"]


@pytest.mark.parametrize(
    "options", [[], ["--rules", "cirulla", "--players", "6", "--seat", "3", "--deck", "spanish"]]
)
def test_a_whole_match_can_be_played_and_replayed(run, tmp_path, options):
    played = run("play", "--seed", "1", "--save", "game.json", *options, typed="1\n" * 999)
    assert (played.status, played.err) == (0, "")
    assert "won the match" in played.out
    assert played.out.count("\nTotal: ") == len(load(tmp_path / "game.json").scores)
    assert "\x1b" not in played.out
    assert load(tmp_path / "game.json").is_over
    assert "won the match" in run("replay", "game.json", "--seat", "0").out
    assert "already over" in run("play", "--resume", "game.json").out
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_typos_ask_again_and_undo_goes_back(run, tmp_path):
    typed = "99\n8h\n²\n7de\nundo\n1\nundo\nsave\nsave no/dir.json\nsave g.json\n"
    played = run("play", "--seed", "1", typed=typed)
    for words in (
        "Choose a number",
        "deck has no '8'",
        "7de is not in your hand",
        "nothing to undo",
        "Name a file",
        "cannot save",
        "--resume g.json",
    ):
        assert words in played.out
    assert (played.status, load(tmp_path / "g.json")) == (0, scopa.new_match(seed=1))


def test_hints_come_with_their_reasons(run):
    view = scopa.observe(scopa.new_match(seed=1), 0)
    shown = run("play", "--seed", "1", typed="hint\n").out
    for hint in scopa.bots.hints(view, level="master"):
        assert f"Margin {hint.margin:+.2f}" in shown
        assert all(reason in " ".join(shown.split()) for reason in hint.reasons)


@pytest.mark.parametrize("preset", variants.names())
def test_master_plays_and_advises_under_every_preset(run, preset):
    options = ("--rules", preset, "--level", "master", "--seat", "1", "--seed", "1")
    played = run("play", *options, typed="hint\n")
    assert (played.status, played.err) == (0, "")
    assert "Rival 0 played" in played.out
    assert "Margin" in played.out


def test_a_player_can_concede(run, tmp_path):
    played = run("play", "--seat", "1", "--save", "g.json", typed="concede\n")
    assert "You conceded.\nRival 0 won the match." in played.out
    assert load(tmp_path / "g.json").conceded == 1


@pytest.mark.parametrize("language", scopa.languages())
def test_each_command_that_the_help_shows_is_obeyed(run, tmp_path, language):
    help_line = run("play", "--language", language).out.splitlines()[0]
    _hint, undo, save, _rules, concede, leave = re.findall(r"[:,،] ([^\s,،.]+)", help_line)[-6:]
    typed = f"1\n{undo}\n{save.upper()} g.json\n{leave}\n1\n"
    played = run("play", "--seed", "1", "--language", language, typed=typed)
    assert load(tmp_path / "g.json") == scopa.new_match(seed=1)
    assert played.out.endswith("g.json\n" if language == "en" else f"--language {language}\n")
    run("play", "--resume", "g.json", "--language", language, typed=f"{concede}\n")
    assert load(tmp_path / "g.json").conceded == 0


def test_commands_need_no_accents_and_english_ones_always_work(run):
    shown = run("play", "--language", "fr", typed="regles\nrules\n").out
    assert shown.count("On joue à 2") == 2


@pytest.mark.parametrize("language", scopa.languages())
@pytest.mark.parametrize("style", ["italian", "french", "spanish", "tunisian"])
def test_each_move_on_the_menu_is_typed_back_as_itself(style, language):
    optional = variants.SCOPA.replace(capture=parts.Capture(optional=True), style=style)
    for state in (
        at(["JD QD 2H", "2C KS KC"], "JH 2S 3H 6C", optional),
        at(
            ["7H 2C AS", "JD KS KC"],
            "JH 2S 3H 6C",
            variants.CIRULLA.replace(style=style, players=2),
        ),
    ):
        view = scopa.observe(state, 0)
        with scopa.language(language):
            for move, line in menu(view).items():
                number, text = line.strip().split(") ")
                assert chosen_move(number, view) == chosen_move(text, view) == move


@pytest.mark.parametrize(
    ("style", "typed", "card"),
    [
        ("italian", "2h", "2H"),
        ("italian", "2b", "2C"),
        ("spanish", "so", "JD"),
        ("french", "2c", "2C"),
        ("tunisian", "qd", "JD"),
        ("italian", "fd", "JD"),
    ],
)
def test_the_librarys_letters_and_the_decks_are_both_read(style, typed, card):
    state = at(["2H 2C JD", "3C KS KC"], "", variants.SCOPA.replace(style=style))
    assert chosen_move(typed, scopa.observe(state, 0)) == scopa.Move(card)


def test_a_resumed_match_keeps_its_level_and_seat(run, tmp_path):
    start = ("play", "--seed", "1", "--level", "random", "--seat", "1", "--save")
    run(*start, "whole.json", typed="1\n" * 6)
    run(*start, "split.json", typed="1\n" * 3)
    run("play", "--seed", "1", "--resume", "split.json", typed="1\n" * 3)
    assert load(tmp_path / "split.json") == load(tmp_path / "whole.json")
    assert load(tmp_path / "split.json").move_count == 13
    run("play", "--resume", "split.json", "--seat", "0", "--level", "easy")
    assert meta_of(tmp_path / "split.json") == {"level": "easy", "seat": 0}


@pytest.mark.parametrize(
    ("meta", "flag"),
    [({"level": bad}, ["--level", "easy"]) for bad in ("os:getcwd", ["hard"], None)]
    + [({"seat": bad}, ["--seat", "0"]) for bad in (2, -1, True, 1.0, "0")],
)
def test_a_strangers_meta_is_checked(run, tmp_path, meta, flag):
    (tmp_path / "g.json").write_text(scopa.to_json(scopa.new_match(), meta=meta))
    refused = run("play", "--resume", "g.json")
    assert (refused.status, meta_of(tmp_path / "g.json")) == (1, meta)
    assert f"pass {flag[0]}" in refused.err
    assert run("play", "--resume", "g.json", *flag).status == 0


@pytest.mark.parametrize(
    ("meta", "kept"),
    [({"clock": 9}, {"clock": 9, "level": "medium", "seat": 0}), (["Anna"], ["Anna"])],
)
def test_another_programs_meta_is_kept(run, tmp_path, meta, kept):
    (tmp_path / "g.json").write_text(scopa.to_json(scopa.new_match(), meta=meta))
    run("play", "--resume", "g.json", typed="1\n")
    assert (meta_of(tmp_path / "g.json"), load(tmp_path / "g.json").move_count) == (kept, 2)


def test_the_level_does_not_apply_to_the_partner():
    match = scopa.new_match(variants.SCOPONE)
    easy, expert = (Sitting(match, seat=0, level=level).bots for level in ("easy", "expert"))
    assert [a is b for a, b in zip(easy[1:], expert[1:], strict=True)] == [False, True, False]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX modes")
def test_a_save_keeps_its_mode_and_a_read_only_one_is_left_alone(run, tmp_path):
    path = tmp_path / "g.json"
    run("play", "--save", "g.json")
    path.chmod(0o600)
    run("play", "--resume", "g.json", typed="1\n")
    assert (path.stat().st_mode & 0o777, load(path).move_count) == (0o600, 2)
    path.chmod(0o400)
    played = run("play", "--resume", "g.json", typed="1\nsave copy.json\n")
    assert "it is read-only" in played.out
    assert (load(path).move_count, load(tmp_path / "copy.json").move_count) == (2, 4)


def test_a_bad_file_name_does_not_end_the_match(run, tmp_path):
    names = ["~nobody-at-all/game.json", "x" * 300, "a\0b", '"my game.json"']
    played = run("play", "--seed", "1", typed="".join(f"save {name}\n" for name in names))
    assert (played.status, played.err) == (0, "")
    assert played.out.count("cannot save") == 3
    assert "--resume 'my game.json'" in played.out
    assert not load(tmp_path / "my game.json").is_over


def test_the_match_goes_on_when_its_folder_vanishes(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "stick"
    folder.mkdir()

    def typing():
        shutil.rmtree(folder)
        yield from ("1", f"save {tmp_path / 'safe.json'}", "quit")

    lines = typing()
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    assert main.run(["play", "--seed", "1", "--save", str(folder / "game.json")]) == 0
    assert "To save elsewhere" in capsys.readouterr().out
    assert load(tmp_path / "safe.json").move_count == 2


def test_a_saves_text_does_not_reach_the_terminal_as_escapes(run, tmp_path):
    rules = variants.SCOPA.with_scoring(parts.Bonus("\x1b[2Jre", "KD"))
    (tmp_path / "g.json").write_text(scopa.to_json(scopa.new_match(rules)))
    shown = run("play", "--resume", "g.json", typed="rules\n\x1b[2J\n" + "1\n" * 18).out
    assert shown.count("\ufffd[2Jre") == 2
    assert "\x1b" not in shown


def test_a_match_that_goes_nowhere_ends_in_an_error(run, house, monkeypatch):
    monkeypatch.setattr("scopa._hosting.stall._SCORELESS_ROUNDS", 2)
    played = run("play", "--rules", "house:ENDLESS", typed="1\n" * 99)
    assert played.status == 1
    assert "going nowhere" in played.err


def test_the_choices_are_offered_and_can_be_typed(run, tmp_path):
    options = ["--rules", "cirulla", "--players", "2", "--seed", "1", "--save", "g.json"]
    extras = ["--with", "cut", "--with", "optional-declarations", "--with", "calling-out"]
    played = run("play", *options, *extras, typed="7\nhint\ntable\n1\nclaim\n")
    assert "  1) keep\n  2) table\n" in played.out
    assert "Choose a number from 1 to 2" in played.out + played.err
    match = load(tmp_path / "g.json")
    assert (str(match.round.chosen[0].choice), match.claimed, match.winner) == ("table", 0, 1)
    told = run("replay", "g.json", "--seat", "0").out
    assert "points certain.\nThat is not enough to win.\n" in told
    assert "conceded" not in told
    assert "leave out --with" in run("play", "--resume", "g.json", "--with", "cut").err


def test_a_choice_that_the_rules_have_no_place_for_is_refused(run):
    assert "have no declarations" in run("play", "--with", "optional-declarations").err


@pytest.mark.parametrize("then", [[], ["1"], ["1", "save"]])
def test_a_sitting_never_overwrites_what_another_has_saved(run, tmp_path, monkeypatch, then):
    run("play", "--seed", "1", "--save", "game.json", typed="1\n")
    path = tmp_path / "game.json"
    further = scopa.to_json(list(random_steps(scopa.from_json(path.read_text())))[20])
    lines = iter([*then, "quit"])

    def ask_while_another_sitting_plays(prompt):
        path.write_text(further)
        return next(lines)

    monkeypatch.setattr("scopa._cli.sitting.ask", ask_while_another_sitting_plays)
    result = run("play", "--resume", "game.json")
    assert path.read_text() == further
    assert ("something else has changed it" in result.out) == bool(then)


def test_nobody_is_said_to_win_a_concession_among_level_rivals(run):
    assert "Nobody wins" in run("play", "--players", "3", typed="concede\n").out
    assert "Nobody wins" not in run("play", typed="concede\n").out
