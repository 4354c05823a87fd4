"""The network: an MLP for each curve, attention across a dataset's learners, and smooth quantiles out."""

from math import log1p

import torch
from torch import Tensor, nn
from torch.nn import functional

from curvecast.lcdb_learners import LEARNERS
from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.features import FEATURES
from curvecast.methods.learned.knots import KNOTS, MOST_OCTAVES_AHEAD
from curvecast.methods.learned.trend import UNKNOWN_PACE
from curvecast.methods.learned.uncertainty import MEDIAN

CONTROLS = 8  # outputs are given at these many distances, and blended to give each knot's
FACTORS = 4
HEADS = 4


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.into, self.out = nn.Linear(width, 3 * width // 2), nn.Linear(width // 2, width)

    def forward(self, tokens: Tensor, barred: Tensor) -> Tensor:
        query, key, value = self.into(self.norm(tokens)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = torch.softmax(query @ key.transpose(-1, -2) / query.shape[-1] ** 0.5 + barred, dim=-1)
        return self.out((weights @ value).transpose(1, 2).flatten(2))


def _mlp(width: int) -> nn.Module:
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.SiLU(), nn.Linear(2 * width, width))


class Network(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.Linear(2 * FEATURES + 5, 2 * width), nn.SiLU(), nn.Linear(2 * width, width))
        self.names = nn.Embedding(len(LEARNERS) + 1, width)
        self.attention = nn.ModuleList(Attention(width) for _ in range(depth))
        self.mlps = nn.ModuleList(_mlp(width) for _ in range(depth + 1))
        self.norm, self.write = nn.LayerNorm(width), nn.Linear(width, CONTROLS * (len(LEVELS) + FACTORS) + 2)
        nn.init.normal_(self.names.weight, std=0.1)
        nn.init.normal_(self.write.weight, std=0.01)
        gap, level = torch.arange(len(LEVELS) - 1)[:, None], torch.arange(len(LEVELS))
        above, below = (gap >= MEDIAN) & (gap < level), (gap < MEDIAN) & (gap >= level)
        self.register_buffer("gaps_to_offsets", above.float() - below.float())
        ahead = torch.from_numpy(KNOTS)
        place = torch.log1p(ahead) / log1p(MOST_OCTAVES_AHEAD) * (CONTROLS - 1)
        self.register_buffer("blend", torch.softmax(-((place - torch.arange(CONTROLS)[:, None]) ** 2), dim=0))
        self.register_buffer("reach", (0.3 + 1.2 * torch.log1p(ahead) + 0.15 * ahead)[:, None])

    def forward(
        self,
        features: Tensor,
        level: Tensor,
        octave: Tensor,
        pace: Tensor,
        informs: Tensor,
        name: Tensor,
        group: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Inputs are `[set, curve, …]`; within a set, only curves of one `group` see each other.

        Returns `[set, curve, knot, …]` quantiles of the change from `level`, and loadings.
        """
        itself = torch.eye(group.shape[1], device=group.device)
        together = torch.maximum((group[:, :, None] == group[:, None, :]) * informs[:, None], itself)
        barred = (together - 1) * 1e4
        count = together.sum(-1, keepdim=True)
        behind = level[:, None, :] - level[:, :, None]
        standing = [
            _squash((behind + barred).amax(-1, keepdim=True) / 0.1),
            _squash((behind * together).sum(-1, keepdim=True) / count / 0.1),
            (torch.tanh(behind / 0.02) * together).sum(-1, keepdim=True) / count,
            (octave[:, None, :] - octave[:, :, None] + barred).amax(-1, keepdim=True).clamp(max=6.0) / 2,
            torch.log(count.clamp(max=20.0)) / 2,
        ]
        inputs = torch.cat([features, together @ features / count - features, *standing], dim=-1)

        with torch.autocast(inputs.device.type, torch.bfloat16, enabled=self.training and _fast_in_bfloat16(inputs)):
            tokens = self.read(inputs) + self.names(name)
            tokens = tokens + self.mlps[0](tokens)
            for attention, mlp in zip(self.attention, self.mlps[1:], strict=True):
                tokens = tokens + attention(tokens, barred[:, None])
                tokens = tokens + mlp(tokens)
        written = self.write(self.norm(tokens))
        knots = (written[..., 2:].unflatten(-1, (-1, CONTROLS)) @ self.blend).transpose(-1, -2)
        median, gaps, loadings = knots.split([1, len(LEVELS) - 1, FACTORS], dim=-1)

        # The network chooses the unit of its answer: the curve's own pace, or the usual one where that says little.
        trust, stretch = torch.sigmoid(2 * written[..., 0] + 1), 2 * torch.tanh(written[..., 1] / 2)
        unit = UNKNOWN_PACE * torch.exp(trust * torch.log(pace / UNKNOWN_PACE) + stretch)
        change = median + functional.softplus(gaps - 1) @ self.gaps_to_offsets  # so quantiles cannot cross
        loadings = 3 * loadings
        loadings = loadings * torch.rsqrt(1 + (loadings**2).sum(-1, keepdim=True))
        return change * unit[..., None, None] * self.reach, loadings


class Ensemble(nn.Module):
    def __init__(self, members: list[Network]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(
        self,
        features: Tensor,
        level: Tensor,
        octave: Tensor,
        pace: Tensor,
        informs: Tensor,
        name: Tensor,
        group: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The mean quantiles; and loadings side by side, so that correlations are the members' mean too."""
        changes, loadings = zip(
            *(member(features, level, octave, pace, informs, name, group) for member in self.members), strict=True
        )
        return torch.stack(changes).mean(0), torch.cat(loadings, dim=-1) / len(loadings) ** 0.5


def _squash(values: Tensor) -> Tensor:
    return torch.sign(values) * torch.log1p(values.abs()) / 2


def _fast_in_bfloat16(inputs: Tensor) -> bool:
    return inputs.is_cuda or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
