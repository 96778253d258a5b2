"""The solver's search.

It is an alpha-beta search with a transposition table. A margin is a whole number, so it is found by
null windows (MTD(f)). The search keeps a stack of its own, as Numba cannot cache a function that
calls itself.
"""

from typing import Annotated, NamedTuple

from scopa._compiled.jit import (
    Doubles,
    Ints,
    Struct,
    Structs,
    assign,
    entry,
    inner,
    outlined,
    popcount,
)
from scopa._compiled.kernel import (
    END,
    Game,
    Plan,
    Policy,
    Stakes,
    card_of,
    face_value,
    find_moves,
    gain_of,
    greediest,
    is_over,
    margin,
    movers_hand,
    of_rank,
    play,
    score,
    seat_after,
    side_of,
    taken_by,
    total_of,
    weigh_stakes,
)
from scopa._core.cards import ALL_MASK
from scopa.bots._master.transpositions import Bounds, has_earlier_twin, key_of

DEEPEST, _MOST_MOVES, _MOST_RESULTS = 41, 128, 512
_HUGE = 1e9
_SWEEP, _MATCHED = 1.5, 0.3  # In ordering moves, the cost of a sweep in scopas, and of a match.
_NEAR = 1e-6
ANY_MOVE = -1


class Node(Struct):
    """A position on the stack, its moves, and the search of them so far."""

    game: Game
    stakes: Stakes
    is_ours: bool  # Whether the side whose value is sought is to play.
    key: int  # In the table, or 0 if it is not kept there.
    banked: float  # The part of its value that is already won. The table holds the rest.
    moves: Annotated[Ints, _MOST_MOVES]
    promise: Annotated[Doubles, _MOST_MOVES]
    count: int
    tried: int
    floor: float  # The window that it was entered with.
    ceiling: float
    best: float
    best_move: int


class Ledger(Struct):
    """The budget, and the utility of each result that has been met."""

    side: int  # Whose value is sought.
    budget: int  # The positions that may still be visited. Below 0, the search fails.
    by_margin: bool  # If so, results are not listed.
    rival_is_greedy: bool  # If so, it makes no other move.
    listed: int
    points: Annotated[Ints, _MOST_RESULTS, 2]
    winners: Annotated[Ints, _MOST_RESULTS]
    utilities: Annotated[Doubles, _MOST_RESULTS]


@outlined
def _utility(plan: Plan, game: Game, ledger: Ledger) -> float:
    """That of a scored game. A new result is listed, and counts as its margin for now."""
    lead, first, second = float(margin(plan, game, ledger.side)), game.points[0], game.points[1]
    if ledger.by_margin:
        return lead
    points, new = ledger.points, ledger.listed
    for i in range(new):
        same_points = (points[i, 0] == first) & (points[i, 1] == second)
        if same_points and ledger.winners[i] == game.outright_winner:
            return float(ledger.utilities[i])
    if new == _MOST_RESULTS:
        ledger.budget = -1
    else:
        points[new, 0], points[new, 1] = first, second
        ledger.winners[new], ledger.utilities[new] = game.outright_winner, lead
        ledger.listed += 1
    return lead


@outlined
def _identify(plan: Plan, scoring: Structs, node: Node, ledger: Ledger) -> None:
    """Set the node's stakes and its key."""
    game, stakes = node.game, node.stakes
    weigh_stakes(plan, scoring, game, stakes)
    if ledger.rival_is_greedy:  # It goes by the worth of each card, whatever is decided.
        stakes.cards = ALL_MASK
    first = stakes.won[0] + game.declared[0] + stakes.scopa * game.scopas[0]
    second = stakes.won[1] + game.declared[1] + stakes.scopa * game.scopas[1]
    if ledger.by_margin:
        node.banked = first - second if ledger.side == int(plan.lowest_wins) else second - first
        node.key = key_of(plan, game, stakes, 0)
    else:
        node.banked, node.key = 0, key_of(plan, game, stakes, (first << 20) + second)


@inner
def _bounds_of(node: Node, table: Structs) -> Bounds:
    bounds: Bounds = table[(node.key >> 1) & (len(table) - 1)]
    return bounds


@inner
def _recall(node: Node, bounds: Bounds) -> bool:
    """Whether the table settles the node's value, which is then in `node.best`."""
    if bounds.key != node.key:
        return False
    low, high = bounds.low + node.banked, bounds.high + node.banked
    node.best, node.best_move = high if high <= node.floor else low, bounds.move
    return low == high or low >= node.ceiling or high <= node.floor


@inner
def _remember(node: Node, bounds: Bounds) -> None:
    """A value outside the window is only a bound."""
    if bounds.key != node.key:
        bounds.key, bounds.low, bounds.high = node.key, -_HUGE, _HUGE
    bounds.move = node.best_move
    if node.best > node.floor:
        bounds.low = node.best - node.banked
    if node.best < node.ceiling:
        bounds.high = node.best - node.banked


