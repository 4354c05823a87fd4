"""Files as people save them give the same curves as a clean one, or a message that names the cause."""

import json

import numpy as np
import pandas as pd
import pytest

from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.reading import reader
from curvecast.reading.limits import Limits
from curvecast.reading.reader import read_curves

CLEAN = "learner,size,accuracy\nbär,800,0.5\nbär,1600,0.625\nknn,800,0.25\nknn,1600,0.75\n"
TABLE = pd.DataFrame(
    {"learner": ["bär", "bär", "knn", "knn"], "size": [800, 1600] * 2, "accuracy": [0.5, 0.625, 0.25, 0.75]}
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, name="curves.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_curves(tmp_path / name, **options)

    return read


def assert_clean(curves):
    assert curves.learner.tolist() == ["bär", "knn"] and curves.sizes.tolist() == [[800, 1600]] * 2
    np.testing.assert_allclose(curves.scores, [[0.5, 0.625], [0.25, 0.75]])


SAME = {
    "clean": CLEAN,
    "tabs and CRLF": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows code page": CLEAN.encode("cp1252"),
    "decomposed accent": CLEAN.replace("ä", "a\u0308", 1),
    "title, BOM, empty rows": "\ufeffPilot, sample size study;;\n;;\n" + GERMAN.replace("\nknn", "\n;;\n\nknn"),
    "thousands points": GERMAN.replace("1600", "1.600"),
    "thousands commas": CLEAN.replace("1600", '"1,600"'),
    "thousands spaces": GERMAN.replace("1600", "1\u00a0600"),
    "thousands as k": CLEAN.replace("1600", "1.6k"),
    "other names": CLEAN.replace("learner,size,accuracy", "Model Name, N_Train , valAcc"),
    "percent signs": "model,n,acc\nbär,800,50 %\nbär,1600,62.5%\nknn,800,25%\nknn,1600,75%",
    "percent error": "model,n,test_error_percent\nbär,800,50\nbär,1600,37.5\nknn,800,75\nknn,1600,25",
    "a column for each learner": "size,knn,bär\n1600,0.75,0.625\n800,0.25,0.5",
    "learners with the metric": "size,knn accuracy,bär accuracy\n1600,0.75,0.625\n800,0.25,0.5",
    "a column for each fold": (
        "learner,n,split0_test_score,split1_test_score\nbär,800,.4,.6\nbär,1600,.625,\nknn,800,.2,.3\nknn,1600,.7,.8"
    ),
    "test before validation": (
        "learner,size,val_f1,test_f1,fit_time\nbär,800,1,.5,9\nbär,1600,1,.625,9\nknn,800,1,.25,9\nknn,1600,1,.75,9"
    ),
    "a name only on its first row": CLEAN.replace("bär,1600", ",1600").replace("knn,1600", ",1600"),
    "an unknown column of learners": CLEAN.replace("learner", "kernel"),
    "sizes across, with spreads": "task_set,n=800,n=1600\nbär,0.5+/-0.1,0.625+/-0.1\nknn,0.25+/-0.1,0.75+/-0.1",
    "drawn in a terminal": "┏━━┳━━┳━━┓\n┃ model ┃ n ┃ acc ┃\n┡━━╇━━╇━━┩\n"
    + CLEAN.split("\n", 1)[1].replace(",", "│")
    + "└──┴──┘",
    "a saved index": TABLE.to_csv(),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "units and totals": CLEAN.replace("accuracy\n", "accuracy\n,rows,share\n") + "Total,4800,2.125\n",
}


@pytest.mark.filterwarnings("ignore::curvecast.exceptions.CurvecastWarning")
@pytest.mark.parametrize("kind", SAME)
def test_same_as_a_clean_file(read, kind):
    assert_clean(read(SAME[kind]))


@pytest.mark.parametrize("orient", ["records", "columns", "split"])
def test_json(read, orient):
    assert_clean(read(TABLE.to_json(orient=orient), "curves.json"))


def test_json_under_a_key_and_as_lines(read):
    assert_clean(read(json.dumps({"title": "pilot", "results": TABLE.to_dict("records")}), "curves.json"))
    assert_clean(read(TABLE.to_json(orient="records", lines=True), "curves.jsonl"))


def test_parquet_spreadsheet_and_pivoted_table(tmp_path):
    TABLE.to_parquet(tmp_path / "curves.parquet")
    TABLE.to_excel(tmp_path / "curves.XLSX", startrow=2, startcol=1, index=False, engine="openpyxl")
    for source in (
        tmp_path / "curves.parquet",
        tmp_path / "curves.XLSX",
        TABLE.pivot(index="size", columns="learner", values="accuracy"),
    ):
        assert_clean(read_curves(source))


def test_named_columns(read):
    assert_clean(
        read(
            CLEAN.replace("learner,size,accuracy", "Wer,Menge,Güte"),
            size="menge",
            score="Güte",
            learner="Wer",
            metric="accuracy",
        )
    )


def test_repeats_give_a_mean_and_a_standard_error(read):
    curves = read("n,seed,auc,train_auc\n10,0,0.5,1\n10,1,0.7,0.9\n20,0,0.8,0.9")
    np.testing.assert_allclose(
        [curves.scores[0], curves.train_scores[0], curves.stderrs[0]], [[0.6, 0.8], [0.95, 0.9], [0.1, np.nan]]
    )


@pytest.mark.parametrize(
    ("column", "values", "scores", "bounded"),
    [
        ("accuracy", (50, 80), (0.5, 0.8), True),
        ("error", (0.5, 0.2), (0.5, 0.8), True),
        ("error", (5, 2), (-5, -2), False),
        ("Error (%)", (5, 0.5), (0.95, 0.995), True),
        ("val_loss", (0.5, 0.2), (-0.5, -0.2), False),
        ("RMSE", (900, 700), (-900, -700), False),
        ("neg_log_loss", (-0.5, -0.2), (-0.5, -0.2), False),
        ("mean_squared_error", (0.5, 0.2), (-0.5, -0.2), False),
        ("r2", (-0.5, 0.4), (-1.5, -0.6), False),
        ("score", (-9, -4), (-9, -4), False),
    ],
)
def test_the_name_gives_the_metric(read, column, values, scores, bounded):
    curves = read(f"n,{column}\n10,{values[0]}\n20,{values[1]}")
    assert curves.metric.bounded == bounded
    np.testing.assert_allclose([curves.scores[0], curves.metric.to_user(curves.scores[0])], [scores, values])


@pytest.mark.parametrize(
    ("sizes", "shares"), [("0.500,1.000", True), ("25%,100%", True), ("0.5,2", True), ("2,4", False)]
)
def test_shares(read, sizes, shares):
    assert read("n,f1\n{},0.5\n{},0.6".format(*sizes.split(","))).shares == shares


def test_a_zero_is_a_failed_fit_only_where_it_is_implausible(read):
    with pytest.warns(CurvecastWarning, match="row 3: a score of exactly 0"):
        assert read("n,f1\n10,0.6\n20,0\n40,0.7").sizes.tolist() == [[10, 40]]
    assert read("n,f1\n10,0\n20,0\n40,0.1").scores.tolist() == [[0, 0, 0.1]]
    assert read("n,error\n10,0.1\n20,0\n40,0.01").scores.tolist() == [[0.9, 1, 0.99]]


REFUSED = {
    "": "is empty",
    "size,accuracy\n": "no rows of data",
    "x,y\n1,0.5": "--size",
    "size,comment\n1,fine\n2,good": "no column of scores",
    "size,accuracy,f1\n1,0.5,0.4": "could be the score: accuracy, f1",
    "size,accuracy\n10,0.5\n20,about 0.6": "row 3, column 'accuracy': 'about 0.6' is not a number",
    "size,accuracy\n-10,0.5": "row 2, column 'size': a size must be",
    "size,accuracy\n10,0.5\n20,0.6\n40,71": "row 4, column 'accuracy': this is above 1",
    "size,accuracy\n10,50%\n20,0.6": "row 3, column 'accuracy': this has no percent sign",
    "size,accuracy\n10,150": "must lie within 0 to 100",
    "size,accuracy\n800,0.5\n1.600,0.6": "could be thousands or a decimal",
    "size,score\n10,0.5\n20,0.3": "fall with size",
    "model,size,auc\nsvm,10,0.5\nSVM,20,0.6": "'svm' and 'SVM' are nearly the same",
    "model,size,auc\n,10,0.5\nsvm,20,0.6": "row 2, column 'model': the name is missing",
    "lr,size,auc\n.31,10,0.5\n.17,20,0.6\n.02,10,0.7\n.55,20,0.8": "--ignore lr",
    "model,size,auc\nsvm,10,0.5\n**svm**,20,0.6": "nearly the same",
    "model,size,auc\n,10,0.5\n,10,0.6": "no learner is named",
    "n,svm loss,svm wobble loss\n10,0.5,0.05\n20,0.4,0.04": "--score 'svm loss'",
    "size,auc,auc\n10,0.5,0.6": "two columns named 'auc'",
}


@pytest.mark.parametrize("content", REFUSED)
def test_ambiguous_or_broken_files_name_the_cause(read, content):
    with pytest.raises(CurvecastError, match=r"curves\.csv") as error:
        read(content)
    assert REFUSED[content] in str(error.value)


@pytest.mark.parametrize("name", ["curves.xlsx", "curves.parquet", "curves.json"])
def test_a_damaged_file(read, name):
    with pytest.raises(CurvecastError, match="is not a readable"):
        read(b"PK\x03\x04 cut short", name)


def test_limits(read, monkeypatch):
    monkeypatch.setattr(reader, "LIMITS", Limits(megabytes=1, rows=4))
    with pytest.raises(CurvecastError, match="limit of 4 rows"):
        read(CLEAN)
    with pytest.raises(CurvecastError, match="limit of 1 MB"):
        read(b" " * 2**21)


def test_stored_measurements_open(read):
    header = "learner,size,repeat,seconds,train_accuracy,valid_accuracy,test_accuracy,failure"
    rows = ["rFor,16,0,,,,,ValueError: one class", "rFor,32,0,0.1,1,0.1,0.5,", "rFor,32,1,0.1,0.9,0.1,0.7,"]
    with pytest.warns(CurvecastWarning, match="row 2: no score"):
        curves = read("\n".join([header, *rows]))
    np.testing.assert_allclose([curves.sizes, curves.scores, curves.train_scores], [[[32]], [[0.6]], [[0.95]]])
