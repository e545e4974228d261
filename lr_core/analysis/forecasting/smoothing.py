"""Averages that favour recent values, and weights that favour the better of several."""

import numpy as np

from lr_core.numerics.arrays import Floats


def fading_sums(values: Floats, keep: Floats) -> Floats:
    """Running sums along the last axis, in which each step back counts `keep` times as much."""
    sums = values * np.ones_like(keep)
    # Each pass doubles how far back a sum reaches, so a thousand values take ten passes.
    reach = 1
    while reach < sums.shape[-1]:
        sums[..., reach:] += keep * sums[..., :-reach]
        keep, reach = keep * keep, reach * 2
    return sums


def shares(misses: Floats, evidence: float, favour: Floats | float = 1.0) -> Floats:
    """Weights that sum to 1, by each candidate's likelihood after `evidence` independent misses."""
    misses = misses + 1e-12  # perfect candidates tie
    weights = favour * (misses.min() / misses) ** evidence
    return weights / weights.sum()
