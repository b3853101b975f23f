"""Runs every annotated case under cases/, whatever its language."""

from pathlib import Path

import pytest
from annotated import faults_in, files_of, graph_of

FOLDER = Path(__file__).with_name("cases")
CASES = sorted(FOLDER.glob("*/*.txt"))

each_case = pytest.mark.parametrize("case", CASES, ids=lambda p: f"{p.parent.name}/{p.stem}")


@each_case
def test_claims_hold(case):
    faults, claims = faults_in(case.read_text(encoding="utf-8"))
    assert claims
    assert not faults, "\n".join(faults)


@each_case
def test_the_order_of_files_does_not_matter(case):
    files = files_of(case.read_text(encoding="utf-8"))
    assert graph_of(files) == graph_of(dict(reversed(files.items())))
