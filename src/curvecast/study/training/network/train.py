"""Train the network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.features import LOSS_AS_SCORE
from curvecast.methods.learned.uncertainty import MEDIAN, log_odds_of_beating, spread
from curvecast.study.terms import FOLDS
from curvecast.study.training.examples.batches import INPUTS, batches
from curvecast.study.training.examples.material import Material
from curvecast.study.training.network.architecture import Ensemble, Network
from curvecast.study.training.network.export import export
from curvecast.study.training.network.muon import Muon
from curvecast.study.training.recipe import Recipe

RIVALS = 4  # that each curve is compared with in a step
LEVEL_WEIGHTS = np.array([2, 1.2, 1, 0.7, 0.5, 3, 0.5, 0.7, 1, 1.2, 2]) / 4  # the median is the prediction


def write_network(bank: Path, sources: list[Path], held_out_fold: int, steps: int, network: Path) -> None:
    material = Material.load(bank, sources).of_folds(set(range(FOLDS)) - {held_out_fold})
    export(train(material, Recipe(steps=steps)), network)


def loss(network: Network, batch: dict[str, Tensor], pair_weight: float) -> Tensor:
    """The pinball loss of the quantiles, mostly in units of the score, plus the log loss of picks between rivals."""
    change, loadings = (batch["knot_weights"] @ output for output in network(*(batch[name] for name in INPUTS)))
    quantiles, truth, weight = batch["level"][..., None, None] + change, batch["truth"], batch["weight"]
    miss = truth[..., None] - quantiles
    in_scores = torch.sigmoid(truth[..., None]) - torch.sigmoid(quantiles)
    miss = torch.where(batch["bounded"][..., None, None], 0.9 * in_scores + 0.02 * miss, LOSS_AS_SCORE / 2 * miss)
    levels, level_weights = (torch.tensor(v, dtype=miss.dtype, device=miss.device) for v in (LEVELS, LEVEL_WEIGHTS))
    pinball = (miss * (levels - (miss < 0).float())) @ level_weights
    total = (weight * pinball / batch["usual_miss"]).mean()

    curves = truth.shape[1]
    steps = torch.cat([torch.ones(1, dtype=torch.long), 2 + torch.randperm(curves // 2 - 1)[: RIVALS - 1]])
    rivals = (torch.arange(curves) + steps[:, None]).flatten().to(truth.device) % curves

    def of_rivals(values: Tensor) -> Tensor:
        return values.index_select(1, rivals).unflatten(1, (RIVALS, curves))

    own = quantiles[..., MEDIAN], spread(quantiles).detach(), loadings
    log_odds = log_odds_of_beating(tuple(v[:, None] for v in own), tuple(map(of_rivals, own)))
    beats = (torch.sign(truth[:, None] - of_rivals(truth)) + 1) / 2
    counted = (
        weight[:, None] * (of_rivals(weight) > 0) * (batch["group"][:, None] == of_rivals(batch["group"]))[..., None]
    )
    return total + pair_weight * functional.binary_cross_entropy_with_logits(log_odds.clamp(-8, 8), beats, counted)


def _optimisers(network: Ensemble, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, where it needs a quarter of AdamW's steps; AdamW for the rest."""
    ends = {layer.weight for member in network.members for layer in (member.names, member.write)}
    hidden = [p for p in network.parameters() if p.ndim > 1 and p not in ends]
    groups = [
        {"params": [p for p in network.parameters() if p in ends]},
        {"params": [p for p in network.parameters() if p.ndim == 1], "weight_decay": 0},
    ]
    return [
        Muon(hidden, recipe.muon_rate, recipe.weight_decay),
        torch.optim.AdamW(groups, recipe.adam_rate, (0.9, 0.98), weight_decay=recipe.weight_decay, fused=True),
    ]


def train(material: Material, recipe: Recipe) -> Ensemble:
    """The members differ in where they start. They share their batches, which take a while to draw."""
    torch.manual_seed(recipe.seed)
    torch.set_flush_denormal(True)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    ensemble = Ensemble([Network(recipe.width, recipe.depth) for _ in range(recipe.members)]).to(device)
    optimisers, warm_up = _optimisers(ensemble, recipe), max(1, recipe.steps // 25)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / warm_up, 1 - step / recipe.steps))
        for optimiser in optimisers
    ]
    for step, examples in zip(range(recipe.steps), batches(material, recipe), strict=False):
        batch = {name: torch.from_numpy(values).to(device) for name, values in examples.items()}
        ensemble.zero_grad()
        for member in ensemble.members:
            value = loss(member, batch, recipe.pair_weight)
            value.backward()
            torch.nn.utils.clip_grad_norm_(member.parameters(), 1.0, error_if_nonfinite=True, foreach=True)
        for part in (*optimisers, *schedules):
            part.step()
        if step % 500 == 0:
            print(f"step {step} of {recipe.steps} on {device}: loss {value.item():.3f}", flush=True)
    return ensemble.cpu().eval()
