from codehop_ingest.expressions import NULL, Literal


def test_constants_on_different_lines_are_not_unequal():
    assert [Literal("", "", 7) != NULL, Literal("String") != NULL] == [False, True]
