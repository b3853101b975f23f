"""Go that the compiler accepts and the grammar alone does not."""

import pytest

from codehop_ingest.languages import language_of


@pytest.mark.parametrize(
    "group", ["const ( A = iota; B )", "const (B = 1)", "var (B = new(f()))", "var (\nB int)"]
)
def test_a_go_group_needs_no_line_of_its_own_for_its_end(group):
    facts = language_of("a.go").extract("a.go", f"package p\n{group}\nfunc f() {{}}\n".encode())
    assert facts.problems == []
    assert {"B", "f"} <= {each.name for each in facts.definitions}
