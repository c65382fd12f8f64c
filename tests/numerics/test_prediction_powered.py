import numpy as np
import pytest
from scipy import optimize, stats

import mlnotes as ml


def judged(rng, rows, share, right):
    """People's marks, and those of a judge that agrees with them this often."""
    human = rng.random(rows) < share
    return human * 1.0, (human == (rng.random(rows) < right)) * 1.0


@pytest.mark.parametrize("seed", range(10))
def test_the_weight_gives_about_the_least_variance_and_the_interval_is_the_normal_one(seed):
    rng = np.random.default_rng(seed)
    (y, f), rest = judged(rng, 3000, 0.6, 0.85), judged(rng, 9000, 0.6, 0.85)[1]

    def variance(weight):
        return stats.sem(y - weight * f, ddof=0) ** 2 + stats.sem(weight * rest, ddof=0) ** 2

    found = ml.prediction_powered(y, f, rest, level=0.9, method="standard")
    assert found.weight == pytest.approx(optimize.minimize_scalar(variance).x, abs=0.01)
    assert found.estimate == pytest.approx(y.mean() + found.weight * (rest.mean() - f.mean()))
    expected = stats.norm.interval(0.9, found.estimate, variance(found.weight) ** 0.5)
    assert (found.low, found.high) == pytest.approx(expected)


@pytest.mark.parametrize("judge", [[1, 1, 1, 1], [0, 0, 0, 1]], ids=["constant", "contrary"])
def test_a_useless_judge_leaves_the_mean_of_the_people(judge):
    found = ml.prediction_powered([1, 1, 1, 0] * 10, judge * 10, judge * 50)
    assert (found.estimate, found.weight) == (0.75, 0)


@pytest.mark.parametrize(("rows", "share", "right"), [(30, 0.9, 0.97), (50, 0.5, 0.8)])
def test_the_default_interval_holds_the_truth_on_few_rows(rows, share, right):
    rng, held = np.random.default_rng(0), []
    for _ in range(500):
        rest = judged(rng, 1000, share, right)[1]
        found = ml.prediction_powered(*judged(rng, rows, share, right), rest)
        held.append(found.low <= share <= found.high)
    assert np.mean(held) >= 0.93


def test_a_good_judge_narrows_the_interval():
    rng = np.random.default_rng(0)
    y, f = judged(rng, 400, 0.5, 0.95)
    found = ml.prediction_powered(y, f, judged(rng, 20_000, 0.5, 0.95)[1])
    alone = stats.binomtest(int(y.sum()), len(y)).proportion_ci()
    assert found.high - found.low < 0.6 * (alone.high - alone.low)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(([1], [1], [0, 1]), "two rows"), (([3, 3], [1, 2], [1, 2]), "one value")],
)
def test_refusals(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ml.prediction_powered(*arguments)
