"""Events as sentences, one to a line."""

from collections.abc import Iterator, Sequence

from scopa import (
    Captured,
    Card,
    CardSet,
    Chosen,
    Claimed,
    Conceded,
    Cut,
    Dealt,
    Declaration,
    Declared,
    Event,
    LeftoversAwarded,
    MatchWon,
    Played,
    RoundScored,
    Rules,
    ScopaError,
    Scored,
    Style,
    Swept,
)
from scopa._core.cards import DECLARE, KEEP, TABLE, choice_text, points_text, sweep_word, the_cards
from scopa._core.checks import require_list
from scopa._core.game import evolve, rules_of, totals_text, with_wild_value
from scopa._core.plugins import ask_text
from scopa._core.words import capitalised, printable, say, say_count
from scopa.parts import Deal
from scopa.render._labels import side_names


def story(
    events: Sequence[Event], style: Style | None, names: Sequence[str] | None, rules: Rules | None
) -> str:
    rules = rules or next(filter(None, map(rules_of, events)), None)
    teller = _Teller(rules, style or (rules.style if rules else "italian"), names)
    lines: list[str] = []
    padded = [None, *events, None]
    for earlier, event, following in zip(padded, events, padded[2:], strict=False):
        told_with_its_capture = isinstance(event, Played) and _took(event, following)
        if isinstance(event, Played) and event.wild:
            lines.append(say("The matta counts as {value}.", value=event.wild))
        if isinstance(event, Conceded) and isinstance(earlier, Claimed):
            lines.append(say("That is not enough to win."))
        elif not told_with_its_capture:
            lines += teller.sentences(event)
    return "\n".join(lines)


def why_declared(shown: Declaration, rules: Rules | None) -> str:
    if rules is None or not hasattr(rules.declarations, "why_declared"):
        return ""
    hand = with_wild_value(rules, shown.cards, shown.wild)
    return ask_text(rules.declarations, "why_declared", hand)


def _took(played: Played, following: Event | None) -> bool:
    return isinstance(following, Captured) and following.card == played.card


