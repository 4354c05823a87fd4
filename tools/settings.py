"""Write the default settings, their schema and their reference from the typed model."""

import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args, get_origin

import yaml
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from curvecast.methods.options import ParametricOptions
from curvecast.study.settings.workflow import Settings

HERE = Path(__file__).parents[1] / "config"
PAGE = """\
<!-- Written by `make generated` from src/curvecast/study/settings. -->
# Settings

Change them in `config/config.yaml`, or for one run:

```sh
snakemake results/fig6_3.pdf --cores 2 --config 'mds={{k: 8}}' shard_by=learner,segment
```

A misspelt key is refused. A changed setting reruns what depends on it, and nothing else.

{settings}

## Further methods

Each entry of `methods` appears in `results/studies/thesis/scores.csv` and `results/models.csv`:

```yaml
methods:
  my-pow4: {{kind: parametric, model: pow4, optimiser: newton, start: random, clip: true}}
  wide-mds: {{kind: mds, k: 16, exclude: family}}
```

A kind can also be [a method that you add](../docs/architecture.md#a-new-method).
`kind: mds` takes the keys of `mds` above. `kind: parametric` takes:

{parametric}
"""


def fields_of(model: type) -> dict[str, FieldInfo]:
    if issubclass(model, BaseModel):
        return model.model_fields
    return {field.name: FieldInfo.from_annotated_attribute(field.type, field) for field in dataclasses.fields(model)}


def rows(model: type, prefix: str = "") -> Iterator[str]:
    for name, field in fields_of(model).items():
        if isinstance(field.default, BaseModel) or dataclasses.is_dataclass(field.default):
            yield from rows(type(field.default), f"{prefix}{name}.")
        elif field.description:
            choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
            listed = f" One of {', '.join(f'`{choice}`' for choice in choices)}." if choices else ""
            default = "" if field.is_required() else f"`{json.dumps(field.default).strip(chr(34))}`"
            yield f"| `{prefix}{name}` | {default} | {field.description}{listed} |"


def table(model: type) -> str:
    return "\n".join(["| key | default | meaning |", "|---|---|---|", *rows(model)])


FILES = {
    HERE / "config.yaml": "# The defaults, which reproduce the published figures. README.md explains each key.\n"
    + yaml.safe_dump(Settings().model_dump(mode="json"), sort_keys=False),
    HERE / "schema.json": json.dumps(Settings.model_json_schema(), indent=1, ensure_ascii=False) + "\n",
    HERE / "README.md": PAGE.format(settings=table(Settings), parametric=table(ParametricOptions)),
}
