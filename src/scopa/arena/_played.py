"""One game, as the arena hands it to its caller."""

from dataclasses import dataclass, field

from scopa import MatchState, RoundState, records, tally
from scopa._core.checks import not_constructed_by_users
from scopa._hosting import BotError

_MAX_FAULT_LENGTH = 5_000


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Game:
    """A game that the arena has finished, given to `on_game`.

    Attributes:
        state: The round or the match, with every hand, for `scopa.replay` or `bots.review`. A
            forfeited round stands where it stopped, and a forfeited match is conceded.
        deal: Which deal it was, from 0. If the result has `same_decks`, the other games of this
            deal had the same cards.
        names: By side, the bot or the team that played it, named as in the report.
        players: By seat, the name of the bot.
        winners: The sides that won. A tied round has several, and a match that ended in a false
            claim among level rivals has none.
        fault: The error that forfeited the game, or `None`.

    Examples:
        >>> from scopa import arena
        >>> games = []
        >>> result = arena.compare("medium", "random", deals=1, seed=1, on_game=games.append)
        >>> [game.names for game in games]
        [('medium', 'random'), ('random', 'medium')]
    """

    state: RoundState | MatchState
    deal: int
    names: tuple[str, ...]
    players: tuple[str, ...]
    winners: tuple[int, ...]
    fault: BotError | None = field(compare=False)

    @property
    def points(self) -> tuple[int, ...]:
        """By side, the round's points or the match's totals, as they stood at the end."""
        return self.state.totals if isinstance(self.state, MatchState) else tally(self.state).points

    def to_record(self, *, hand: bool = False) -> str:
        """The game as [a record](../records.md), with tags for its players and its result.

        Args:
            hand: If the game was forfeited, end with the hand of the seat that was to play.

        Returns:
            The text.

        Raises:
            ScopaError: A rule part of your own cannot be saved.
        """
        tags = {f"Seat{seat}": name for seat, name in enumerate(self.players)}
        tags["Deal"] = str(self.deal)
        tags["Result"] = " ".join(map(str, self.points))
        if self.winners:
            tags["Winner"] = ", ".join(dict.fromkeys(self.names[side] for side in self.winners))
        if self.fault is not None:
            tags["Forfeit"] = str(self.fault)[:_MAX_FAULT_LENGTH]
        return records.write(self.state, tags=tags, hand=hand)
