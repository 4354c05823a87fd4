"""The metrics that are known by name. A name counts only whole; its letter case and punctuation do not matter."""

from math import inf

from curvecast.metrics import Better, Metric
from curvecast.reading.words import compact, word_set

# Each metric's name as it is shown, and its other names.
SHARES = {
    "accuracy": "acc; classification accuracy; top k accuracy; top 1; top 5; pct correct; exact match; em; hit rate",
    "balanced accuracy": "balanced acc; bal acc; bacc",
    "AUC": "auroc; roc auc; auc roc; roc; auc score; area under curve; c statistic",
    "AUPRC": "average precision; avg precision; pr auc; auc pr; aupr; prc; ap",
    "F1": "f measure; f score; f meas",
    "F2": "",
    "F-beta": "",
    "precision": "ppv",
    "recall": "sensitivity; tpr",
    "specificity": "tnr",
    "NPV": "",
    "mAP": "mean average precision",
    "IoU": "jaccard; jaccard index",
    "mIoU": "mean iou",
    "Dice": "dsc; dice coefficient",
    "BLEU": "sacrebleu",
    "ROUGE": "rouge l; rouge lsum",
    "METEOR": "",
    "chrF": "",
    "BERTScore": "",
    "SSIM": "",
    "NDCG": "",
    "MRR": "",
    "C-index": "concordance",
    "success rate": "win rate; pass rate",
    "NMI": "normalized mutual info",
    "Rand index": "rand score",
    "V-measure": "",
    "homogeneity": "",
    "completeness": "",
    "Fowlkes-Mallows": "",
}
CORRELATIONS = {
    "Pearson's r": "pearson; pearson r; pearson correlation; correlation; corr; pcc",
    "Spearman's ρ": "spearman; spearman r; spearman rho; spearman correlation",
    "Kendall's τ": "kendall; kendall tau",
    "MCC": "matthews; matthews corrcoef; matthews correlation",
    "kappa": "cohen kappa; cohens kappa; qwk",
    "adjusted Rand index": "adjusted rand; ari",
    "silhouette": "",
}
EXPLAINED = {  # 1 minus a loss
    "R²": "r squared; rsq; r sq; coefficient of determination",
    "explained variance": "",
    "D² of absolute error": "d2 absolute error",
    "D² of log loss": "d2 log loss",
    "D² of Brier score": "d2 brier",
    "D² of pinball loss": "d2 pinball",
    "D² of Tweedie deviance": "d2 tweedie",
    "AMI": "adjusted mutual info",
}
ERROR_RATES = {
    "error": "err; errors; error rate; classification error; misclassification; misclassification rate; zero one loss",
    "WER": "word error rate; word error",
    "CER": "character error rate",
    "EER": "equal error rate",
    "ECE": "expected calibration error; calibration error",
    "false positive rate": "fpr",
    "false negative rate": "fnr",
    "Hamming loss": "",
}
RELATIVE_LOSSES = {"MAPE": "mean absolute percentage error", "sMAPE": "", "WAPE": ""}
LOSSES = {
    "loss": "losses",
    "log loss": "nll; cross entropy; cross entropy loss; negative log likelihood; neg log likelihood; log perplexity",
    "RMSE": "root mean squared error; root mean square error",
    "MSE": "mean squared error; mean square error; squared error",
    "MAE": "mean absolute error; absolute error",
    "RMSLE": "root mean squared log error",
    "MSLE": "mean squared log error",
    "median absolute error": "",
    "max error": "",
    "MASE": "",
    "CRPS": "",
    "Brier score": "brier; brier score loss",
    "deviance": "",
    "Poisson deviance": "mean poisson deviance",
    "gamma deviance": "mean gamma deviance",
    "negative likelihood ratio": "",
    "FID": "",
    "LPIPS": "",
    "bits per byte": "bpb",
    "bits per character": "bpc",
    "perplexity": "ppl",
}
OPEN_ENDED = {"PSNR": "", "positive likelihood ratio": "", "mutual information": "mutual info", "CIDEr": ""}
UNRANGED = {"log likelihood": "", "reward": "episode reward", "SNR": "si snr; si sdr; sdr", "Elo": ""}


def _entries(names: dict[str, str], better: Better, low: float, high: float, whole: float | None) -> dict[str, Metric]:
    return {
        compact(alias): Metric(name, better, low, high, whole)
        for name, others in names.items()
        for alias in [name, *filter(None, others.split("; "))]
    }


KNOWN = {
    **_entries(SHARES, "higher", 0, 1, whole=1),
    **_entries(CORRELATIONS, "higher", -1, 1, whole=1),
    **_entries(EXPLAINED, "higher", -inf, 1, whole=1),
    **_entries(ERROR_RATES, "lower", 0, 1, whole=1),
    **_entries(RELATIVE_LOSSES, "lower", 0, inf, whole=1),
    **_entries(LOSSES, "lower", 0, inf, whole=None),
    **_entries(OPEN_ENDED, "higher", 0, inf, whole=None),
    **_entries(UNRANGED, "higher", -inf, inf, whole=None),
}
# These names are believed even against the trend of their values, as scikit-learn's scorers are.
BELIEVED = word_set("accuracy auc f1 error loss rmse mse mae r2")
# A working learner can score exactly 0 on these, by never predicting the rare class.
OFTEN_ZERO = word_set("F1 F2 precision recall specificity IoU Dice mAP BLEU")
