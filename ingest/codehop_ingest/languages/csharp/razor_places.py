"""The namespace and the using directives that a Razor file gets from its place."""

import re
from collections.abc import Iterator, Mapping
from posixpath import dirname, join

from msgspec.structs import replace

from codehop_ingest.expressions import TYPE, Declared, Imported
from codehop_ingest.facts import FileFacts, ScopeKind
from codehop_ingest.languages.csharp.projects import MSBuildProjects, property_values
from codehop_ingest.languages.embedded import SCAFFOLD
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.languages.registry import RAZOR

_IMPORTS = dict(zip(RAZOR, ("_Imports.razor", "_ViewImports.cshtml"), strict=True))


class RazorPlaces:
    def __init__(self, facts: Mapping[str, FileFacts], projects: MSBuildProjects) -> None:
        self._facts, self._projects = facts, projects

    def placed(self, facts: FileFacts) -> FileFacts:
        """A file's facts, with what a Razor file declares put in its namespace."""
        if not facts.path.endswith(RAZOR):
            return facts
        namespace = "" if facts.package else self._namespace(facts.path)
        linkages = [
            replace(each, name=namespace + each.name)
            for each in facts.linkages
            if SCAFFOLD not in each.name
        ]
        return replace(facts, package=facts.package or namespace, linkages=tuple(linkages))

    def usings(self, path: str) -> list[str]:
        """The namespaces that the imports files above a file name."""
        sources = (each.source for file in self._imports(path) for each in file.wildcards)
        return [each.specifier for each in sources if type(each) is Imported and each.line]

    def _imports(self, path: str) -> Iterator[FileFacts]:
        name, project = _IMPORTS[path[path.rindex(".") :]], self._projects.project_of(path)
        for folder in folders_above(path):
            if facts := self._facts.get(join(folder, name)):
                yield facts
            if folder == project:
                return

    def _namespace(self, path: str) -> str:
        if behind := self._facts.get(f"{path}.cs"):
            return behind.package
        if declaring := next((each for each in self._imports(path) if each.package), None):
            top, root = dirname(declaring.path), declaring.package
        else:
            top = self._projects.project_of(path) or ""
            given = property_values(self._projects.elements.get(top, []), "RootNamespace")
            roots = [*given, *self._projects.names.get(top, [])[-1:]]
            root = next((each for each in roots if "$" not in each), "")
        words = [*root.split("."), *dirname(path).removeprefix(top).split("/")]
        return ".".join(re.sub(r"\W", "_", word) for word in words if word)


def without_arity(facts: FileFacts) -> FileFacts:
    """A tag names a generic component with no type arguments."""
    if not facts.path.removesuffix(".cs").endswith(RAZOR[0]):
        return facts
    bindings = list(facts.bindings)
    for linkage in facts.linkages:
        value = bindings[linkage.binding].value if linkage.binding >= 0 else None
        scope = facts.scopes[value.scope] if type(value) is Declared else None
        if scope and scope.kind is ScopeKind.CLASS and scope.type_parameters:
            binding = bindings[linkage.binding]
            bindings[linkage.binding] = replace(binding, space=binding.space | TYPE)
    return replace(facts, bindings=bindings)
