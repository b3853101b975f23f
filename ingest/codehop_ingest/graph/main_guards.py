"""Notes where a script's `if __name__ == "__main__"` part begins, which an import does not run."""

from codehop_ingest.expressions import Name
from codehop_ingest.graph.builder import GraphBuilder


def add_main_guards(builder: GraphBuilder) -> None:
    """The guard holds the file's last read of `__name__`. It reads the roles of the frameworks."""
    for site in builder.sites:
        read = site.subject
        if type(read) is Name and read.name == "__name__" and site.owner.definition is None:
            file = builder.nodes[site.owner.id].properties
            if "entry_point" in file.get("roles", ()):
                file["main_line"] = max(read.line, file.get("main_line", 0))
