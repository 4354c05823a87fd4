"""The sources of curves outside LCDB, which docs/fields.md credits. Light to import, so that the Snakefile can."""

from dataclasses import dataclass

from curvecast.study.terms import FOLDS

TEST_ONLY = FOLDS  # nothing trains or is tuned on these, so the network that ships forecasts them


@dataclass(frozen=True)
class Source:
    field: str
    fold: int  # sources that share runs share a fold


SOURCES = {
    "colpret": Source("pre-training", 0),
    "overtrain": Source("pre-training", 0),
    "pythia_evals": Source("pre-training", 0),
    "lescao_prompts": Source("fine-tuning", 1),
    "bwas_brain": Source("medicine", 1),
    "geobench_seg": Source("vision", 2),
    "mikami_syn2real": Source("vision", 2),
    "ehrshot": Source("medicine", 3),
    "fsmol": Source("molecules", 4),
    "google_rnsl": Source("vision", TEST_ONLY),
    "lin_finetune": Source("fine-tuning", TEST_ONLY),
}
