# The settings, users' files, and what jobs ask a cluster for.
import json
import re
from contextlib import suppress

from curvecast.exceptions import CurvecastError
from curvecast.study.settings.workflow import read_settings


def or_stop(function, *arguments):
    """A mistake in a setting or a path ends the run with its message alone."""
    try:
        return function(*arguments)
    except CurvecastError as error:
        sys.exit(f"curvecast: {error}")


SETTINGS = or_stop(read_settings, dict(config))


def existing_file(setting, path):
    """As an input. Snakemake takes braces for wildcards, so a path that has any is reached through a link."""
    if not Path(path).is_file():
        sys.exit(f"curvecast: The setting {setting} names {path}, and there is no such file.")
    if not re.search("[{}]", path):
        return path
    target = Path(path).resolve()
    link = Path("resources/linked", sha256(bytes(target)).hexdigest()[:8], re.sub("[{}]", "_", target.name))
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(target)
    return str(link)


def size_and_date(path):
    """As a param, this reruns a job when an older file takes its input's place, which Snakemake would not notice."""
    return [Path(path).stat().st_size, Path(path).stat().st_mtime_ns] if path and Path(path).is_file() else None


def half_the_cores(wildcards):
    """Two heavy jobs then run side by side, and neither idles all cores while it imports."""
    return max(1, min(16, (workflow.resource_settings.cores or 1) // 2))


def per_attempt(amount):
    """Memory and time for a cluster. Rules ask for twice what was measured or more, and for more on each retry."""
    return lambda wildcards, attempt: amount * attempt


def any_of(names):
    return "|".join(map(re.escape, names))


def check_python_path():
    """Snakemake puts the path of its Python into a cluster's job scripts without quotes."""
    if workflow.non_local_exec and re.search(r"[\s'\"()&;$]", sys.executable):
        sys.exit(
            f"curvecast: Snakemake cannot start cluster jobs with {sys.executable}: the path has a space or a sign "
            "that the shell reads. Install into an environment with a plain path."
        )
