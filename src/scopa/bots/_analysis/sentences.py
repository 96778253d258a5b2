"""The sentence for each kind of reason. It is about the `move` that it stands under."""

from scopa._core.words import marked

SENTENCES = {
    "only-move": marked("{move} is the only legal move."),
    "too-many": marked("There are too many moves to look into this one."),
    "gains-most": marked("Of the many moves, {move} gains the most at once."),
    # What a move wins.
    "sweeps": marked("{move} clears the table, for {sweep}."),
    "misses-sweep": marked("{move} passes up a sweep."),
    "earns": marked("{move} scores {points} at once, for {category}."),
    "earns-less": marked("{move} scores less at once for {category}."),
    "secures": marked("{move} secures {category}."),
    "fails-to-secure": marked("{move} misses the chance to secure {category}."),
    "wins-cards": marked("{move} takes {cards}, toward {category}."),
    "banks": marked("{move} goes to your pile, toward {category}."),
    "misses-cards": marked("{move} misses the chance to win {cards}, toward {category}."),
    "wins-more": marked("{move} wins {count} cards, and {other} only {other_count}."),
    "wins-fewer": marked("{move} wins only {count} cards, where {other} wins {other_count}."),
    "captures": marked("{move} wins {count} cards, and {other} none."),
    "takes-nothing": marked("{move} takes nothing, where {other} wins {other_count} cards."),
    "last-capture": marked("{move} keeps the last capture more often than {other}."),
    "loses-last-capture": marked("{move} gives up the last capture more often than {other}."),
    # What it keeps, and what it leaves.
    "keeps": marked("{move} lets you keep {kept}, toward {category}."),
    "lays": marked("{move} is left on the table, and it counts for {category}."),
    "lays-prize": marked("{move} is left on the table, with {category} at stake."),
    "shields": marked("{move} makes {cards} harder to take."),
    "exposes": marked("{move} makes {cards} easier to take."),
    "shuts-out": marked("{move} leaves nothing to take for any {takers}."),
    "opens": marked("{move} leaves a capture for any {takers}."),
    "prepares": marked("{move} keeps {kept} in hand, which could then take {cards}."),
    "prepares-less": marked("{move} sets up less for your next turn than {other}."),
    "gives-sweep": marked("{move} lets the next player sweep."),
    "no-sweep": marked("{move} leaves the next player no sweep."),
    "fewer-sweeps": marked("{move} leaves less chance of a sweep than {other}."),
    "eleven": marked("{move} leaves {total} on the table, and no card can sweep more than ten."),
    "counted": marked(
        "{move} leaves {total} on the table, and no {total} is still out to sweep it."
    ),
    "safe-lead": marked(
        "{move} is the safer lead: you hold {held} of that rank, so a sweep "
        "has a chance of {chance}."
    ),
    "risky-lead": marked(
        "{move} is a riskier lead: you hold {held} of that rank, so a sweep "
        "has a chance of {chance}."
    ),
    # The theory of Scopone.
    "unpairs": marked("{move} unpairs {ranks}, against the dealer's side."),
    "unpairs-less": marked("{move} unpairs less than {other}, which suits the dealer's side."),
    "keeps-unpaired": marked("{move} keeps the ranks unpaired, against the dealer's side."),
    "pairs-for-rivals": marked("{move} pairs {ranks} again, which suits the dealer's side."),
    "pairs-again": marked("{move} pairs {ranks} again, as the dealer's side should."),
    "pairs-less": marked(
        "{move} leaves more ranks unpaired than {other}, which suits the leader's side."
    ),
    "keeps-paired": marked("{move} unpairs nothing, as the dealer's side should."),
    "unpairs-for-rivals": marked("{move} unpairs {ranks}, which suits the leader's side."),
    "whirlwind": marked(
        "{move} leaves the next player nothing to take, which can start a whirlwind."
    ),
    "no-whirlwind": marked("{move} misses the chance to start a whirlwind."),
    "anchor": marked("{move} leaves {cards} as an anchor: you hold the rest of that rank."),
    "no-anchor": marked("{move} leaves you no anchor on the table."),
    "safe-card": marked("{move} is a safe card: it is the last of its rank."),
    "unsafe-card": marked("{move} is not a safe card: someone else holds that rank."),
    "answers": marked("{move} answers the {rank} that your partner laid down."),
    "no-answer": marked("{move} does not answer the {rank} that your partner laid down."),
    "long-rank": marked("{move} asks your partner for a rank of which you hold {held}."),
    "short-rank": marked("{move} opens a rank of which you hold only {held}."),
    "seven-by-sum": marked("{move} wins a seven by a sum, as the leader's side should."),
    "no-seven-by-sum": marked("{move} misses the chance to win a seven by a sum."),
    "seven-waits": marked(
        "{move} keeps your seven back: the dealer's side waits for another to fall."
    ),
    "seven-laid": marked("{move} gives up a seven, where the dealer's side should wait."),
    # What was measured.
    "match": marked(
        "{move} has a chance of {chance} to win the match, while {other} has {other_chance}."
    ),
    "category-solved": marked("With best play, {move} does better than {other} on {category}."),
    "category-lost": marked("With best play, {move} does worse than {other} on {category}."),
    "category-gap": marked("On {category}, {move} gains about {gap} points more than {other}."),
    "category-loss": marked("On {category}, {move} loses about {gap} points."),
    "margin-gap": marked("In all, {move} gains about {gap} points more than {other}."),
    "margin-loss": marked("In all, {move} loses about {gap} points."),
    "same": marked("{move} comes to the same as {other}."),
    "all-equal": marked("{move} is about as good as any other move."),
    "equal": marked("{move} is about as good as {other}."),
    "equal-solved": marked("With best play, {move} ends the round on the same margin as {other}."),
    "equal-for-match": marked("For the match, {move} is about as good as {other}."),
    "too-close": marked("It is not certain that {move} is better than {other}."),
    "may-be-level": marked("{move} may be no worse than {other}."),
    "not-judged": marked("This position is too hard to judge, so the ranking is only a guess."),
    # Choices.
    "true-claim": marked("Claiming wins: the side is sure of {points}, and needs {target}."),
    "false-claim": marked("Claiming loses: the side is sure of {points}, but needs {target}."),
    "unclaimed": marked("{move} plays on, though a claim would win the match now."),
    "declares": marked("Declaring scores {points}, and shows the hand."),
    "undeclared": marked("{move} passes up {points} for declaring."),
    "keeps-cut": marked("A card that is kept joins the hand, in secret."),
    "tables-cut": marked("A card that is tabled is there for anyone to take."),
    "choice": marked("This choice is valued by the best play that can follow it."),
    "unchosen": marked("{move} promises less than {other}."),
}
