"""The pass that records evidence of dynamic use: why a symbol may run with no visible call.

Reflection, a name in a string or a template, and being public API are such evidence. It is stored
in the property `implicit`, for the dead-code report. Each language gives its `Conventions`. Each
file writes its own evidence and `rows`. One task works out the `reach` of what rests on many files,
and then one for each group of names sets the `marks`.
"""

from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.resolve import File
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.escapes import EscapeAnalysis
from codehop_ingest.usage.evidence_finder import EvidenceFinder
from codehop_ingest.usage.file_symbols import FileSymbols, post_symbols
from codehop_ingest.usage.known_bases import post_declared_names
from codehop_ingest.usage.listings import Lister
from codehop_ingest.usage.marks import add_marks
from codehop_ingest.usage.project_index import ProjectIndex
from codehop_ingest.usage.reach import write_reach
from codehop_ingest.usage.rows import GROUPS

__all__ = ["GROUPS", "ProjectIndex", "add_marks", "post_symbols", "write_evidence", "write_reach"]


def write_evidence(builder: GraphBuilder, file: File, conventions: Conventions) -> None:
    sites, names = builder.sites_in(file), builder.spelled_among(f"symbol {file.program.name}")
    modules = builder.spelled_among("module")
    finder = EvidenceFinder(builder.resolver, conventions, file, names, modules)
    found = finder.run(sites)
    if not file.facts.is_test:
        found.escaping = EscapeAnalysis(builder.resolver, conventions, names).classes(sites)
        if conventions.known_bases:
            post_declared_names(builder, file)
        Lister(FileSymbols(builder, file, conventions)).write()
    found.write(builder, file)
