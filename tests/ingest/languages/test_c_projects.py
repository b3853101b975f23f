"""What a C or C++ project needs beyond its edges: dialects, build output, prototypes in diffs."""

import pytest
from annotated import graph_of
from folders import repository, write
from impact_cases import names, runner_ids

from codehop import CodeGraph
from codehop_ingest.discover import discover

HEADER = "int tax(int amount, int rate = 2);\nint label();\nstruct Coin {};\n"
SHOP = {
    "prices.h": HEADER + "bool operator==(Coin a, Coin b);\n",
    "prices.cc": '#include "prices.h"\nint tax(int amount, int rate) { return amount * rate; }\n'
    "int label() { return 0; }\nbool operator==(Coin a, Coin b) { return true; }\n",
    "prices_test.cc": '#include "prices.h"\nTEST(Prices, Tax) { tax(1); }\n'
    "TEST_P(Rates, Tax) { tax(2); }\nTEST(Prices, Label) { label(); }\n"
    'TEST_CASE("coins, compared") { Coin a, b; CHECK(a == b); }\n',
    "tests/plain.c": "int tax(int, int);\nint main(void) { return tax(1, 2); }\n",
}


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("int class; /* namespace a { */ struct a { int new; };", "c"),
        ('#ifdef __cplusplus\nextern "C" {\n#endif\nint f(void);', "c"),
        ("class Cart { int total(); };", "cpp"),
        ("#include <string>\nint f();", "cpp"),
    ],
)
def test_a_header_is_c_or_cpp_by_its_content(text, language):
    assert graph_of({"a.h": text}).nodes[0].properties["language"] == language


def test_a_build_folder_gives_its_database_and_nothing_else(tmp_path):
    root = repository(tmp_path / "shop", {"a.c": "", ".gitignore": "build/\n"})
    built = ("build/compile_commands.json", "build/made.c", "debug/CMakeCache.txt", "debug/id.c")
    write(root, dict.fromkeys(built, ""))
    found = discover(root)
    assert [each.path for each in found.sources] == ["a.c"]
    assert [each.path for each in found.manifests] == ["build/compile_commands.json"]
    assert discover(root, exclude=["build/"]).manifests == []


def test_an_edit_to_a_prototype_reaches_the_callers_of_its_definition(tmp_path, settings, project):
    root = repository(tmp_path / "shop", SHOP)
    with CodeGraph(settings) as graph:
        graph.index(root, project=project, embed=False)
        write(root, {"prices.h": SHOP["prices.h"].replace("= 2", "= 3")})
        impact = graph.impact(project=project, diff="HEAD", checkout=root)
        operator = graph.impact(["operator=="], project=project)
    assert names(impact["changed"]) == {"tax"}
    assert runner_ids(impact["tests"]) == {"Prices.Tax", "*Rates.Tax/*", "tests/plain.c"}
    assert runner_ids(operator["possible_tests"]) == {"coins\\, compared"}
