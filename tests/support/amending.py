"""Amends graphs in memory, to compare them with those of whole builds."""

from codehop_ingest.amend.comparison import amend
from codehop_ingest.amend.edits import Version
from codehop_ingest.amend.record import Record, Totals, entries_of
from codehop_ingest.extract.worker import facts_of
from codehop_ingest.graph.counts import count_callers
from codehop_ingest.languages import is_manifest, language_of
from codehop_ingest.passes import run_passes
from codehop_ingest.system.deep import run_deep
from codehop_queries.model.rows import Node
from codehop_queries.publishing.amending import amended_edges, amended_nodes


def version_of(path, text):
    source = text.encode()
    return Version(run_deep(lambda: facts_of(path, source)), source)


class Amendable:
    """A project's rows, and the record that its build left."""

    def __init__(self, files, versions=None):
        self.files = dict(files)
        self.versions = versions or {
            p: version_of(p, t) for p, t in files.items() if language_of(p)
        }
        facts = [each.facts for _, each in sorted(self.versions.items())]
        builder = run_passes(
            facts, {path: text for path, text in files.items() if is_manifest(path)}
        )
        graph = builder.graph()
        self.nodes = {node.id: node for node in graph.nodes}
        self.edges = {
            (edge.type, edge.source, edge.target): edge.properties for edge in graph.edges
        }
        self.interface = graph.interface
        secrets = sum(len(each.secrets) for each in facts)
        self.totals = Totals(builder.calls, dict(count_callers(graph)), secrets)
        self.entries = run_deep(lambda: dict(entries_of(builder, facts, self.totals)))
        self.entries |= {f"text {path}": each.text for path, each in self.versions.items()}

    def amend(self, edited):
        """Take in some files' new texts. After `Unfit`, nothing has changed."""
        versions = {path: version_of(path, text) for path, text in edited.items()}
        amendment, totals, entries = amend(Record(self.entries.__getitem__), versions)
        own = [
            node for node in self.nodes.values() if node.properties.get("file") in amendment.moves
        ]
        nodes = amended_nodes(amendment, own)
        places = {node.id: node.properties["file"] for node in own}
        near = {k: v for k, v in self.edges.items() if k[1] in places or k[2] in places}
        edges = self.edges | amended_edges(amendment, near, places)
        self.edges = {
            key: properties for key, properties in edges.items() if properties is not None
        }
        named = {target for kind, _, target in self.edges if kind == "CALLS_UNRESOLVED"}
        every = self.nodes | {node.id: node for node in (*amendment.after.nodes, *nodes)}
        self.nodes = {
            id: Node(node.label, id, node.properties)
            for id, node in every.items()
            if node.label != "Unresolved" or id in named
        }
        self.interface, self.totals = amendment.interface or self.interface, totals
        self.files |= edited
        self.versions = self.versions | versions
        self.entries |= entries

    def differences_from_a_build(self):
        built = Amendable(self.files, self.versions)
        found = [
            (key, ours.get(key), theirs.get(key))
            for ours, theirs in ((self.nodes, built.nodes), (self.edges, built.edges))
            for key in ours.keys() | theirs.keys()
            if ours.get(key) != theirs.get(key)
        ]
        return found + [n for n in ("interface", "totals") if getattr(self, n) != getattr(built, n)]


def random_edit(project, random, paths=None):
    """A file and its new text, in which a function has lost, repeated or borrowed a line."""
    places = [
        (path, line)
        for path in paths or sorted(project.versions)
        for each in project.versions[path].facts.definitions
        if each.label in ("Function", "Method")
        for line in range(each.line, each.end_line)
    ]
    if not places:
        return {}
    path, at = random.choice(places)
    lines = project.files[path].split("\n")
    indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    foreign = indent + lines[random.choice([n for p, n in places if p == path])].lstrip()
    lines[at : at + 1] = random.choice(
        [
            [],
            [lines[at]] * 2,
            ["", lines[at]],
            [foreign],
            [foreign, lines[at]],
            [foreign, lines[at]],
        ]
    )
    return {path: "\n".join(lines)}
