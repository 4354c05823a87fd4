"""Any training procedure as a learner: a function of a size and a seed, or a shell command."""

import re
import shlex
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import isfinite
from pathlib import Path

from curvecast.exceptions import CurvecastError
from curvecast.measuring.fingerprints import fingerprint
from curvecast.measuring.fits import Fit
from curvecast.measuring.journal import Record

Train = Callable[[int, int], float]
NUMBER = re.compile(r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w.])")


@dataclass(frozen=True)
class Procedure:
    train: Train
    seed: int
    key: str
    is_installed: bool = False

    @classmethod
    def of(cls, train: Train, seed: int, scoring: str) -> "Procedure":
        files = train.files() if isinstance(train, Command) else []
        return cls(train, seed, fingerprint((train, seed, scoring), files).key)

    @property
    def code(self) -> object:
        return _timed, self.train

    def task(self, fit: Fit) -> Callable[[], Record]:
        return partial(_timed, self.train, fit.size, self.seed + fit.outer_seed)


@dataclass(frozen=True)
class Command:
    """`{size}` and `{seed}` are filled in, and the last line of its output is the score."""

    text: str

    def __post_init__(self) -> None:
        if "{size}" not in self.text:
            raise CurvecastError("The command needs {size} where the size goes, as in: python train.py --n {size}")

    def __call__(self, size: int, seed: int) -> float:
        line = self.text.replace("{size}", str(size)).replace("{seed}", str(seed))
        ended = subprocess.run(
            line, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
        if ended.returncode:
            raise CurvecastError(f"exit status {ended.returncode}: {_last_line(ended.stderr)}")
        numbers = NUMBER.findall(_last_line(ended.stdout))
        if len(numbers) != 1:
            raise CurvecastError(f"its last line must hold one number, and reads {_last_line(ended.stdout)!r}")
        return float(numbers[0])

    def files(self) -> list[Path]:
        """Those that it names, also as `--config=FILE` or `-m MODULE`; but not where it writes its output."""
        inputs = re.sub(r">+ *\S+", "", self.text)
        try:
            words = [word.rpartition("=")[2].strip(";&|<()") for word in shlex.split(inputs)]
        except ValueError as error:
            raise CurvecastError(f"The command cannot be read: {error}.") from None
        paths = (Path(name) for word in words for name in (word, f"{word.replace('.', '/')}.py") if len(name) < 250)
        return [path for path in paths if path.is_file()]


def _timed(train: Train, size: int, seed: int) -> Record:
    began = time.perf_counter()
    score = float(train(size, seed))
    return {"seconds": time.perf_counter() - began, "test": score} if isfinite(score) else {"failure": f"gave {score}"}


def _last_line(output: str) -> str:
    return (output.strip().splitlines() or [""])[-1]
