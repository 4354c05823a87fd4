"""What each job declares with `depends_on` covers the code that it imports, and spares the networks."""

import re

import grimp
import pytest
from samples import higgs_like_rows
from snakemake.api import SnakemakeApi
from snakemake.settings.types import ConfigSettings, DAGSettings, OutputSettings, Quietness, ResourceSettings
from throwaway import ROOT, Project

# Their effect reaches a job through its other params.
IN_PARAMS = ("methods/models", "methods/options", "methods/table")
TARGETS = {"everything", "package_data", "own", "results/higgs_curves.pdf", "check"}


@pytest.fixture(scope="module")
def jobs(tmp_path_factory, archive):
    folder = Project(tmp_path_factory.mktemp("declared"), archive).folder
    (folder / "rows.csv").write_bytes(higgs_like_rows(1))
    config = ConfigSettings(config={"higgs": {"source": "rows.csv"}, "own": {"rows": {"rows.csv": "label"}}})
    with SnakemakeApi(OutputSettings(quiet={Quietness.ALL})) as api:
        workflow = api.workflow(ResourceSettings(cores=1), config, snakefile=folder / "Snakefile", workdir=folder)
        workflow.dag(DAGSettings(targets=TARGETS)).execute_workflow("dryrun")
        planned = workflow._workflow.dag.jobs
        return [(job.rule.name, job.shellcmd, job.params["code"]) for job in planned if job.params.get("code")]


def covers(parts, path):
    return any(f"{path}/".startswith(f"{part}/") for part in parts)


def test_a_job_declares_all_that_it_imports(jobs):
    graph = grimp.build_graph("curvecast", exclude_type_checking_imports=True, cache_dir=None)
    assert len({rule for rule, _, _ in jobs}) > 25
    undeclared = set()
    for rule, command, declared in jobs:
        modules = {f"curvecast.study.{name}" for name in re.findall(r"(?:study'?|--function) ([\w.]+)\.\w+ ", command)}
        for kind in re.findall(r"--kind (\w+)", command):
            modules.add("curvecast.methods.last" if kind == "last" else f"curvecast.methods.{kind}.method")
        assert modules
        for module in modules.union(*map(graph.find_upstream_modules, modules)):
            path = module.partition(".")[2].replace(".", "/")
            if not covers([*declared, *IN_PARAMS], path) and not (ROOT / "src/curvecast" / path).is_dir():
                undeclared.add((rule, path))
    assert not undeclared, sorted(undeclared)


def test_no_other_method_reaches_a_network(jobs):
    declared = {part for rule, _, parts in jobs if rule in ("bank", "network", "calibrate") for part in parts}
    assert covers(declared, "methods/learned/features") and covers(declared, "study/sources/families")
    others = ("methods/last", "methods/mds/method", "methods/models", "methods/parametric/engine", "methods/table")
    assert not any(covers(declared, path) for path in others)
