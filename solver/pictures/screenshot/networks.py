"""Two small networks. `tests/bench/fit_screenshots.py` fits their weights to drawn screenshots.

It runs these very functions on batches, and gives its own library for `arrays`.
"""

from __future__ import annotations

import io
from base64 import b85decode
from collections.abc import Mapping
from typing import Any

import numpy as np

from .canvas import Array

Weights = Mapping[str, Array]
ROUNDS = 3
MOST_DEVIATIONS = 5


def unpacked(text: str) -> Weights:
    with np.load(io.BytesIO(b85decode("".join(text.split())))) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def piece_odds(
    weights: Weights, own: Array, pairs: Array, shares: Array, arrays: Any = np
) -> tuple[Array, Array]:
    """Log odds: [look, piece], and [look, look] that the two are the same piece.

    In each round, every look hears from every other what it is like, and how the two compare.
    """
    looks = _layer(weights, "looks", _layer(weights, "own", _even(weights, "own", own)).clip(0))
    pairs = _even(weights, "pairs", pairs)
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


def board_odds(weights: Weights, evidence: Array) -> Array:
    """The log odds that a reading has found a board's room, against there being no board."""
    evidence = _even(weights, "evidence", evidence)
    hidden = _layer(weights, "hidden", evidence).clip(0)
    odds: Array = _layer(weights, "odds", hidden) + _layer(weights, "direct", evidence)
    return odds[..., 0]


def _even(weights: Weights, name: str, traits: Array) -> Array:
    """In standard deviations. No trait that is far from all that was drawn may decide alone."""
    even: Array = (traits - weights[f"{name}_mean"]) / weights[f"{name}_spread"]
    return even.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)


def _layer(weights: Weights, name: str, values: Array) -> Array:
    found: Array = values @ weights[name] + weights[f"{name}_bias"]
    return found
