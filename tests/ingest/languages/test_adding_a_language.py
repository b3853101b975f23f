"""The example in the docs is a working language."""

import re

from places import DOCS

from codehop_ingest import passes
from codehop_ingest.ecosystems.ecosystem import Ecosystem
from codehop_ingest.tasks import shard, sources
from codehop_ingest.tasks.build import build_of

PAGE = DOCS / "adding-a-language.md"


def test_the_example_links_calls_across_files(tmp_path, monkeypatch):
    (tmp_path / "stubs").mkdir()
    example = {"__file__": str(tmp_path / "__init__.py")}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1], example)
    lua = example["LANGUAGE"]
    for module in (shard, sources):
        monkeypatch.setattr(module, "languages_of", lambda paths: [lua])
    monkeypatch.setattr(passes, "ecosystem_of", lambda name: Ecosystem())
    files = {
        "a.lua": b"function main()\n  print(greet())\nend\n",
        "b.lua": b"function greet() end\n",
    }

    build = build_of([lua.extract(*each) for each in files.items()], {})
    graph, counts = build.graph, build.calls

    calls = [(edge.source, edge.target) for edge in graph.edges if edge.type == "CALLS"]
    assert calls == [("a.lua::main", "b.lua::greet")]
    assert (counts.resolved, counts.external, counts.unresolved) == (1, 1, 0)
