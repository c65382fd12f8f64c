import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn import calibration, isotonic, metrics

import mlnotes as ml
from tests.numerics.rankings import scored

pytestmark = pytest.mark.filterwarnings("error")


def forecasts(seed, classes=3, rows=200, temperature=2.0):
    """Labels, and probabilities that dividing the logits by `temperature` would calibrate."""
    rng = np.random.default_rng(seed)
    logits = rng.normal(scale=2, size=(rows, classes))
    y = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    weights = rng.integers(4, size=rows) if seed % 2 else None
    return y, special.softmax(temperature * logits, axis=1), weights


@pytest.mark.parametrize("seed", range(6))
def test_brier_score_agrees_with_scikit_learn(seed):
    y, table, weights = forecasts(seed, classes=2 + seed % 3)
    expected = metrics.brier_score_loss(y, table, sample_weight=weights, scale_by_half=False)
    assert ml.brier_score(y, table, weights=weights) == pytest.approx(expected)
    expected = metrics.brier_score_loss(y == 1, table[:, 1], sample_weight=weights)
    assert ml.brier_score(y == 1, table[:, 1:2], weights=weights) == pytest.approx(expected)


def test_columns_go_by_labels_then_by_name_then_in_sorted_order():
    y, table, _ = forecasts(0)
    expected, words = ml.brier_score(y, table), np.array(["cat", "dog", "owl"])
    named = {words[k]: table[:, k] for k in (2, 0, 1)}
    for given in (named, pd.DataFrame(named), pl.DataFrame(named), pd.DataFrame(table), table):
        assert ml.brier_score(words[y], given) == pytest.approx(expected)
    for labels, given, options in [
        (y, {str(k): table[:, k] for k in (2, 0, 1)}, {}),
        (words[y], {f".pred_{name}": column for name, column in named.items()}, {}),
        (y + 1, pd.DataFrame(table), {}),
        (words[y], table[:, ::-1], {"labels": words[::-1]}),
    ]:
        assert ml.brier_score(labels, given, **options) == pytest.approx(expected)


def test_a_class_may_be_absent_where_its_column_is_plain():
    assert ml.brier_score([0, 2], np.eye(3)[[0, 2]]) == 0
    assert ml.brier_score([1, 2], np.eye(3)[[0, 1]], labels=[1, 2, 3]) == 0


@pytest.mark.parametrize(
    ("y", "given", "options", "message"),
    [
        ([0, 1], [0.2, 1.7], {}, "from 0 to 1"),
        ([0, 1], [0.2, np.nan], {}, "missing"),
        ([0, 1], [0.2], {}, "lengths differ"),
        (["a", "b"], [0.2, 0.7], {}, "positive="),
        ([0, 1], [0.2, 0.7], {"labels": [0, 1]}, "for one column"),
        ([0, 1], [[0.5, 0.5], [0.2, 0.6]], {}, "Row 1 .* adds up to 0.8"),
        ([0, 1], np.eye(2), {"positive": 1}, "drop positive="),
        ([1, 2], np.eye(3)[:2], {}, "3 columns and the truth has 2 labels"),
        ([0, 1], np.eye(2), {"labels": [0, 0]}, "each of the 2 columns once"),
        (["a", "b"], {"a": [1, 0], "c": [0, 1]}, {}, "do not name the classes"),
    ],
)
def test_unclear_probabilities_are_refused(y, given, options, message):
    for call in (
        ml.brier_score,
        ml.calibration_curve,
        lambda y, p, **o: ml.fit_temperature(p, y, **o),
    ):
        with pytest.raises(ValueError, match=message):
            call(y, given, **options)


@pytest.mark.parametrize("bins", [1, 4, 10, 15])
def test_calibration_curve_agrees_with_scikit_learn(bins):
    y, table, _ = forecasts(bins, classes=2, rows=40)
    curve = ml.calibration_curve(y, table[:, 1], bins=bins)
    expected = calibration.calibration_curve(y, table[:, 1], n_bins=bins)
    assert_allclose([curve.observed, curve.predicted], expected)
    counts = np.histogram(table[:, 1], bins, (0, 1))[0]
    assert_array_equal(curve.counts, counts[counts > 0])
    assert curve.ece == pytest.approx(curve.counts @ np.abs(np.subtract(*expected)) / 40)


