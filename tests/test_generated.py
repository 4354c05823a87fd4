"""The files that `make generated` writes."""

import pytest

from tools import environments, settings

GENERATED = environments.FILES | settings.FILES


@pytest.mark.parametrize("path", [path for path in GENERATED if path.name != "config.yaml"], ids=lambda path: path.name)
def test_generated_files_are_in_step(path):
    assert path.read_text(encoding="utf-8") == GENERATED[path], "run `make generated`"
