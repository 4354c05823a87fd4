import numpy as np
import pytest
from samples import curves_from


@pytest.fixture(scope="module")
def rising():
    random = np.random.default_rng(0)
    start, end = random.uniform(0.3, 0.5, (30, 4, 1)), random.uniform(0.7, 0.9, (30, 4, 1))
    return curves_from(start + (end - start) * np.linspace(0, 1, 17) + random.normal(0, 0.01, (30, 4, 17)))
