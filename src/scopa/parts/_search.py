"""Find the groups of cards that add up to a total."""

from collections.abc import Sequence

from scopa._cards import Card


def groups_totalling(total: int, cards: Sequence[Card]) -> list[int]:
    """Each group as a mask. No dead end is entered, so the work grows with the answers."""
    # Bit t of reachable[n] is set when some of the first n cards add up to t.
    sums = 1
    reachable = [sums]
    for card in cards:
        sums |= sums << card.value
        reachable.append(sums)

    groups: list[int] = []
    if not sums >> total & 1:
        return groups
    pending = [(len(cards), total, 0)]
    while pending:
        count, missing, group = pending.pop()
        while reachable[count] >> missing & 1:
            count -= 1
            card = cards[count]
            rest = missing - card.value
            if rest == 0:
                groups.append(group | 1 << card.index)
            elif rest > 0 and reachable[count] >> rest & 1:
                pending.append((count, rest, group | 1 << card.index))
    return groups