@pytest.mark.parametrize("bins", [10, 49, 100])
def test_a_bin_includes_its_upper_end_however_it_rounds(bins):
    p = np.arange(bins + 1) / bins
    assert ml.calibration_curve(p > 0.5, p, bins=bins).counts.tolist() == [2] + [1] * (bins - 1)


def test_a_table_is_judged_by_its_likeliest_class_and_weights_are_repeats():
    y, table, weights = forecasts(1)
    right, top = table.argmax(axis=1) == y, table.max(axis=1)
    assert ml.calibration_curve(y, table) == ml.calibration_curve(right, top)
    weighted = ml.calibration_curve(right, top, weights=weights)
    repeated = ml.calibration_curve(right.repeat(weights), top.repeat(weights))
    assert_array_equal(weighted.counts, repeated.counts)
    assert weighted.ece == pytest.approx(repeated.ece)


@pytest.mark.parametrize("seed", range(24))
def test_isotonic_map_agrees_with_scikit_learn_between_and_beyond_the_scores(seed):
    y, scores, weights = scored(seed, most=2000 if seed > 19 else 60)
    weights = weights * np.linspace(0.1, 3, len(y)) if seed % 3 == 0 else None
    theirs = isotonic.IsotonicRegression(out_of_bounds="clip").fit(scores, y, weights)
    at = np.r_[scores, np.linspace(-6, 8, 200)]
    assert_allclose(ml.fit_isotonic(scores, y, weights=weights)(at), theirs.predict(at), atol=1e-9)


def test_isotonic_map_takes_infinite_scores_and_words():
    scores = [-np.inf, 0, 1, np.inf]
    recalibrate = ml.fit_isotonic(scores, ["no", "yes", "no", "yes"], positive="yes")
    assert recalibrate(scores).tolist() == [0, 0.5, 0.5, 1]
    assert recalibrate(7) == pytest.approx(0.5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("temperature", [0.001, 0.3, 1, 3, 30])
def test_temperature_minimizes_the_log_loss(seed, temperature):
    y, table, weights = forecasts(
        seed, classes=2 + seed, rows=200 if seed else 5000, temperature=temperature
    )

    def loss(log_temperature):
        logs = special.log_softmax(np.log(table) / np.exp(log_temperature), axis=1)
        return -np.average(logs[np.arange(len(y)), y], weights=weights)

    best = np.exp(optimize.minimize_scalar(loss).x)
    scale = ml.fit_temperature(table, y, weights=weights)
    assert scale.temperature == pytest.approx(best, rel=1e-5)
    assert_allclose(scale(table), special.softmax(np.log(table) / scale.temperature, axis=1))


def test_one_column_is_scaled_as_its_table_would_be():
    y, table, _ = forecasts(0, classes=2, temperature=1.5)
    given = table.copy()
    of_column, of_table = ml.fit_temperature(table[:, 1], y), ml.fit_temperature(table, y)
    assert_allclose(of_column(table[:, 1]), of_table(table)[:, 1], rtol=1e-6)
    assert of_column(0.5) == 0.5
    assert_array_equal(table, given)


def test_certainty_that_was_wrong_is_softened_to_the_share_that_was_right():
    assert ml.fit_temperature([1, 1, 1, 1], [1, 1, 1, 0])([1, 0]) == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize("sure", [0.5, 0.6, 0.7, 0.9, 0.99])
def test_rounding_does_not_make_a_coin_toss_better_than_chance(sure):
    fits = [ml.fit_temperature([sure] * 2 * n, [0, 1] * n) for n in range(1, 30)]
    assert {fit.temperature for fit in fits} == {np.inf}


def test_temperature_at_its_two_limits():
    useless = ml.fit_temperature([0.9, 0.2], [0, 1])
    assert (useless.temperature, useless(0.9)) == (np.inf, 0.5)
    with pytest.raises(ValueError, match="right in every row"):
        ml.fit_temperature([0.9, 0.2], [1, 0])
