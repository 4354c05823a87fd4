"""The sources of curves outside LCDB. Light to import, so that the Snakefile can."""

from dataclasses import dataclass

from curvecast.study.terms import FOLDS

TEST_ONLY = FOLDS  # nothing trains or is tuned on these, so the network that ships forecasts them


@dataclass(frozen=True)
class Source:
    field: str
    fold: int  # sources that share runs share a fold
    credit: str
    licence: str


SOURCES = {
    "colpret": Source("pre-training", 0, "Choshen, Zhang and Andreas, 2024", "MIT"),
    "overtrain": Source("pre-training", 0, "Gadre et al., 2024", "MIT"),
    "pythia_evals": Source("pre-training", 0, "Biderman et al., 2023", "Apache-2.0"),
    "lescao_prompts": Source("fine-tuning", 1, "Le Scao and Rush, 2021", "Apache-2.0"),
    "bwas_brain": Source("medicine", 1, "Spisak, Bingel and Wager", "MIT"),
    "geobench_seg": Source("vision", 2, "Lacoste et al., 2023", "Apache-2.0"),
    "mikami_syn2real": Source("vision", 2, "Mikami et al., 2021", "MIT"),
    "ehrshot": Source("medicine", 3, "Wornow et al., 2023", "MIT"),
    "fsmol": Source("molecules", 4, "Stanley et al., 2021; Chen et al., 2023", "MIT"),
    "google_rnsl": Source("vision", TEST_ONLY, "Alabdulmohsin, Neyshabur and Zhai, 2022", "Apache-2.0"),
    "lin_finetune": Source("fine-tuning", TEST_ONLY, "Lin et al., 2024", "Apache-2.0"),
}
