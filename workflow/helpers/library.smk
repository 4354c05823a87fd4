# Where the library is, how a rule calls it, and how a rule says which parts of it matter.
import shlex
import sys
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from snakemake.sourcecache import HostingProviderFile


def checkout_of(folder):
    """The repository that this folder is in. One that is loaded by github() or gitlab() is cloned, once."""
    if not isinstance(folder, HostingProviderFile):
        return Path(str(folder)).parents[1]
    import git

    clone = Path(".snakemake", "curvecast", folder.host, folder.repo, folder.ref).absolute()
    if not (clone / "src").is_dir():
        git.Repo.clone_from(f"https://{folder.host}/{folder.repo}", clone, no_checkout=True).git.checkout(folder.ref)
    return clone


# The workflow runs the library beside it, installed or not; and without one, the installed package.
# Planning imports only modules that need nothing beyond Snakemake's own dependencies; import-linter holds that.
sys.path.insert(0, str(checkout_of(workflow.current_basedir) / "src"))
if not find_spec("curvecast"):
    sys.exit(
        "curvecast: The workflow needs its library. Run it in a clone, load it with github(), or install curvecast."
    )

import curvecast
from curvecast._helpers.startup import collect_rarely

collect_rarely()
LIBRARY = Path(curvecast.__file__).parent
USES_CONDA = any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
USED_BY_EVERY_JOB = (
    "_helpers",
    "curves",
    "exceptions",
    "lcdb_learners",
    "metrics",
    "study/command",
    "study/paths",
    "study/terms",
)


def study_command(wildcards, threads):
    """`python -m curvecast.study`, spelt so that it also runs in a conda environment that has only the dependencies.

    Snakemake does not track a param that takes `threads`, so another path to Python reruns nothing.
    """
    return shlex.join(["python" if USES_CONDA else sys.executable, str(LIBRARY / "study")])


@cache
def digest_of(part):
    """A part of the library is a folder, or the files of one name with any suffix."""
    paths = [*LIBRARY.glob(f"{part}.*"), *(LIBRARY / part).rglob("*.*")]
    files = sorted(path for path in paths if path.is_file() and path.suffix != ".pyc" and path.name[0] != ".")
    if not files:
        raise WorkflowError(f"A rule depends on {part}, which the library lacks.")
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def depends_on(*parts):
    """As a param, this reruns a job when the content of any of these parts of the library changes."""
    return {part: digest_of(part) for part in (*parts, *USED_BY_EVERY_JOB)}
