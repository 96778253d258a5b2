"""The tags that say how a game began, as opposed to those that only describe it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from scopa import RoundState, Rules, RulesError, ScopaError, variants
from scopa._core.cards import STYLES, Notation, notation_of
from scopa._core.checks import require_choice, require_int
from scopa._core.game import open_totals
from scopa._core.rules import usual_sides
from scopa._core.saves import Change, outermost_first, with_changes
from scopa.records._house import rules_to_tags
from scopa.records._near_misses import setting_meant
from scopa.records._position import position_text, read_position, whole_number, whole_numbers
from scopa.records._record import Tags
from scopa.records._tag_names import is_house_rule, is_rules_tag, is_setup_tag


@dataclass(frozen=True, kw_only=True)
class Setup:
    rules: Rules
    dealer: int
    totals: tuple[int, ...] | None  # Given only for a match.
    plays_before: int  # For a round that was taken out of a match.
    position: RoundState | None = None  # Unless the first round is dealt.


class TagError(ScopaError):
    """A fault of the tag that `field` names."""


def setup_to_tags(setup: Setup) -> dict[str, str]:
    tags = dict(rules_to_tags(setup.rules))
    if setup.position is not None:
        return tags | {"Position": position_text(setup.position, setup.totals)}
    if setup.totals is not None:
        tags["Totals"] = " ".join(map(str, setup.totals))
    if setup.dealer != setup.rules.players - 1:
        tags["Dealer"] = str(setup.dealer)
    if setup.plays_before:
        tags["PlaysBefore"] = str(setup.plays_before)
    return tags


def setup_from_tags(tags: Tags, parts: tuple[type, ...]) -> Setup:
    refuse_near_misses(tags)
    if "Rules" not in tags:
        raise TagError('a game needs a tag that names its rules, such as [Rules "scopa"]')
    rules = _read_rules(Tags({name: tags[name] for name in tags if is_rules_tag(name)}), parts)
    totals = None
    if "Totals" in tags:
        with _blaming("Totals"):
            totals = open_totals(rules, whole_numbers(tags["Totals"]))
    if "Position" in tags:
        with _blaming("Position"):
            return _from_position(tags, rules, totals)
    with _blaming("PlaysBefore"):
        plays_before = require_int(whole_number(tags.get("PlaysBefore", "0")), "it", 0)
    if totals is not None:
        plays_before = 0  # A match counts its own plays.
    dealer = _read_dealer(tags, rules.players)
    return Setup(rules=rules, dealer=dealer, totals=totals, plays_before=plays_before)


def _from_position(tags: Tags, rules: Rules, totals: tuple[int, ...] | None) -> Setup:
    state, own_totals = read_position(tags["Position"], rules, notation_in(tags, rules))
    if own_totals is not None and totals not in (None, own_totals):
        raise ScopaError("its totals are not those of the tag Totals")
    if ("Dealer" in tags or "Leader" in tags) and _read_dealer(tags, rules.players) != state.dealer:
        raise ScopaError(f"by its turn and its cards, the dealer is seat {state.dealer}")
    totals = totals if own_totals is None else open_totals(rules, own_totals)
    return Setup(rules=rules, dealer=state.dealer, totals=totals, plays_before=0, position=state)


def refuse_near_misses(tags: Tags) -> None:
    """Beside the real tag, one with a like name is free text."""
    for name, text in tags.items():
        meant = None if is_setup_tag(name) else setting_meant(name, text)
        if meant and meant not in tags:
            problem = f"the tag {name} sets nothing: write {meant}, or give it another name"
            raise TagError(problem, field=name)


def notation_in(tags: Tags, rules: Rules) -> Notation:
    """The cards are in the library's letters, unless a tag names a deck."""
    if "Deck" not in tags:
        return Notation(rules.style)
    with _blaming("Deck"):
        name = require_choice(tags["Deck"].strip().lower(), "it", STYLES)
    return notation_of(next(style for style in STYLES if style == name))


def _read_dealer(tags: Tags, players: int) -> int:
    def seat(name: str) -> int:
        with _blaming(name):
            return require_int(whole_number(tags[name]), "the seat", 0, players - 1)

    if "Leader" not in tags:
        return seat("Dealer") if "Dealer" in tags else players - 1
    dealer = (seat("Leader") - 1) % players
    if "Dealer" in tags and seat("Dealer") != dealer:
        raise TagError("the tag Leader: the seat after the dealer leads", field="Leader")
    return dealer


@lru_cache(maxsize=16)  # Games under the same rules share one Rules, and so its cache of moves.
def _read_rules(tags: Tags, parts: tuple[type, ...]) -> Rules:
    with _blaming("Rules"):
        preset = variants.get(tags["Rules"])
    changes = []
    if "Players" in tags:
        with _blaming("Players"):
            players = require_int(whole_number(tags["Players"]), "it", 2, 6)
        changes.append(Change("Players", "players", str(players)))
        changes.append(Change("Players", "sides", str(usual_sides(players))))
    for name, path in (("Sides", "sides"), ("Target", "end.points")):
        if name in tags:
            with _blaming(name):
                changes.append(Change(name, path, str(whole_number(tags[name]))))
    house = (Change(n, n.partition(".")[2], tags[n]) for n in tags if is_house_rule(n))
    try:
        rules = with_changes(preset, [*changes, *sorted(house, key=outermost_first)], parts)
    except RulesError as error:
        with _blaming(error.field or "Rules"):
            raise
    for name, value in {
        "Players": rules.players,
        "Sides": rules.sides,
        "Target": rules.target,
    }.items():
        if name in tags and whole_number(tags[name]) != value:
            raise TagError(f"the tag {name}: a house rule in another tag overrules it", field=name)
    return preset if rules == preset else rules


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except ScopaError as error:
        raise TagError(f"the tag {name}: {error}", field=name, **error.facts) from error
