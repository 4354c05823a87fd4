"""Make a typed table fit for a learner that takes only numbers."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline

from curvecast.measuring.learners import parts_of
from curvecast.reading.features import CATEGORIES, DATES, MOST_CATEGORIES, NUMBERS, TEXTS, kind_of

MOST_WORDS = 500  # of a column of free text
# Parameters that speak of the columns as the user has them, of scikit-learn and of the boosters.
OF_COLUMNS = (
    *("cat_features", "text_features", "categorical_features", "enable_categorical"),
    *("monotone_constraints", "interaction_constraints", "monotonic_cst", "interaction_cst"),
)


def prepares_itself(estimator: Any) -> bool:
    """A pipeline, a search around one, or a learner that has been told of columns."""
    params = estimator.get_params()
    told = any(str(params.get(name)) not in ("None", "False", "from_dtype") for name in OF_COLUMNS)
    return told or any(isinstance(part, Pipeline) for part in parts_of(estimator))


def is_plain(features: Any) -> bool:
    """Numbers without gaps, or an array, which is the caller's to prepare."""
    if not isinstance(features, pd.DataFrame):
        return True
    return all(kind.kind in "iufb" for kind in features.dtypes) and not features.isna().any(axis=None)


def plain_if_possible(features: Any) -> Any:
    """Numbers without gaps need no preparation, and fit faster as an array."""
    return (
        np.ascontiguousarray(features, float) if isinstance(features, pd.DataFrame) and is_plain(features) else features
    )


def with_dates_as_numbers(table: pd.DataFrame) -> pd.DataFrame:
    dates = [name for name, kind in table.dtypes.items() if kind.kind == "M"]
    parts = {}
    for name in dates:
        parts[f"{name}: years"] = (table[name] - table[name].min()) / pd.Timedelta(days=365.25)
        for part in ("month", "weekday", "hour"):
            if (values := getattr(table[name].dt, part)).nunique() > 1:
                parts[f"{name}: {part}"] = values
    return table.drop(columns=dates).assign(**parts)


def prepared(estimator: Any, features: Any) -> Any:
    """The estimator, if need be behind encoders and an imputer. These learn from the training rows alone."""
    if is_plain(features):
        return estimator
    from sklearn.compose import make_column_transformer
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.impute import SimpleImputer
    from sklearn.preprocessing import OneHotEncoder

    places: dict[str, list[int]] = {kind: [] for kind in (NUMBERS, CATEGORIES, TEXTS, DATES)}
    for place, (_, cells) in enumerate(features.items()):
        places[kind_of(cells)].append(place)
    encoder = OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=MOST_CATEGORIES, sparse_output=False)
    words = TfidfVectorizer(max_features=MOST_WORDS, sublinear_tf=True, token_pattern=r"\w+")
    prepare = make_column_transformer(
        (SimpleImputer(strategy="median", keep_empty_features=True), places[NUMBERS]),
        (encoder, places[CATEGORIES]),
        *((make_pipeline(_as_text(), words), place) for place in places[TEXTS]),
        sparse_threshold=0,
    )
    return make_pipeline(prepare, estimator)


def _as_text() -> Any:
    from sklearn.preprocessing import FunctionTransformer

    return FunctionTransformer(pd.Series.fillna, kw_args={"value": "missing"})
