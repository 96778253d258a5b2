"""Find the groups of cards that add up to a total."""

from collections.abc import Sequence

from scopa._core.cards.card import Card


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


def fewest_totalling(total: int, cards: Sequence[Card]) -> int:
    """The size of the smallest group, or more than there are cards if there is none."""
    impossible = len(cards) + 1
    sizes = [0] + [impossible] * total  # By the sum made.
    for card in cards:
        for made in range(total, card.value - 1, -1):
            sizes[made] = min(sizes[made], sizes[made - card.value] + 1)
    return sizes[total]
