"""Each name in a report stands for one bot."""

import scopa
from scopa import arena, variants
from tests.arena.players import games_of


def playing(place, name="bot"):
    def bot(view, rng):
        return scopa.legal_moves(view)[place]

    bot.__name__ = name
    return bot


def test_different_bots_of_one_name_are_told_apart():
    result, games = games_of(playing(0), playing(-1), against=playing(0), deals=1)
    assert (result.names, result.against) == (("bot", "bot'"), "bot''")
    assert {name for game in games for name in game.players} == {"bot", "bot'", "bot''"}


def test_a_bot_cannot_pass_for_a_reference_bot():
    table = arena.round_robin([playing(0, "easy"), "random"], against="easy", deals=1, seed=1)
    assert table.comparisons[0].against == "easy'"


def test_the_members_of_teams_are_told_apart():
    teams = [playing(0), "easy"], [playing(-1), "easy"]
    result, games = games_of(*teams, rules=variants.SCOPONE, deals=1)
    assert len(set(result.names)) == 2
    assert set(games[0].players) == {"bot", "bot'", "easy"}


def test_one_bot_keeps_its_name_on_both_sides():
    bot = playing(0)
    assert arena.compare(bot, bot, deals=1, seed=1).names == ("bot", "bot")
    assert arena.compare("easy", "easy", deals=1, seed=1).names == ("easy", "easy")
