"""Two small networks. `tests/bench/fit_screenshots.py` fits their weights to drawn screenshots.

The fitting calls these same functions, with PyTorch for `arrays`.
"""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ..arrays.colours import NumArray

Weights = Mapping[str, NumArray]
ROUNDS = 3
MOST_DEVIATIONS = 5
GRAIN = 1 / 32


@cache
def fitted(network: str) -> Weights:
    """The weights of "pieces" or "boards". A matrix is stored as whole numbers of `GRAIN`."""
    stored = json.loads(pkgutil.get_data(__name__, f"fitted_{network}.json") or b"")
    arrays = {name: np.array(values, np.float32) for name, values in stored.items()}
    return {name: it * GRAIN if it.ndim > 1 else it for name, it in arrays.items()}


def as_json(weights: Weights) -> str:
    """What `fitted` reads, with a line for each array."""
    lines = []
    for name, array in weights.items():
        if array.ndim > 1:
            values = np.rint(array / GRAIN).astype(int).tolist()
        else:
            values = [float(f"{value:.5g}") for value in array]
        lines.append(f'"{name}":{json.dumps(values, separators=(",", ":"))}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def piece_odds(
    weights: Weights, own: NumArray, pairs: NumArray, shares: NumArray, arrays: Any = np
) -> tuple[NumArray, NumArray]:
    """Log odds: [look, piece], and [look, look] that the two are the same piece.

    This is message passing. In each round, every look gets a message from every other look, made
    from the state of both and from how the two compare.
    """
    looks = _layer(
        weights, "looks", _layer(weights, "own", _standardised(weights, "own", own)).clip(0)
    )
    pairs = _standardised(weights, "pairs", pairs)
    for at in range(ROUNDS):
        hearer, speaker = (_layer(weights, f"{it}{at}", looks) for it in ("hearer", "speaker"))
        said = (
            _layer(weights, f"pairs{at}", pairs) + hearer[..., None, :] + speaker[..., None, :, :]
        )
        said = said.clip(0)
        heard = arrays.amax(said, -2), (said * shares[..., None, :, None]).sum(-2)
        thought = _layer(weights, f"thought{at}", arrays.concatenate([looks, *heard], -1))
        looks = looks + _layer(weights, f"change{at}", thought.clip(0))
    same = _layer(weights, "same", said)[..., 0]
    return _layer(weights, "pieces", looks), same + same.swapaxes(-1, -2)


def board_odds(weights: Weights, evidence: NumArray) -> NumArray:
    """The log odds that a reading has found a board's room, against there being no board."""
    evidence = _standardised(weights, "evidence", evidence)
    hidden = _layer(weights, "hidden", evidence).clip(0)
    odds: NumArray = _layer(weights, "odds", hidden) + _layer(weights, "direct", evidence)
    return odds[..., 0]


def _standardised(weights: Weights, name: str, traits: NumArray) -> NumArray:
    """In standard deviations, and clipped, so that one outlying trait cannot decide alone."""
    even: NumArray = (traits - weights[f"{name}_mean"]) / weights[f"{name}_spread"]
    return even.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)


def _layer(weights: Weights, name: str, values: NumArray) -> NumArray:
    found: NumArray = values @ weights[name] + weights[f"{name}_bias"]
    return found