class _Teller:
    """Events that come without their rules are told in less detail."""

    def __init__(self, rules: Rules | None, style: Style, names: Sequence[str] | None) -> None:
        self._rules, self._style = rules, style
        players = rules.players if rules else None
        self._names = None if names is None else require_list(names, "names", players, each="seat")

    def sentences(self, event: Event) -> Iterator[str]:
        match event:
            case Dealt(dealer=dealer, table=table):
                name = self._seat(dealer)
                if table:
                    cards = self._the(table)
                    yield say(
                        "{name} dealt, with {the_cards} on the table.", name=name, the_cards=cards
                    )
                else:
                    yield say("{name} dealt new hands.", name=name)
            case Cut(seat=seat, card=None):
                yield say("{name} cut the deck.", name=self._seat(seat))
            case Cut(seat=seat, card=Card() as card):
                seen = the_cards([card], self._style)
                yield say(
                    "{name} cut the deck, and saw {the_card}.", name=self._seat(seat), the_card=seen
                )
            case Chosen():
                yield self._choice(event)
            case Scored(side=side, category=category, points=points):
                yield say(
                    "{title}: {points} to {side}.",
                    title=self._title(category),
                    points=points_text(points),
                    side=self._side(side),
                )
            case Claimed(seat=seat, total=total):
                yield say(
                    "{name} claimed the match, with {points} certain.",
                    name=self._seat(seat),
                    points=points_text(total),
                )
            case Declared(declaration=declaration):
                yield from self._declaration(declaration)
            case Played(seat=seat, card=card):
                played = the_cards([card], self._style)
                yield say("{name} played {the_card}.", name=self._seat(seat), the_card=played)
            case Captured():
                yield from self._capture(event)
            case Swept():
                yield say("{sweep}!", sweep=capitalised(sweep_word(self._style)))
            case LeftoversAwarded(side=side, cards=cards):
                yield say(
                    "Left over for {side}: {the_cards}.",
                    side=self._side(side),
                    the_cards=self._the(cards),
                )
            case RoundScored():
                yield from self._score(event)
            case Conceded(side=side):
                yield say_count(
                    self._team_size(), "{side} conceded.", "{side} conceded.", side=self._side(side)
                )
            case MatchWon(side=side):
                yield say_count(
                    self._team_size(),
                    "{side} won the match.",
                    "{side} won the match.",
                    side=self._side(side),
                )

    def _choice(self, made: Chosen) -> str:
        name = self._seat(made.seat)
        if made.choice == KEEP:
            return say("{name} kept the cut card.", name=name)
        if made.choice == TABLE:
            return say("{name} laid the cut card on the table.", name=name)
        if made.choice == DECLARE:
            return say("{name} chose to declare.", name=name)
        quoted = f'"{choice_text(made.choice)}"'
        return say("{name} called {choice}.", name=name, choice=quoted)

    def _title(self, category: str) -> str:
        for part in self._rules.scoring if self._rules else ():
            if part.name == category:
                return ask_text(part, "title", self._style)
        return capitalised(printable(category))

    def _declaration(self, shown: Declaration) -> Iterator[str]:
        facts = {
            "name": self._seat(shown.seat),
            "the_cards": self._the(shown.cards),
            "points": points_text(shown.points),
        }
        if why := why_declared(shown, self._rules):
            yield say("{name} declared {the_cards} for {points}: {why}.", why=why, **facts)
        else:
            yield say("{name} declared {the_cards} for {points}.", **facts)
        if shown.wild:
            yield say("The matta counts as {value}.", value=shown.wild)

    def _capture(self, event: Captured) -> Iterator[str]:
        name, taken = self._seat(event.seat), self._the(event.cards)
        if event.card is None:
            yield from self._award(event)
        elif event.cards:
            yield say(
                "{name} played {the_card} and took {the_cards}.",
                name=name,
                the_card=the_cards([event.card], self._style),
                the_cards=taken,
            )
        else:
            played = the_cards([event.card], self._style)
            yield say("{name} played {the_card}, which took itself.", name=name, the_card=played)

    def _award(self, event: Captured) -> Iterator[str]:
        name, rules, fifteens = self._seat(event.seat), self._rules, []
        if rules is not None and isinstance(rules.deal, Deal):
            fifteens = Deal.awards(rules.deal, event.cards, event.seat, rules)
        if rules is None or not fifteens:
            taken = self._the(event.cards)
            yield say("{name} took {the_cards} from the opening table.", name=name, the_cards=taken)
            return
        total = 15 * fifteens[0].scopas
        yield say(
            "{name} took the opening table, as its dealer: it totals {total}.",
            name=name,
            total=total,
        )
        matta = rules.declarations.wild_card if rules.declarations else None
        if matta in event.cards:
            others = sum(card.value for card in event.cards if card != matta)
            yield say("The matta counts as {value}.", value=total - others)

    def _score(self, event: RoundScored) -> Iterator[str]:
        score = event.score
        sides = side_names(score.rules, self._names)
        yield say("The round scored: {totals}.", totals=totals_text(sides, score.points))
        if event.totals is None:
            return
        yield say("The match stands at: {totals}.", totals=totals_text(sides, event.totals))
        restyled = evolve(score, rules=score.rules.replace(style=self._style))
        for line in restyled.lines():
            if (winner := line.category.outright_winner) is not None:
                yield say(
                    "{title} gives the match outright to {side}, whatever the totals.",
                    title=printable(line.title),
                    side=sides[winner],
                )
                return

    def _the(self, cards: CardSet) -> str:
        return the_cards(cards, self._style)

    def _seat(self, seat: int) -> str:
        if self._names is None:
            return say("Seat {seat}", seat=seat)
        if seat >= len(self._names):
            raise ScopaError(f"names has no entry for seat {seat}", field="names")
        return printable(self._names[seat])

    def _side(self, side: int) -> str:
        if self._rules is not None:
            return side_names(self._rules, self._names)[side]
        plays_alone = self._names is not None and len(self._names) <= 3
        return self._seat(side) if plays_alone else say("Side {side}", side=side)

    def _team_size(self) -> int:
        """How many people a side's name stands for, which its verb must agree with."""
        if self._rules is None or self._names is None:
            return 1
        return self._rules.players // self._rules.sides
