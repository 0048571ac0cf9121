"""Fit the screenshot reader's networks to drawn screenshots, and write their weights.

    python tests/bench/fit_screenshots.py pieces FOLDER
    python tests/bench/fit_screenshots.py boards FOLDER

`pip install --group fit` gets what it needs. The drawn examples are kept in the folder. `boards`
learns from what `pieces` says, so it comes second. Seeds below 100,000 are left for measurements.
"""

import argparse
import pickle
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS.parent), str(TESTS)]

from skins import examples  # noqa: E402
from solver.pictures.screenshot import networks  # noqa: E402

PACKAGE = Path(networks.__file__).parent
SEEDS = {"pieces": range(100_000, 115_000), "boards": range(200_000, 201_500)}
SEEDS_PER_FILE = 500
WIDTH, SAID, HIDDEN = 48, 32, 24


def drawn(draw, seeds, folder):
    for at in range(0, len(seeds), SEEDS_PER_FILE):
        batch = seeds[at : at + SEEDS_PER_FILE]
        path = folder / f"{draw.__name__}-{batch.start}-{batch.stop}.pickle"
        if not path.exists():
            found = [it for seed in batch for it in draw(seed)]
            path.write_bytes(pickle.dumps(found))
        yield from pickle.loads(path.read_bytes())


def new_weights(layers, **traits):
    weights = {}
    for name, (inputs, outputs) in layers.items():
        weights[name] = (torch.randn(inputs, outputs) * 0.6 / inputs**0.5).requires_grad_()
        weights[f"{name}_bias"] = torch.zeros(outputs, requires_grad=True)
    for name, values in traits.items():
        weights[f"{name}_mean"], weights[f"{name}_spread"] = values.mean(0), values.std(0) + 0.02
    return weights


def descend(weights, batches, loss_of, epochs, decay):
    """`batches` gives a fresh list each time."""
    fitted = [it for it in weights.values() if it.requires_grad]
    optimiser = torch.optim.AdamW(fitted, weight_decay=decay, fused=True)
    steps = epochs * len(batches())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.1)
    for epoch in range(epochs):
        losses, listed = [], batches()
        for at in torch.randperm(len(listed)):
            optimiser.zero_grad()
            (loss := loss_of(*listed[at])).backward()
            torch.nn.utils.clip_grad_norm_(fitted, 1)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)


def shuffled(columns, size):
    for chosen in torch.randperm(len(columns[0])).split(size):
        yield [column[chosen] for column in columns]


def stacked(rows):
    return [torch.from_numpy(np.stack(column)).float() for column in zip(*rows, strict=True)]


def fit_pieces(seeds, folder):
    by_shape = defaultdict(list)
    for example in drawn(examples.named_rooms, seeds, folder):
        by_shape[len(example[0]), len(example[-1])].append(example)
    groups = [stacked(rows) for rows in by_shape.values()]
    own, pairs = (torch.cat([it[at][::20].flatten(0, -2) for it in groups]) for at in (0, 1))
    layers = {"own": (own.shape[1], WIDTH), "looks": (WIDTH, WIDTH)}
    for at in range(networks.ROUNDS):
        layers |= {f"{name}{at}": (WIDTH, SAID) for name in ("hearer", "speaker")}
        layers[f"pairs{at}"] = pairs.shape[1], SAID
        layers[f"thought{at}"], layers[f"change{at}"] = (WIDTH + 2 * SAID, WIDTH), (WIDTH, WIDTH)
    layers |= {"same": (SAID, 1), "pieces": (WIDTH, groups[0][-1].shape[-1])}
    weights = new_weights(layers, own=own, pairs=pairs)

    def loss_of(own, pairs, shares, pieces):
        # Real games are drawn otherwise, so no one trait may be relied on.
        mean, looks = weights["own_mean"], pieces.shape[1]
        odds, same = networks.piece_odds(
            weights, mean + dropout(own - mean, 0.15), pairs, shares, torch
        )
        loss = -(odds[:, :looks].log_softmax(-1) * pieces).sum()
        are_same = (pieces @ pieces.transpose(1, 2)).clip(0, 1)
        same = same[:, :looks, :looks]
        loss += binary_cross_entropy_with_logits(same, are_same, reduction="sum") / looks
        return loss / 128

    descend(weights, lambda: [it for by in groups for it in shuffled(by, 128)], loss_of, 26, 0.1)
    return weights


def fit_boards(seeds, folder):
    evidence, grades = stacked(drawn(examples.judged_readings, seeds, folder))
    traits = evidence.shape[-1]
    layers = {"hidden": (traits, HIDDEN), "odds": (HIDDEN, 1), "direct": (traits, 1)}
    weights = new_weights(layers, evidence=evidence[grades >= 0])

    def loss_of(evidence, grades):
        noise = 0.3 * weights["evidence_spread"] * torch.randn_like(evidence)
        odds = networks.board_odds(weights, evidence + noise).masked_fill(grades < 0, -99)
        # The last choice is that there is no board.
        chances = torch.nn.functional.pad(odds, (0, 1)).log_softmax(-1)
        grades = torch.nn.functional.pad(grades, (0, 1), value=0.5)
        best = grades.amax(-1, keepdim=True)
        wanted = grades == best, grades >= best.clip(max=1)
        choosing = -sum(chances.masked_fill(~it, -999).logsumexp(-1).mean() for it in wanted)
        is_board = (best[:, 0] >= 1).float()
        return choosing / 2 + binary_cross_entropy_with_logits(odds.amax(-1), is_board)

    descend(weights, lambda: list(shuffled([evidence, grades], 64)), loss_of, 120, 0.3)
    return weights


def main():
    fits = {"pieces": fit_pieces, "boards": fit_boards}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=fits)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pictures", type=int, help="how many to draw, if not the full number")
    parser.add_argument("--into", type=Path, default=PACKAGE, help="the folder for the weights")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    weights = fits[args.network](SEEDS[args.network][: args.pictures], args.folder)
    arrays = {name: it.detach().numpy() for name, it in weights.items()}
    (args.into / f"fitted_{args.network}.json").write_text(networks.as_json(arrays))


if __name__ == "__main__":
    main()
