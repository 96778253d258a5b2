"""Learn how rounds end under each preset, which is all that match equity needs.

    python scripts/learn_equity.py

It rewrites src/scopa/bots/_evaluation/experience.json, in a few minutes on one core.
"""

import argparse
import json
from pathlib import Path
from random import Random

from scopa import bots, variants
from scopa.bots._evaluation import experience
from scopa.bots._evaluation.budget import Budget
from scopa.bots._evaluation.experience import STORE, learn

OTHER_SEATINGS = [("scopa", 3), ("escoba", 4), ("chkobba", 4), ("cirulla", 2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=800, help="for each game")
    parser.add_argument("--bot", default="hard", choices=bots.names())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(experience.__file__).with_name(STORE))
    options = parser.parse_args()

    presets = [(name, variants.get(name).players) for name in variants.names()]
    lines = []
    for preset, players in presets + OTHER_SEATINGS:
        rules = variants.get(preset).replace(players=players)
        rng = Random(f"{options.seed}/{preset}/{players}")
        learned = learn(rules, bots.get(options.bot), options.rounds, rng, Budget())
        results = [(*result, times) for result, times in learned.results.most_common()]
        game = {"preset": preset, "players": players, "results": results}
        lines.append(json.dumps(game, separators=(",", ":")))
        print(f"{preset} for {players}: {len(results)} different results", flush=True)
    options.out.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    main()
