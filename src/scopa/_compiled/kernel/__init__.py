"""The compiled engine. It is the one second copy of the rules, and tests hold it to the first.

`fast`, the master and `rl.vector_env` are built on it.
"""

from scopa._compiled.kernel.captures import find_moves
from scopa._compiled.kernel.dealing import deal, give_hands, redeal_hidden, shuffle
from scopa._compiled.kernel.declare import could_hold
from scopa._compiled.kernel.game import (
    END,
    MOST_SEATS,
    NOBODY,
    Game,
    is_over,
    movers_hand,
    pack_game,
    seat_after,
    side_of,
    unseen_by_mover,
)
from scopa._compiled.kernel.move import (
    card_of,
    is_move,
    pack_legal_moves,
    pack_move,
    room_for_moves,
    taken_by,
    unpack_move,
    wild_of,
)
from scopa._compiled.kernel.notes import (
    Draft,
    History,
    begin_draft,
    forget_plays,
    is_allowed,
    note_play,
    pack_history,
    take_action,
)
from scopa._compiled.kernel.observations import observe
from scopa._compiled.kernel.plan import NEVER, PLAIN, SWEEPS, Plan, compile_rules
from scopa._compiled.kernel.policy import (
    Policy,
    choose,
    gain_of,
    greediest,
    greedy_policy,
    named_policy,
    play_out,
)
from scopa._compiled.kernel.random import Rng, below, kernel_seed, mix, reseed, uniform
from scopa._compiled.kernel.scoring import margin, score
from scopa._compiled.kernel.stakes import Stakes, weigh_stakes
from scopa._compiled.kernel.turn import is_scopa, play
from scopa._compiled.kernel.values import face_value, of_rank, total_of, without_lowest

__all__ = [
    "END",
    "MOST_SEATS",
    "NEVER",
    "NOBODY",
    "PLAIN",
    "SWEEPS",
    "Draft",
    "Game",
    "History",
    "Plan",
    "Policy",
    "Rng",
    "Stakes",
    "begin_draft",
    "below",
    "card_of",
    "choose",
    "compile_rules",
    "could_hold",
    "deal",
    "face_value",
    "find_moves",
    "forget_plays",
    "gain_of",
    "give_hands",
    "greediest",
    "greedy_policy",
    "is_allowed",
    "is_move",
    "is_over",
    "is_scopa",
    "kernel_seed",
    "margin",
    "mix",
    "movers_hand",
    "named_policy",
    "note_play",
    "observe",
    "of_rank",
    "pack_game",
    "pack_history",
    "pack_legal_moves",
    "pack_move",
    "play",
    "play_out",
    "redeal_hidden",
    "reseed",
    "room_for_moves",
    "score",
    "seat_after",
    "shuffle",
    "side_of",
    "take_action",
    "taken_by",
    "total_of",
    "uniform",
    "unpack_move",
    "unseen_by_mover",
    "weigh_stakes",
    "wild_of",
    "without_lowest",
]
