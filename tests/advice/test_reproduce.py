"""What `reproduce` takes for a target."""

import pytest

from curvecast.advice.reproduce import GROUPS, PAGES, target_named


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("fig6_3", "results/fig6_3.pdf"),
        ("6.3", "results/fig6_3.pdf"),
        ("Figure a.12", "results/figA_12.pdf"),
        ("fig6_3.csv", "results/fig6_3.csv"),
        ("own/fig6_3", "results/own/fig6_3.pdf"),
        ("claims", "results/claims.html"),
        ("results/claims.csv", "results/claims.csv"),
        ("poster", "poster"),
    ],
)
def test_what_reproduce_takes_for_a_target(name, target):
    assert target_named(name) == target


def test_its_groups_and_pages_are_the_workflows(project):
    assert "Job stats" in project.run(*map(target_named, {*GROUPS, *PAGES} - {"own"}), "--dry-run")
    rules = {line.split(" ")[0] for line in project.run("--list-target-rules").splitlines()}
    assert set(GROUPS) <= rules
