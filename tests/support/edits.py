"""Edits a project in memory, and checks each update against a first index of the same files."""

import re
from functools import partial

from codehop_ingest.extract.worker import facts_of
from codehop_ingest.languages import is_manifest, language_of
from codehop_ingest.system.deep import run_deep
from codehop_ingest.tasks.build import build_of


class Edited:
    """`rows` are the first graph's, with each update's change laid over them."""

    def __init__(self, files):
        self.files, self._facts = {}, {}
        self.build = self._built(files, None)
        self.rows = rows_of(self.build.graph)

    def edit(self, files, check=True):
        """Take in some texts, or None for a file that goes. Returns the files resolved."""
        self.build = build = self._built(files, self.build)
        if build.why_all:
            self.rows = rows_of(build.graph)
        else:
            for key, row in rows_of(build.change.before).items():
                assert self.rows.pop(key) == row
            self.rows |= rows_of(build.change.after)
        assert not check or self.differences() == []
        return set(build.resolved)

    def replace(self, path, old, new):
        assert old in self.files[path]
        return self.edit({path: self.files[path].replace(old, new, 1)})

    def differences(self):
        first = self._built({}, None)
        ours, theirs = self.rows | _totals(self.build), rows_of(first.graph) | _totals(first)
        keys = (key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key))
        return [(key, ours.get(key), theirs.get(key)) for key in keys]

    def _built(self, files, earlier):
        self.files = {path: it for path, it in (self.files | files).items() if it is not None}
        for path in (each for each in files.keys() & self.files.keys() if language_of(each)):
            self._facts[path] = run_deep(partial(facts_of, path, files[path].encode()))
        facts = [self._facts[path] for path in self.files if language_of(path)]
        manifests = {path: text for path, text in self.files.items() if is_manifest(path)}
        return build_of(facts, manifests, earlier, lambda path: self.files[path].encode())


def rows_of(graph):
    rows = {node.id: (node.label, node.properties) for node in graph.nodes}
    rows |= {(edge.type, edge.source, edge.target): edge.properties for edge in graph.edges}
    return rows | ({("interface",): graph.interface} if graph.interface else {})


def _totals(build):
    return {(name,): getattr(build, name) for name in ("calls", "cuts", "callers", "symbols")}


def random_edit(files, original, chance):
    """One of the kinds that people make, some of which break the code. None is a file that goes."""
    path = chance.choice(sorted(files))
    text, lines = files[path], files[path].splitlines(keepends=True) or [""]
    at = chance.randrange(len(lines))
    words = re.findall(r"[A-Za-z]\w+", re.sub(r"(#|//) =>.*", "", text)) or ["none"]
    old, new = chance.choice(words), chance.choice([*words, "renamed"])
    kinds = "cut cut copy shift word word word swap rename move delete restore restore"
    match chance.choice(kinds.split()):
        case "cut":
            return {path: "".join(lines[:at] + lines[at + 1 :])}
        case "copy":
            return {path: "".join([*lines[:at], chance.choice(lines), *lines[at:]])}
        case "shift":
            return {path: "".join([*lines[:at], "\n\n", *lines[at:]])}
        case "word":
            return {path: re.sub(rf"\b{old}\b", new, text, count=1)}
        case "swap":
            return {path: re.sub(rf"\b{old}\b", new, text)}
        case "rename":
            renamed = {each: re.sub(rf"\b{old}\b", old + "2", files[each]) for each in files}
            return {each: own for each, own in renamed.items() if own != files[each]}
        case "move":
            return {path: None, f"moved/{path}": text}
        case "delete" if len(files) > 1:
            return {path: None}
    back = chance.choice([it for it in sorted(original) if files.get(it) != original[it]] or [path])
    return {back: original.get(back, text)}
