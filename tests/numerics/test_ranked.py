import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlnotes as ml
from mlnotes.metrics._ranked import rank, rivals
from tests.numerics.rankings import pair_grid, scored


@pytest.mark.parametrize("seed", range(20))
def test_placements_are_the_margins_of_the_grid_of_pairs(seed):
    y, scores, _ = scored(seed)
    placements = 1 - rank(y, scores).misplaced
    assert_allclose(placements[y == 1], pair_grid(y, scores).mean(axis=1))
    assert_allclose(placements[y != 1], pair_grid(y, scores).mean(axis=0))


@pytest.mark.parametrize("seed", range(20))
def test_some_rows_are_counted_as_if_they_were_ranked_alone(seed):
    y, scores, _ = scored(seed)
    rows, ranking = np.random.default_rng(seed).integers(len(y), size=len(y)), rank(y, scores)
    flagged = scores[rows] >= ranking.scores[:, None]
    expected = [flagged @ (y[rows] != 1).astype(int), flagged @ (y[rows] == 1).astype(int)]
    assert_array_equal(np.array(ranking.flagged_among(rows))[:, 1:], expected)


@pytest.mark.parametrize("seed", range(20))
def test_the_rivals_are_the_negatives_around_each_score_of_a_positive(seed):
    y, scores, _ = scored(seed)
    ill, well = scores[y == 1], scores[y != 1]
    expected = [
        [sum(ill == at), sum(well > at), sum(well == at), sum(well < at)]
        for at in np.unique(ill)[::-1]
    ]
    assert_array_equal(np.transpose(rank(y, scores).rivals()), expected)
    assert_array_equal(np.transpose(rivals(y, scores)), expected)


def test_the_two_zeros_tie():
    assert ml.roc_auc([0, 1], [-0.0, 0.0]) == 0.5
    assert ml.roc_curve([0, 1], [-0.0, 0.0]).tpr.tolist() == [0, 1]


def test_pairs_beyond_32_bits_are_counted():
    y = np.arange(200_000) % 2
    assert ml.roc_auc(y, y) == ml.roc_curve(y, y).auc == 1
