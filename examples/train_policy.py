"""Train a small network on `rl.vector_env` until it beats the medium bot in the arena.

It needs the extras `rl` and `fast`, and PyTorch. The method is advantage actor-critic. One network
rates every legal action, so what it learns about one card serves for all the others.
"""

import argparse
import time
from itertools import pairwise
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from scopa import DECK, arena, rl

GAMES, ROLLOUT, WIDTH = 1024, 6, 64
RATE, TRACE_DECAY, ENTROPY_BONUS = 0.004, 0.7, 0.02
BLOCKS = rl.layout()
VALUE = torch.tensor([card.value for card in DECK])
# A plane of cards times this counts them by value. The zeros past 10 make look-ups safe.
BY_VALUE = nn.functional.one_hot(VALUE, 21).float()


def situation(seen: dict[str, Tensor]) -> Tensor:
    """What matters to every action alike."""
    ours, theirs = seen["piles"].chunk(2, dim=1)
    cards = [seen["hand"], seen["table"], ours - theirs, seen["unseen"] @ BY_VALUE[:, 1:11] / 4]
    return torch.cat([*cards, 5 * seen["scopas"], seen["stock_size"], seen["last_capturer"]], dim=1)


def relations(seen: dict[str, Tensor], games: Tensor, actions: Tensor) -> Tensor:
    """How the card that each action names stands to the other cards of its game."""
    hand, table, unseen = (seen[name] @ BY_VALUE for name in ("hand", "table", "unseen"))
    card = actions % 40
    value, total = VALUE[card], (seen["table"] @ VALUE.float()).long()[games]
    others = torch.arange(1, 10)
    # For each value on the table: how many cards would join it to make this card's value, and how
    # many unseen cards would take the two together.
    present = table[games, 1:10].clamp(max=1)
    below = table[games].gather(1, (value[:, None] - others).clamp(min=0))
    above = unseen[games].gather(1, value[:, None] + others)
    features = [
        table[games, value].clamp(max=1),
        seen["table"][games, card - card % 4],  # The coin of this value.
        (total == value).float(),
        (present * (below - (2 * others == value[:, None]).float())).sum(1).clamp(0, 1),
        (present * above).sum(1) / 4,
        hand[games, value] - 1,
        unseen[games, value] / 2,
        unseen[games, (total + value).clamp(max=20)] / 2,  # Sweepers, if it is laid down.
        unseen[games, (total - value).clamp(0, 20)] / 2,  # Sweepers, if it captures.
    ]
    return torch.stack(features, dim=1)


def layers(*sizes: int) -> nn.Sequential:
    network = nn.Sequential()
    for inputs, outputs in pairwise(sizes):
        network.extend([nn.ReLU(), nn.Linear(inputs, outputs)])
    return network


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.situation = nn.Linear(135, 2 * WIDTH)
        self.relations = nn.Linear(9, WIDTH)
        self.action = nn.Embedding(91, WIDTH)
        nn.init.normal_(self.action.weight, std=0.1)
        self.actor, self.critic = layers(WIDTH, WIDTH, 1), layers(WIDTH, WIDTH, 1)

    def forward(self, observations: dict[str, np.ndarray]) -> tuple[Tensor, Tensor]:
        """For each game: its actions' log chances, and the margin that it expects."""
        vectors = torch.from_numpy(observations["observation"])
        seen = {name: vectors[:, block] for name, block in BLOCKS.items()}
        games, actions = torch.from_numpy(observations["action_mask"]).nonzero(as_tuple=True)
        for_actor, for_critic = self.situation(situation(seen)).chunk(2, dim=1)
        hidden = for_actor.index_select(0, games) + self.action(actions)
        hidden = hidden + self.relations(relations(seen, games, actions))
        ratings = torch.full((len(vectors), 91), -1e4)
        ratings[games, actions] = self.actor(hidden)[:, 0]
        return ratings.log_softmax(dim=1), self.critic(for_critic)[:, 0]


def train(network: Network, updates: int, seed: int) -> None:
    envs = rl.vector_env(num_envs=GAMES, opponent="medium")
    optimizer = torch.optim.Adam(network.parameters(), RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, updates)
    observations, _ = envs.reset(seed=seed)
    margins: list[float] = []
    for update in range(1, updates + 1):
        rollout = []
        for _ in range(ROLLOUT):
            log_chances, expected = network(observations)
            chances = log_chances.exp() * torch.from_numpy(observations["action_mask"])
            # Draw by the running total, which is quicker than torch.multinomial.
            running = chances.detach().cumsum(dim=1)
            actions = torch.searchsorted(running, running[:, -1:] * (1 - torch.rand(GAMES, 1)))
            observations, rewards, over, _, _ = envs.step(actions[:, 0].numpy())
            margins += rewards[over].tolist()
            entropy = -(chances * log_chances).sum(dim=1)
            rollout.append((log_chances.gather(1, actions)[:, 0], entropy, expected, rewards, over))

        # Work backwards: each step's return blends the next estimate with the next return.
        with torch.no_grad():
            future = network(observations)[1]
        loss = torch.zeros(())
        for log_chance, entropy, expected, rewards, over in reversed(rollout):
            outcome = torch.where(torch.from_numpy(over), torch.from_numpy(rewards).float(), future)
            surprise = outcome - expected
            gain = surprise.detach() * log_chance + ENTROPY_BONUS * entropy
            loss = loss + (surprise.square() / 2 - gain).mean()
            future = torch.lerp(expected.detach(), outcome, TRACE_DECAY)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
        if update % 100 == 0:
            print(f"{update * ROLLOUT * GAMES:,} steps: margin {np.mean(margins):+.2f}")
            margins.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=600)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # The network is too small to gain from more.
    network, start = Network(), time.process_time()
    train(network, options.updates, options.seed)
    print(f"Trained in {time.process_time() - start:.0f} s of CPU time.")

    @torch.no_grad()
    def learner(observation: dict[str, np.ndarray], rng: Random) -> int:
        log_chances, _ = network({name: row[np.newaxis] for name, row in observation.items()})
        return int(log_chances.argmax())

    print(arena.compare(rl.as_bot(learner), "medium", deals=options.deals, seed=options.seed))


if __name__ == "__main__":
    main()
