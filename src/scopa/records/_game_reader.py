"""Build one record from its pieces, playing each round as soon as it has been read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from scopa import Choice, MatchState, NotationError, ScopaError, View, observe
from scopa._core.cards import CLAIM, EMPTY, Notation, union
from scopa._core.checks import short_repr
from scopa._core.game import after_concession, as_stored, is_known, open_totals, round_of
from scopa._core.rules import offers_of
from scopa.records._draft import WrittenCards, WrittenChoice, WrittenHand, WrittenPlay, WrittenRound
from scopa.records._notation import cards_of, plays_of
from scopa.records._record import FrozenTexts, Record, RecordError, RecordReason, Tags
from scopa.records._rounds import Game, play_written_round, plays_in_a_round
from scopa.records._setup import Setup, TagError, notation_in, setup_from_tags
from scopa.records._syntax import ABOUT_A_CHOICE, HEADING, MAX_TAGS, Piece, most_rounds

_SIDE = r"\s*+(?:side\s*+)?([0-9])"
_CONCESSION = re.compile(rf"{_SIDE}(?:\s++to(?:{_SIDE}|\s++(nobody)))?", re.IGNORECASE)
_MAX_DECLARATIONS = 40
_MAX_HANDS = 240  # One for each seat at every play.


def read_game(pieces: Iterator[Piece], parts: tuple[type, ...]) -> Record | None:
    """The game that these pieces make, or `None` if they are only comments."""
    tags: list[Piece] = []
    others: list[Piece] = []
    for piece in pieces:
        if piece.fault is not None:
            raise RecordError(piece.fault.problem, piece.line, piece.fault.reason)
        (tags if piece.kind == "tag" else others).append(piece)
        if len(tags) > MAX_TAGS:
            raise RecordError(f"a game has at most {MAX_TAGS} tags", piece.line, "limit")
        if piece.kind == "text" and not tags:
            problem = 'a game starts with its tags, such as [Rules "scopa"]'
            raise RecordError(problem, piece.line, "tag")
        if piece.kind == "text":
            break
    if not tags:
        return None
    reader = _GameReader(tags, parts)
    for piece in chain(others, pieces):
        reader.add(piece)
    return reader.finish()


def _read_setup(tags: list[Piece], parts: tuple[type, ...]) -> tuple[Tags, Setup, Notation]:
    lines: dict[str, int] = {}
    for tag in tags:
        if (name := tag.name.casefold()) in lines:
            problem = f"the tag {tag.name} is already on line {lines[name]}, with no round between"
            raise RecordError(problem, tag.line, "tag")
        lines[name] = tag.line
    texts = Tags({tag.name: tag.text for tag in tags})
    try:
        setup = setup_from_tags(texts, parts)
        return texts, setup, notation_in(texts, setup.rules)
    except TagError as error:
        line = lines.get((error.field or "").casefold(), tags[0].line)
        raise RecordError(str(error), line, "tag", **error.facts) from error


def _last_view(game: Game, written: WrittenRound) -> View | None:
    """Of the hands given that are still held: that of the seat to play, or else the last."""
    current = round_of(game)
    seats = [current.turn if hand.seat is None else hand.seat for hand in written.hands]
    if written.position is not None:  # It gives every hand that it knows.
        seats = [*range(current.rules.players), *seats]
    seats = [seat for seat in seats if current.hands[seat] and is_known(current, seat)]
    return observe(game, current.turn if current.turn in seats else seats[-1]) if seats else None


class _GameReader:
    """Takes the text and the comments that follow a game's tags."""

    def __init__(self, tags: list[Piece], parts: tuple[type, ...]) -> None:
        self._tags, self._setup, self._notation = _read_setup(tags, parts)
        self._last_tag = tags[-1]
        self._comments: dict[int, list[str]] = {}
        self._plays = 0
        self._earlier_rounds: MatchState | None = None
        self._round: WrittenRound | None = None
        self._concession: Piece | None = None
        self._is_claimed = False
        if (start := self._setup.position) is not None:
            line = next(tag.line for tag in tags if tag.name.casefold() == "position")
            self._round = WrittenRound(
                1, WrittenCards(line, start.table | union(start.piles)), start
            )

    def add(self, piece: Piece) -> None:
        if piece.fault is not None:
            raise self._fault(piece.fault.problem, piece, piece.fault.reason)
        if piece.kind == "tag":
            problem = f"the tag {piece.name} is in a round: a game's tags go above its first Table:"
            raise self._fault(problem, piece, "tag")
        if piece.kind == "comment":
            self._comments.setdefault(self._plays, []).append(piece.text)
        elif piece.kind == "text" or self._expects_plays() or self._choice_heading(piece):
            self._add_text(piece)  # Otherwise it is the next game's title.

    def _choice_heading(self, piece: Piece) -> re.Match[str] | None:
        has_choices = offers_of(self._setup.rules).any
        return ABOUT_A_CHOICE.fullmatch(piece.text) if has_choices else None

    def _expects_plays(self) -> bool:
        if self._round is None:
            return True
        if self._round.position is not None and not self._round.plays:
            return False
        has_ended = self._round.ends_with_a_hand or self._concession or self._is_claimed
        return not has_ended and self._round.plays_made < plays_in_a_round(self._setup)

    def _add_text(self, piece: Piece) -> None:
        heading = HEADING.fullmatch(piece.text) or self._choice_heading(piece)
        keyword = heading[1].casefold() if heading else None
        if self._concession is not None:
            raise self._fault("nothing can follow a concession", piece, "match-over")
        try:
            if heading and keyword == "table":
                self._begin_round(piece, heading[2])
            elif self._round is None:
                problem = f"expected Table: and its cards, not {short_repr(piece.text)}"
                raise self._fault(problem, piece, "syntax")
            elif heading and keyword == "conceded":
                self._concession = replace(piece, text=heading[2])
            elif heading and keyword == "declared":
                self._add_declared(self._round, piece, heading[2])
            elif heading and keyword == "cut":
                self._add_cut(self._round, piece, heading[2])
            elif heading and keyword == "choice":
                self._add_choice(self._round, piece, heading[2])
            elif self._round.ends_with_a_hand:
                raise self._fault("the round has already ended with Hand:", piece, "hand")
            elif heading:
                self._add_hand(self._round, piece, heading[1], heading[2])
            else:
                self._add_plays(self._round, piece)
        except NotationError as error:
            raise self._fault(str(error), piece, "syntax") from error

    def _begin_round(self, piece: Piece, table: str) -> None:
        number = 1
        if self._round is not None:
            number = self._round.number + 1
            self._earlier_rounds = match = self._play_in_a_match(self._round, piece)
            if not match.round.is_over and not match.is_over:
                played, due = self._round.plays_made, plays_in_a_round(self._setup)
                problem = f"another round begins, but this has only {played} of its {due} plays"
                raise self._fault(problem, piece, "short")
            if match.is_over:
                ended = "the match is over"
                if match.winner is not None:
                    ended = f"side {match.winner} has won the match"
                problem = f"{ended}: new tags start another game"
                raise RecordError(problem, piece.line, "match-over", number)
        if number > (most := most_rounds(self._setup.rules)):
            raise RecordError(f"a game has at most {most} rounds", piece.line, "limit", number)
        self._round = WrittenRound(number, WrittenCards(piece.line, EMPTY))
        self._round.table = self._cards(piece, table)

    def _add_declared(self, written: WrittenRound, piece: Piece, cards: str) -> None:
        if len(written.declared) == _MAX_DECLARATIONS:
            raise self._fault("a round cannot have so many declarations", piece, "declaration")
        written.declared.append(self._cards(piece, cards))

    def _add_hand(self, written: WrittenRound, piece: Piece, heading: str, text: str) -> None:
        seat, players = (
            int(heading[-1]) if heading[-1].isdigit() else None,
            self._setup.rules.players,
        )
        if (seat or 0) >= players:
            raise self._fault(f"the seats are 0 to {players - 1}", piece, "hand")
        if len(written.hands) == _MAX_HANDS:
            raise self._fault(f"a round has at most {_MAX_HANDS} hands", piece, "limit")
        cards = cards_of(text, self._notation)
        written.hands.append(WrittenHand(piece.line, cards, seat, written.plays_made))

    def _add_cut(self, written: WrittenRound, piece: Piece, card: str) -> None:
        cut = self._cards(piece, card)
        if written.cut is not None or len(cut.cards) != 1 or not offers_of(self._setup.rules).cut:
            problem = "Cut: names one card, once in a round, where the rules have a cut"
            raise self._fault(problem, piece, "cut")
        written.cut = cut

    def _add_choice(self, written: WrittenRound, piece: Piece, name: str) -> None:
        choice = Choice(name.strip(" \t.!").lower())
        written.chosen.append(WrittenChoice(piece.line, choice, written.plays_made))
        if choice == CLAIM:
            self._become_a_match(piece)
            self._is_claimed = True

    def _add_plays(self, written: WrittenRound, piece: Piece) -> None:
        if ABOUT_A_CHOICE.match(piece.text):
            problem = 'these rules have no choices: add a tag such as [Rules.deal.cut "true"]'
            raise self._fault(problem, piece, "invalid-choice")
        plays = [WrittenPlay(piece.line, *play) for play in plays_of(piece.text, self._notation)]
        written.plays += plays
        self._plays += len(plays)
        if written.plays_made > plays_in_a_round(self._setup):
            # This raises for the first play at fault, which may come well before the one too many.
            play_written_round(written, self._setup, self._earlier_rounds)

    def _cards(self, piece: Piece, text: str) -> WrittenCards:
        return WrittenCards(piece.line, cards_of(text, self._notation))

    def _play_in_a_match(self, written: WrittenRound, sign: Piece) -> MatchState:
        self._become_a_match(sign)
        match = play_written_round(written, self._setup, self._earlier_rounds)
        assert isinstance(match, MatchState)
        return match

    def _become_a_match(self, sign: Piece) -> None:
        """A second round, a claim or a concession makes a match, even with no tag to say so."""
        if self._setup.totals is None:
            try:
                totals = open_totals(self._setup.rules, (0,) * self._setup.rules.sides)
            except ScopaError as error:
                raise self._fault(str(error), sign, "match-over") from error
            self._setup = replace(self._setup, totals=totals)

    def finish(self) -> Record:
        if self._round is None:
            problem = "these tags have no round after them: one starts with Table:"
            raise self._fault(problem, self._last_tag, "syntax")
        if self._concession is not None:
            self._become_a_match(self._concession)
        game = play_written_round(self._round, self._setup, self._earlier_rounds)
        if self._concession is not None:
            game = self._concede(game, self._concession)
        elif isinstance(game, MatchState) and game.claimed is not None:
            game = as_stored(game)
        comments = {plays: "\n".join(texts) for plays, texts in self._comments.items()}
        view = _last_view(game, self._round)
        return Record(tags=self._tags, comments=FrozenTexts(comments), game=game, view=view)

    def _concede(self, match: Game, concession: Piece) -> MatchState:
        assert isinstance(match, MatchState)
        found = _CONCESSION.fullmatch(concession.text)
        sides = [int(side) for side in found.group(1, 2) if side] if found else []
        if not found or max(sides) >= match.rules.sides:
            problem = f"write Conceded: and a side from 0 to {match.rules.sides - 1}"
            raise self._fault(problem, concession, "syntax")
        if match.is_over and (match.claimed is None or match.claimed != sides[0]):
            raise self._fault("the match was over before it was conceded", concession, "match-over")
        try:
            conceded = after_concession(match, *sides)
        except ScopaError as error:
            raise self._fault(str(error), concession, "syntax") from error
        if match.claimed is not None and conceded not in (match, as_stored(match)):
            raise self._fault("this is not how the claim ended", concession, "match-over")
        if found[3] and conceded.winner is not None:
            raise self._fault(f"side {conceded.winner} is ahead, and wins", concession, "syntax")
        return conceded if found[2] or found[3] else as_stored(conceded)

    def _fault(self, message: str, piece: Piece, reason: RecordReason) -> RecordError:
        number = None if self._round is None else self._round.number
        return RecordError(message, piece.line, reason, number)
