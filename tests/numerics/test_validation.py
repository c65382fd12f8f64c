from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import metrics
from sklearn.base import ClassifierMixin
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, LeaveOneGroupOut, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import mlnotes as ml
from mlnotes._support import measured
from mlnotes._support.progress import with_progress

DATA = ml.datasets.two_gaussians(60, rng=0)
SPLITS = ml.kfold(60, 4, stratify=DATA.y, rng=0)
BACKWARDS = np.arange(60)[::-1]


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (DATA.X, DATA.y),
        (DATA.X.tolist(), DATA.y.tolist()),
        (pd.DataFrame(DATA.X, index=BACKWARDS), pd.Series(DATA.y, index=BACKWARDS)),
        (pl.DataFrame(DATA.X), pl.Series(DATA.y)),
        (DATA.X, np.c_[np.array(["no", "yes"])[DATA.y]]),
    ],
)
def test_matches_scikit_learn(X, y):
    expected = cross_val_score(KNeighborsClassifier(), DATA.X, DATA.y, cv=SPLITS)
    assert_allclose(ml.cross_validate(ml.fit_knn, X, y, SPLITS, ml.accuracy), expected)


def test_a_metric_of_scores():
    found = ml.cross_validate(
        lambda X, y: ml.fit_naive_bayes(X, y).probability, DATA.X, DATA.y, SPLITS, ml.roc_auc
    )
    expected = cross_val_score(GaussianNB(), DATA.X, DATA.y, cv=SPLITS, scoring="roc_auc")
    assert_allclose(found, expected)


