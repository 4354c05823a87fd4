"""Which settings a result depends on, and which of those are not the defaults."""

from collections.abc import Iterable
from typing import Any

from curvecast.study.settings.workflow import Settings


def settings_record(settings: Settings, keys: Iterable[str]) -> dict[str, dict[str, Any]]:
    """A key is a setting, such as `mds.k`, or a whole section, such as `mds`."""
    prefixes, defaults = tuple(f"{key}." for key in keys), _flat(Settings().model_dump(mode="json"))
    used = {
        key: value for key, value in _flat(settings.model_dump(mode="json")).items() if f"{key}.".startswith(prefixes)
    }
    return {"settings": used, "changed": {key: value for key, value in used.items() if value != defaults.get(key)}}


def _flat(values: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        flat |= {f"{name}.{key}": item for key, item in value.items()} if isinstance(value, dict) else {name: value}
    return flat
