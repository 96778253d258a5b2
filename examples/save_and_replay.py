"""Save a match in mid-play, resume it, and step through it again."""

import random
import tempfile
from pathlib import Path

import scopa
from scopa import bots

match = scopa.new_match(scopa.variants.ESCOBA, seed=3)
for _ in range(5):
    match = scopa.apply(match, scopa.legal_moves(match)[0])

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "match.json")
    path.write_text(scopa.to_json(match, indent=1), encoding="utf-8")
    resumed = scopa.from_json(path.read_bytes(), expect=scopa.MatchState)
print("Resumed unchanged:", resumed == match)

finished = bots.play_match([bots.get("medium")] * 2, resumed, random.Random(1))
for step in scopa.replay(finished):
    if step.round.is_over:
        print(f"After move {step.move_count}: {step.totals}")
