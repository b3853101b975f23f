"""Code in other formats, from files as they are saved to the graph and to a diff."""

import json

from codehop_ingest.changes.diff import Indexed, changes_in_patch
from codehop_ingest.changes.history.digests import parse_digests
from codehop_ingest.pipeline import ingest

RAIN = "def smooth(rows): ...\ndef plot(rows): ...\n"
PASSWORD = "hx7Qp2Lm9Zr4Tw"


def notebook(*cells, output="", indent=1):
    outputs = [{"output_type": "stream", "text": [output], "source": ["plot(0)"]}]
    listed = [
        {"cell_type": "code", "outputs": outputs, "source": cell.splitlines(keepends=True)}
        for cell in cells
    ]
    return json.dumps(
        {"cells": [*listed, {"cell_type": "markdown", "source": ["plot(1)"]}]}, indent=indent
    )


def ingested(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return ingest(folder)


def calls(graph):
    edges = (each for each in graph.edges if each.type == "CALLS")
    return {(each.source, each.target): each.properties["lines"] for each in edges}


def test_a_notebook_keeps_its_saved_lines_and_nothing_but_its_code(tmp_path):
    cells = (
        f'%matplotlib inline\nfrom rain import *\npassword = "{PASSWORD}"\nfiles = !ls',
        "%%bash\nplot(2)",
        "%%time\ndef study():\n    !echo\n    %time smooth([1])",
    )
    saved = notebook(*cells, output="private rows " * 800_000)
    files = {"rain.py": RAIN, "rain.ipynb": saved, "flat.ipynb": notebook(*cells, indent=None)}
    result = ingested(tmp_path, files)
    line = saved[: saved.index("%time smooth")].count("\n") + 1
    assert calls(result.graph) == {
        ("rain.ipynb::study", "rain.py::smooth"): [line],
        ("flat.ipynb::study", "rain.py::smooth"): [1],
    }
    assert (result.skipped, result.problems) == ([], {})
    stored = result.graph.sources
    assert stored["rain.ipynb"].split(b"\n")[line - 1] == b"    smooth([1])"
    assert not any(
        word in text.decode() for word in ("private", PASSWORD) for text in stored.values()
    )


def test_a_malformed_file_costs_only_itself_and_is_listed(tmp_path):
    files = {
        "rain.py": RAIN,
        "cut.ipynb": '{"cells": [',
        "r.ipynb": '{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}',
        "Open.vue": "<template>\n<p>{{ a </p>",
        "Bad.vue": "<template>\n\n<p :a='1 +' /></template>",
        "Open.svelte": "\n{#if a}",
        "Open.razor": "\n@code {",
    }
    result = ingested(tmp_path, files)
    assert "cut.ipynb" not in result.graph.sources
    reasons = {each.file: each.reason.partition(":")[0] for each in result.skipped}
    assert reasons == {"cut.ipynb": "malformed notebook", "r.ipynb": "language not read yet"}
    assert {path: problems[0] for path, problems in result.problems.items()} == {
        "Open.vue": "unclosed expression at line 2",
        "Bad.vue": "syntax error at line 3",
        "Open.svelte": "unclosed block at line 2",
        "Open.razor": "unclosed block at line 2",
    }


def test_a_component_in_utf_16_is_read_and_masked(tmp_path):
    script = f"const password = '{PASSWORD}'\r\nfunction go() {{}}"
    text = "<template>{{ go() }}</template>\r\n" + f"<script setup>\r\n{script}\r\n</script>"
    graph = ingested(tmp_path, {"Jar.vue": text.encode("utf-16")}).graph
    assert calls(graph) == {("Jar.vue::Jar", "Jar.vue::go"): [1]}
    assert PASSWORD not in repr((graph.nodes, graph.sources))


def test_a_patch_of_a_component_changes_the_symbols_on_its_lines():
    old = "<script>\nfunction go() {\n  return 1\n}\n</script>\n<p>\n{go()}\n</p>\n"

    def changed(line, was, now):
        patch = f"--- a/Jar.svelte\n+++ b/Jar.svelte\n@@ -{line} +{line} @@\n-{was}\n+{now}\n"
        changes = changes_in_patch(patch, None, Indexed({"Jar.svelte"}, lambda path: old))
        return [each.node.id for each in changes.symbols]

    assert changed(3, "  return 1", "  return 2") == ["Jar.svelte::go"]
    assert changed(7, "{go()}", "{go() + 1}") == ["Jar.svelte::Jar"]


def test_running_a_notebook_again_edits_no_symbol():
    old, rerun, edited = (
        parse_digests("a.ipynb", notebook(f"def f():\n    return {n}", output=output).encode())
        for n, output in ((1, "a"), (1, "b"), (2, "a"))
    )
    assert old == rerun != edited