@inner
def _promise(plan: Plan, greedy: Policy, game: Game, move: int) -> float:
    """What a move gains, less what the next hand could take at a glance."""
    card, taken = 1 << card_of(move), taken_by(move)
    left, hand = (
        game.table ^ taken if taken else game.table | card,
        game.hands[seat_after(plan, game.turn)],
    )
    promise, total = float(gain_of(plan, game, move, greedy)), total_of(left)
    value = plan.total - total if plan.fifteen else total
    if left and 1 <= value <= 10 and hand & of_rank(value):
        promise -= float(greedy.scopa) * _SWEEP
    if not taken and hand & of_rank(face_value(card_of(move))):
        promise -= _MATCHED
    return promise


@outlined
def _expand(plan: Plan, greedy: Policy, node: Node, ledger: Ledger, room: Ints) -> None:
    """List a node's moves that differ, with the most promising first."""
    found, count = find_moves(plan, node.game, room), 0
    ledger.budget -= found // 8
    if ledger.rival_is_greedy and not node.is_ours:
        room[0], found = greediest(plan, node.game, greedy, room, found), 1
    if found > _MOST_MOVES:
        ledger.budget, found = -1, 0
    for i in range(found):
        move, place, promise = room[i], count, _HUGE
        if node.key and has_earlier_twin(node.game, node.stakes, move):
            continue
        if found > 1 and move != node.best_move:
            promise = _promise(plan, greedy, node.game, move)
        while place and node.promise[place - 1] < promise:
            node.moves[place], node.promise[place] = node.moves[place - 1], node.promise[place - 1]
            place -= 1
        node.moves[place], node.promise[place] = move, promise
        count += 1
    node.count, node.tried, node.best = count, 0, -_HUGE if node.is_ours else _HUGE


@inner
def _descend(plan: Plan, node: Node, child: Node) -> bool:
    """Make the node's next move in its child, unless none is left or they are cut off."""
    child.floor = max(node.floor, node.best) if node.is_ours else node.floor
    child.ceiling = node.ceiling if node.is_ours else min(node.ceiling, node.best)
    if child.floor >= child.ceiling or node.tried == node.count:
        return False
    assign(child.game, node.game)
    play(plan, child.game, node.moves[node.tried])
    child.key, child.best_move = 0, ANY_MOVE
    node.tried += 1
    return True


class Tools(NamedTuple):
    """All that a search works with."""

    plan: Plan
    scoring: Structs
    greedy: Policy
    stack: Structs
    table: Structs
    ledger: Ledger
    room: Ints


@outlined
def _search(tools: Tools, move: int, floor: float, ceiling: float) -> float:
    """The value of a move from the game at the bottom of the stack, or a bound past the window."""
    plan, scoring, greedy, stack, table, ledger, room = tools
    root, depth = stack[0], 0
    root.is_ours, root.floor, root.ceiling = (
        side_of(plan, root.game.turn) == ledger.side,
        floor,
        ceiling,
    )
    root.moves[0], root.count, root.tried, root.best = move, 1, 0, -_HUGE if root.is_ours else _HUGE
    if move == ANY_MOVE:
        _expand(plan, greedy, root, ledger, room)
    while ledger.budget >= 0:
        if _descend(plan, stack[depth], stack[depth + 1]):
            depth += 1
            ledger.budget -= 1
            node = stack[depth]
            # With one card each, a position is quicker to solve than to find.
            if popcount(movers_hand(node.game)) > 1 or node.game.top < END:
                _identify(plan, scoring, node, ledger)
            if is_over(node.game):
                score(plan, scoring, node.game)
                node.best = _utility(plan, node.game, ledger)
            elif not (node.key and _recall(node, _bounds_of(node, table))):
                node.is_ours = side_of(plan, node.game.turn) == ledger.side
                _expand(plan, greedy, node, ledger, room)
                continue
        elif depth == 0:
            break
        elif stack[depth].key:
            _remember(stack[depth], _bounds_of(stack[depth], table))
        depth -= 1
        parent, value = stack[depth], stack[depth + 1].best
        if value > parent.best if parent.is_ours else value < parent.best:
            parent.best, parent.best_move = value, parent.moves[parent.tried - 1]
    return float(root.best)


@inner
def _value(tools: Tools, move: int, guess: float) -> float:
    """Close in on a move's value, from a guess."""
    low, high = -_HUGE, _HUGE
    while low < high and tools.ledger.budget >= 0:
        ceiling = max(guess, low + 1) if tools.ledger.by_margin else _HUGE
        floor = ceiling - 1 if tools.ledger.by_margin else -_HUGE
        guess = _search(tools, move, floor, ceiling)
        low, high = guess if guess > floor else low, guess if guess < ceiling else high
    return guess


@entry
def solve_worlds(tools: Tools, hands: Ints, moves: Ints, values: Doubles) -> None:
    guess = 0.0
    for world in range(len(hands)):
        for seat in range(tools.plan.players):
            tools.stack[0].game.hands[seat] = hands[world, seat]
        for i in range(len(moves)):
            values[world, i] = guess = _value(tools, moves[i], guess)


@entry
def follow(tools: Tools, move: int, value: float, line: Ints) -> int:
    """Play the game out from a move of a known value, by moves that keep it. Give their number."""
    root, count = tools.stack[0], 0
    while tools.ledger.budget >= 0:
        play(tools.plan, root.game, move)
        line[count], count = move, count + 1
        if is_over(root.game):
            break
        root.best_move = ANY_MOVE
        _search(tools, ANY_MOVE, value - _NEAR, value + _NEAR)
        move = root.best_move
    return count
