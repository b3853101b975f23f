"""The DATA_FLOWS edges themselves, as ingest makes them."""

from annotated import graph_of

from codehop_queries.model.flow_slots import counterparts


def flows_of(source):
    """Each flow as (source, its slot, target, its slot, line), without the file's name."""
    return {
        tuple(str(part).removeprefix("m.py::") for part in (e.source, ours, e.target, theirs, line))
        for e in graph_of({"m.py": source}).edges
        if e.type == "DATA_FLOWS"
        for ours, theirs, line in zip(
            *(e.properties[key] for key in ("source_slots", "target_slots", "lines")), strict=True
        )
    }


def test_an_edge_names_the_slot_at_each_end_and_the_line():
    assert flows_of(
        "TOTAL = 0\n"
        "def double(n): return n * TOTAL\n"
        "def keep(v):\n"
        "    global TOTAL\n"
        "    TOTAL = v\n"
        "def run(x):\n"
        "    keep(double(x))\n"
        "    keep(input())\n"
    ) == {
        ("TOTAL", "<value>", "double", "TOTAL", "2"),
        ("keep", "v", "TOTAL", "<value>", "5"),
        ("run", "x", "double", "n", "7"),
        ("double", "<return>", "run", "double", "7"),
        ("run", "double", "keep", "v", "7"),
        ("run", "x", "keep", "v", "7"),
        ("run", "<local>", "keep", "v", "8"),
    }


def test_constants_and_unused_results_make_no_edge():
    assert not flows_of(
        "async def f(v): return v\n"
        "async def run():\n"
        "    n = 3\n"
        "    def inner(): f(n)\n"
        "    f([n, 'a'])\n"
        "    await f(run)\n"
    )


def test_writing_a_constant_to_a_field_is_a_flow():
    source = "class A:\n    def reset(self):\n        self.count = 0\n"
    assert flows_of(source) == {("A.reset", "<constant>", "A.count", "<value>", "3")}


def test_a_function_lists_its_parameters_and_what_it_returns():
    graph = graph_of({"m.py": "class A:\n    def f(self, a, b, *c, d, **e): return a, d\n"})
    (node,) = (node for node in graph.nodes if node.id == "m.py::A.f")
    assert node.properties["parameters"] == ["a", "b", "*c", "d", "**e"]
    assert node.properties["returned_slots"] == ["a", "d"]


def test_long_chains_need_no_stack_and_keep_the_parameter():
    n = 1500
    calls = "".join(f"def f{i}(v): return f{i + 1}(v)\n" for i in range(n))
    steps = "".join(f"    v = f{n - i % 200}(v)\n" for i in range(n))
    total = " + ".join(["x"] * 100)
    flows = flows_of(
        f"def run(x):\n    v = f0({total})\n{steps}    sink(v)\n"
        f"def sink(v): pass\n{calls}def f{n}(v): return v\n"
    )
    assert ("run", "x", "sink", "v", str(n + 3)) in flows
    assert len(flows) < 100 * n


def test_an_override_takes_values_by_position_or_gathers_them():
    assert counterparts(["a", "b"], ["b", "a"]) == [(0, 0), (1, 1)]
    assert counterparts(["a", "b"], ["x", "*rest", "**named"]) == [(0, 0), (1, 1), (1, 2)]
    assert counterparts(["a", "*rest"], ["a", "b", "*more", "**named"]) == [(0, 0), (1, 1), (1, 2)]
    assert counterparts(["*rest", "key"], ["*rest", "other", "key"])[-1] == (1, 2)
