"""Settings, studies and the names of methods."""

import pytest
import yaml
from throwaway import ROOT

from curvecast.exceptions import CurvecastError
from curvecast.study.paths import path_name
from curvecast.study.settings.record import settings_record
from curvecast.study.settings.studies import VARIANTS, Study
from curvecast.study.settings.workflow import Settings, read_settings
from curvecast.study.terms import READINGS


def test_the_config_file_holds_the_defaults():
    assert read_settings(yaml.safe_load((ROOT / "config" / "config.yaml").read_text()) | {"methods": {}}) == Settings()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"shardby": []}, "Unknown setting 'shardby'. Did you mean 'shard_by'"),
        ({"mds": {"weigths": "uniform"}}, "Did you mean 'mds.weights'"),
        ({"mds": {"k": 0}}, "mds.k cannot be 0"),
        ({"methods": {"mine": {"kind": "mds", "kk": 2}}}, "methods.mine.kk cannot be 2"),
        ({"curves": {"score": "train"}}, "'test' or 'valid'"),
        ({"learners": "rFor"}, "at least two"),
        ({"methods": {"MDS": {"kind": "last"}}}, "must be a new name"),
        ({"methods": {"mine": {"kind": "parametric", "model": "pow5"}}}, "methods.mine.model cannot be 'pow5'"),
        ({"methods": {"mine": {"kind": "msd"}}}, "methods.mine.kind cannot be 'msd': the kinds are last, mds"),
    ],
)
def test_bad_settings(config, message):
    with pytest.raises(CurvecastError, match=message):
        read_settings(config)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_is_a_valid_change_of_one_setting(variant):
    default, changed = (Settings().model_dump(), Study.named(f"higgs-{variant}", Settings()).settings.model_dump())
    assert read_settings(changed).model_dump() == changed
    assert [key for key in default if default[key] != changed[key]] == list(VARIANTS[variant])


def test_a_record_has_only_the_settings_asked_for():
    given = read_settings({"mds": {"k": "6"}, "datasets": 61, "higgs": {"max_anchor": 64}, "ties": "last"})
    record = settings_record(given, ["mds", "ties", "datasets", "higgs.time_limit"])
    assert record["changed"] == {"datasets": [61], "mds.k": 6}
    assert {"ties": "last", "mds.scale": "after", "higgs.time_limit": 3600}.items() <= record["settings"].items()


def test_every_variant_has_its_words():
    assert list(READINGS) == ["as_published", *VARIANTS]


def test_methods_by_name():
    study = Study.named(
        "thesis", read_settings({"mds": {"k": "6"}, "methods": {"my-fit": {"kind": "parametric", "model": "exp3"}}})
    )
    expected = {
        "MDS-uniform": {"k": 6, "weights": "uniform"},
        "MDS-k9": {"k": 9},
        "my-fit": {"model": "exp3"},
        "pow4-adam-clipped": {"optimiser": "adam", "clip": True},
    }
    for name, options in expected.items():
        assert options.items() <= study.method(name).all_options.items()
    with pytest.raises(CurvecastError, match="Unknown option of MDS 'adam'"):
        study.method("MDS-adam")


def test_any_name_is_one_safe_part_of_a_path():
    assert list(map(path_name, ["all", "..", "a/b c", "", 256.0, 0.25])) == [
        "%61ll",
        "%2E.",
        "a%2Fb%20c",
        "%00",
        "256",
        "0.25",
    ]