def test_scikit_learn_models_splitters_and_sparse_rows():
    def fit(X, y):
        return KNeighborsClassifier().fit(X, y).predict

    X, pairs = sparse.csr_array(DATA.X), list(KFold(3).split(DATA.X))
    masks = [[np.isin(range(60), side) for side in pair] for pair in pairs]
    expected = cross_val_score(KNeighborsClassifier(), X, DATA.y, cv=KFold(3))
    for splits in (KFold(3), iter(pairs), masks):
        assert_allclose(ml.cross_validate(fit, X, DATA.y, splits, ml.accuracy), expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"splits": ml.kfold(50, 5)}, "X has 60"),
        ({"splits": []}, "splits is empty"),
        ({"splits": 5}, "such as kfold"),
        ({"splits": SPLITS[0]}, "lone pair"),
        ({"splits": [(range(30), range(29, 60))]}, "tests on rows that it trains on"),
        ({"splits": [(range(30), [60])]}, "from 0 to 59"),
        ({"splits": [(range(30), [-1])]}, "from 0 to 59"),
        ({"splits": [(range(30), [])]}, "from 0 to 59"),
        ({"y": DATA.y[1:]}, "lengths differ"),
        ({"fit": lambda X, y: None}, "model.predict"),
        ({"fit": GaussianNB}, "is the class"),
        ({"fit": LinearSVC(), "metric": ml.log_loss}, "does not give"),
        ({"fit": lambda X, y: lambda X: X[:, 0] > 0, "metric": ml.roc_auc}, "look like labels"),
        ({"fit": lambda X, y: lambda X: 1.0 * (X[:, 0] > 0), "metric": ml.log_loss}, "like labels"),
        ({"metric": lambda y, p: np.mean((y - p) ** 2)}, "predict="),
        ({"metric": lambda y, scores: ml.roc_auc(y, scores)}, "predict="),
        ({"metric": lambda y, p: 0, "predict": "scores", "y": DATA.y + 1}, "positive="),
        ({"fit": SVC(kernel="precomputed")}, "square"),
        ({"metric": lambda y, p: 0, "weights": np.ones(60)}, "named weights"),
        ({"groups": np.arange(60) // 6}, "on both sides"),
        ({"groups": np.arange(60) // 6, "splits": list(SPLITS)}, "on both sides"),
    ],
)
def test_refusals(arguments, message):
    usual = {"fit": ml.fit_knn, "X": DATA.X, "y": DATA.y, "splits": SPLITS, "metric": ml.accuracy}
    with pytest.raises(ValueError, match=message):
        ml.cross_validate(**usual | arguments)


def test_progress_is_shown_only_when_asked(capsys):
    ml.cross_validate(ml.fit_knn, DATA.X, DATA.y, SPLITS, ml.accuracy)
    assert capsys.readouterr().err == ""
    ml.cross_validate(ml.fit_knn, DATA.X, DATA.y, SPLITS, ml.accuracy, progress=True)
    assert capsys.readouterr().err == "\r0/4\r1/4\r2/4\r3/4\r4/4\n"


def test_progress_writes_once_per_percent(capsys):
    assert list(with_progress(range(5000), 5000, True)) == list(range(5000))
    assert capsys.readouterr().err.count("\r") == 101


def by_hand(measure, column=1, y=DATA.y):
    fitted = ((GaussianNB().fit(DATA.X[a], y[a]), b) for a, b in SPLITS)
    return [measure(y[b], model.predict_proba(DATA.X[b])[:, column]) for model, b in fitted]


LEARNERS = {
    "ours": ml.fit_naive_bayes,
    "estimator": GaussianNB(),
    "pipeline": make_pipeline(StandardScaler(), GaussianNB()),
    "its predict": lambda X, y: make_pipeline(GaussianNB()).fit(X, y).predict,
    "its predict_proba": lambda X, y: GaussianNB().fit(X, y).predict_proba,
}


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize(
    ("metric", "oracle"),
    [
        (ml.roc_auc, metrics.roc_auc_score),
        (ml.average_precision, metrics.average_precision_score),
        (ml.break_even_point, ml.break_even_point),
        (ml.brier_score, metrics.brier_score_loss),
        (ml.log_loss, metrics.log_loss),
        (partial(ml.empirical_risk, ml.log_loss), metrics.log_loss),
        *((m, m) for m in (metrics.roc_auc_score, metrics.log_loss, metrics.brier_score_loss)),
    ],
)
def test_a_metric_of_scores_gets_scores(learner, metric, oracle):
    found = ml.cross_validate(LEARNERS[learner], DATA.X, DATA.y, SPLITS, metric)
    assert_allclose(found, by_hand(oracle), rtol=1e-6)


@pytest.mark.parametrize("fit", [ml.fit_naive_bayes, GaussianNB()])
@pytest.mark.parametrize(
    ("metric", "options"),
    [
        (ml.average_precision, {"positive": 1}),
        (partial(ml.average_precision, positive=1), {}),
        (metrics.average_precision_score, {}),
        (metrics.average_precision_score, {"positive": 1}),
        (lambda y, p: ml.average_precision(y == 1, p), {"positive": 1, "predict": "scores"}),
        (
            lambda y, p, positive: ml.average_precision(y, p, positive=positive),
            {"positive": 1, "predict": "scores"},
        ),
    ],
)
def test_the_scores_are_those_of_the_positive_class(fit, metric, options):
    found = ml.cross_validate(fit, DATA.X, DATA.y + 1, SPLITS, metric, **options)
    assert_allclose(found, by_hand(lambda y, p: metrics.average_precision_score(y == 0, p), 0))


@pytest.mark.parametrize("positive", ["ill", "well"])
def test_a_decision_function_points_to_the_positive_class(positive):
    y, model = np.array(["well", "ill"])[DATA.y], LinearSVC()
    found = ml.cross_validate(model, DATA.X, y, SPLITS, ml.roc_auc, positive=positive)
    assert_allclose(found, cross_val_score(model, DATA.X, y, cv=SPLITS, scoring="roc_auc"))
    assert not hasattr(model, "coef_")


@pytest.mark.parametrize("metric", [ml.log_loss, metrics.log_loss])
def test_probabilities_of_three_classes(metric):
    birds = ml.datasets.penguins()
    splits, model = ml.kfold(len(birds.y), 3, rng=0), GaussianNB()
    expected = cross_val_score(model, birds.X, birds.y, cv=splits, scoring="neg_log_loss")
    assert_allclose(ml.cross_validate(model, birds.X, birds.y, splits, metric), -expected)


def test_a_metric_of_ones_own():
    run = partial(ml.cross_validate, GaussianNB(), DATA.X, DATA.y, SPLITS)
    assert_allclose(run(ml.zero_one_loss), run(ml.error_rate))
    for predict, same in (("labels", ml.error_rate), ("probabilities", ml.brier_score)):
        assert_allclose(run(lambda y, p: np.mean((y - p) ** 2), predict=predict), run(same))


@pytest.mark.parametrize("metric", [ml.error_rate, ml.zero_one_loss, metrics.zero_one_loss])
def test_weights_and_groups_follow_their_rows(metric):
    rows, seen = np.arange(60), []

    def fit(X, y, weights, groups):
        seen.append((weights == X + 1).all() and (groups == X // 6).all())
        return np.zeros_like

    given = {"weights": rows + 1, "groups": rows // 6}
    for splitter in (GroupKFold(3), LeaveOneGroupOut()):
        tests = [test for _, test in splitter.split(rows, groups=rows // 6)]
        expected = [np.average(DATA.y[test], weights=test + 1) for test in tests]
        assert_allclose(ml.cross_validate(fit, rows, DATA.y, splitter, metric, **given), expected)
    assert seen == [True] * 13


WORDS = [["good"] * int(1 + abs(a)) if b > 0 else ["bad"] for a, b in DATA.X]


@pytest.mark.parametrize(
    ("X", "steps"),
    [
        (sparse.coo_matrix(DATA.X), []),
        ([" ".join(words) for words in WORDS], [CountVectorizer()]),
        (WORDS, [CountVectorizer(analyzer=list)]),
        ([{words[0]: len(words)} for words in WORDS], [DictVectorizer()]),
    ],
    ids=["sparse", "documents", "tokens", "records"],
)
def test_rows_of_any_kind(X, steps):
    model = make_pipeline(*steps, LogisticRegression())
    expected = cross_val_score(model, X, DATA.y, cv=SPLITS, scoring="roc_auc")
    assert_allclose(ml.cross_validate(model, X, DATA.y, SPLITS, ml.roc_auc), expected)


def test_documents_are_not_copied():
    documents = ["x" * 1000] + ["short"] * 59

    def fit(X, y):
        assert {id(document) for document in X} <= set(map(id, documents))
        return lambda new: np.zeros(len(new))

    assert len(ml.cross_validate(fit, documents, DATA.y, SPLITS, ml.accuracy)) == 4


@pytest.mark.parametrize("name", ["roc_auc", "neg_log_loss", "f1"])
def test_a_scikit_learn_scorer_gets_the_estimator(name):
    data = ml.datasets.two_gaussians(90, rng=0)
    splits, scorer = ml.kfold(90, 3, rng=0), metrics.get_scorer(name)
    expected = cross_val_score(LogisticRegression(), data.X, data.y, cv=splits, scoring=name)
    found = ml.cross_validate(LogisticRegression(), data.X, data.y, splits, scorer)
    assert found == pytest.approx(expected)


def test_any_function_of_estimator_rows_and_labels_is_a_scorer():
    def scorer(clf, rows, labels):
        return clf.score(rows, labels)

    expected = cross_val_score(GaussianNB(), DATA.X, DATA.y, cv=SPLITS, scoring=scorer)
    for each in (scorer, metrics.check_scoring(GaussianNB())):
        assert_allclose(ml.cross_validate(GaussianNB(), DATA.X, DATA.y, SPLITS, each), expected)


def test_a_metric_is_called_on_the_test_rows_alone_whatever_it_mentions():
    seen = []

    def metric(y, prediction):
        seen.append(ml.roc_auc)
        return np.mean(y == prediction)

    run = partial(ml.cross_validate, ml.fit_knn, DATA.X, DATA.y, SPLITS)
    assert_allclose(run(metric, predict="labels"), run(ml.accuracy))
    assert len(seen) == len(SPLITS)


@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
def test_a_precomputed_kernel_is_cut_by_column_too(wrap):
    model, kernel = make_pipeline(SVC(kernel="precomputed")), DATA.X @ DATA.X.T
    expected = cross_val_score(model, kernel, DATA.y, cv=SPLITS, scoring="roc_auc")
    assert_allclose(ml.cross_validate(model, wrap(kernel), DATA.y, SPLITS, ml.roc_auc), expected)


@pytest.mark.parametrize(("package", "module"), [("mlnotes", ml), ("sklearn", metrics)])
def test_every_listed_measure_exists(package, module):
    for kind, names in measured.TAKES[package].items():
        assert {measured.takes(getattr(module, name)) for name in names.split()} == {kind}


def test_a_listed_measure_has_the_direction_of_scikit_learns_scorer():
    scorers = [metrics.get_scorer(name) for name in metrics.get_scorer_names()]
    signs = {s._score_func: s._sign > 0 for s in scorers if measured.takes(s._score_func)}
    assert len(signs) > 20 and {f: measured.higher_is_better(f) for f in signs} == signs
    ours = ml.r_squared, ml.brier_score, partial(ml.empirical_risk, ml.log_loss), len
    assert list(map(measured.higher_is_better, ours)) == [True, False, False, None]


def test_an_estimator_made_of_mixins_alone():
    class Always(ClassifierMixin):
        def fit(self, X, y):
            return self

        def predict(self, X):
            return np.ones(len(X))

    found = ml.cross_validate(Always(), DATA.X, DATA.y, SPLITS, ml.accuracy)
    assert_allclose(found, [DATA.y[test].mean() for _, test in SPLITS])
