"""Point to the certain effect behind a difference between two moves in one category."""

from functools import cache

from scopa._cards import DECK, EMPTY, CardSet, Move, move_text, sweeps_text, the_cards
from scopa._game import View
from scopa._words import say, say_count
from scopa._worth import worth_under
from scopa.bots._analysis.effects import Effects
from scopa.parts import Scopas

_KEY_SHARE = 0.5  # A card is named for a category if it is worth this share of its best card there.


class Causes:
    """Words the causes for one view."""

    def __init__(self, view: View) -> None:
        self._view, self._style = view, view.rules.style
        self._effects = cache(lambda move: Effects(view, move))

    def find(self, name: str, title: str, move: Move, other: Move, ahead: bool) -> str | None:
        """A sentence on why a move is ahead of another, or behind it, in the category of a name."""
        ours, theirs = self._effects(move), self._effects(other)
        if ahead != self._view.rules.end.lowest_wins:
            return self._scores_more(name, title, ours, theirs)
        return self._scores_less(name, title, ours, theirs)

    def _scores_more(self, name: str, title: str, ours: Effects, theirs: Effects) -> str | None:
        style, other = self._style, move_text(theirs.move, self._style)
        if ours.earns(name) > max(theirs.earns(name), 0):
            return say_count(
                ours.earns(name),
                "It scores {n} point at once, for {category}.",
                "It scores {n} points at once, for {category}.",
                category=title,
            )
        if name == Scopas.name:
            if ours.sweeps and not theirs.sweeps:
                return say("It clears the table, for {sweep}.", sweep=sweeps_text(1, style))
            if ours.sweepers == EMPTY and theirs.sweepers:
                return say("It leaves the next player no sweep, unlike {move}.", move=other)
            return None
        if name in ours.secured - theirs.secured:
            return say("It secures {category}.", category=title)
        if self._every_card_counts(name):
            return _cards_won(ours, theirs, other) if len(ours.won) > len(theirs.won) else None
        if won := self._won_only_by(name, ours, theirs):
            cards = the_cards(won, style)
            return say("It wins {cards}, toward {category}.", cards=cards, category=title)
        if laid := self._laid_only_by(name, theirs, ours):
            card = the_cards(laid, style)
            return say(
                "It keeps back {card}, which counts for {category}.", card=card, category=title
            )
        return None

    def _scores_less(self, name: str, title: str, ours: Effects, theirs: Effects) -> str | None:
        style, other = self._style, move_text(theirs.move, self._style)
        if theirs.earns(name) > max(ours.earns(name), 0):
            return say("{move} scores more at once, for {category}.", move=other, category=title)
        if name == Scopas.name:
            if theirs.sweeps and not ours.sweeps:
                sweep = sweeps_text(1, style)
                return say("It passes up {sweep}, which {move} makes.", sweep=sweep, move=other)
            if ours.sweepers and len(ours.sweepers) > len(theirs.sweepers or EMPTY):
                return say_count(
                    len(ours.sweepers),
                    "It leaves a total of {total}, and {n} card that sweeps it is still out.",
                    "It leaves a total of {total}, and {n} cards that sweep it are still out.",
                    total=ours.table_total,
                )
            return None
        if name in theirs.secured - ours.secured:
            return say("{move} secures {category}, and this does not.", move=other, category=title)
        if self._every_card_counts(name):
            return _cards_won(ours, theirs, other) if len(ours.won) < len(theirs.won) else None
        if missed := self._won_only_by(name, theirs, ours):
            return say(
                "{move} wins {cards}, toward {category}, and this does not.",
                move=other,
                cards=the_cards(missed, style),
                category=title,
            )
        if laid := self._laid_only_by(name, ours, theirs):
            card = the_cards(laid, style)
            return say(
                "It lays down {card}, which counts for {category}.", card=card, category=title
            )
        return None

    def _key_cards(self, name: str) -> CardSet:
        """The cards that bring the most points in a category, as its own part scores them."""
        rules = self._view.rules
        worths = worth_under(rules).by_category.get(name, ())
        if rules.end.lowest_wins:
            worths = tuple(-worth for worth in worths)
        if max(worths, default=0) <= 0:
            return EMPTY
        return CardSet(card for card in DECK if worths[card.index] >= _KEY_SHARE * max(worths))

    def _every_card_counts(self, name: str) -> bool:
        return len(self._key_cards(name)) == len(DECK)

    def _won_only_by(self, name: str, one: Effects, other: Effects) -> CardSet:
        """The key cards that only one move wins, if it wins more of them."""
        key = self._key_cards(name)
        return key & (one.won - other.won) if len(key & one.won) > len(key & other.won) else EMPTY

    def _laid_only_by(self, name: str, one: Effects, other: Effects) -> CardSet:
        """The key card that one move lays down, while the other keeps it and lays down none."""
        key = self._key_cards(name)
        if one.move.captures or one.move.card == other.move.card:
            return EMPTY
        if not other.move.captures and other.move.card in key:
            return EMPTY
        return key & CardSet([one.move.card])


def _cards_won(ours: Effects, theirs: Effects, other: str) -> str:
    if not ours.won:
        return say("It wins no cards, and {move} wins {other}.", move=other, other=len(theirs.won))
    return say_count(
        len(ours.won),
        "It wins {n} card, and {move} wins {other}.",
        "It wins {n} cards, and {move} wins {other}.",
        move=other,
        other=len(theirs.won),
    )
