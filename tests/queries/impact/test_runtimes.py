"""The runtime models that a question is given."""

import subprocess
import sys

from codehop_ingest.ecosystems.runtimes import RUNNERS


def test_importing_them_loads_no_parser_and_no_resolver():
    program = "import sys, codehop_ingest.ecosystems.runtimes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "codehop_ingest.ecosystems.go.runners" in loaded
    assert not {"tree_sitter", "codehop_ingest.resolve", "codehop_ingest.facts"} & set(loaded)


def test_go_gets_one_pattern_for_a_package_and_leaves_other_ids_alone():
    ids = ["./a -run ^TestX$", "t.py::f", "./b -run ^TestZ$", "./a -run ^TestY$", "./b"]
    assert RUNNERS["go"].merge(ids) == ["t.py::f", "./b", "./a -run ^(TestX|TestY)$"]
