"""What a C# project publishes: its namespaces, each with the NuGet packages that add to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from codehop_ingest.crossrepo.spec import Packaging, PublishedModule
from codehop_ingest.graph.builder import GraphBuilder
from codehop_ingest.languages.csharp.modules import CSharpModules
from codehop_ingest.languages.csharp.projects import MSBuildProjects
from codehop_ingest.resolve import File, Heading, Program


def _modules(
    program: Program, files: Sequence[Heading], manifests: Mapping[str, str]
) -> Iterator[PublishedModule]:
    modules = program.modules.map
    assert isinstance(modules, CSharpModules)
    homes: dict[str, dict[str, None]] = defaultdict(dict)
    sources = {each.path for each in files}
    for namespace, path in modules.additions():
        if namespace and path in sources:
            homes[namespace][path] = None
    for namespace, paths in homes.items():
        owners = {modules.projects.project_of(path) for path in paths}
        packages = {modules.projects.names[it][0].lower() for it in owners if it is not None}
        location = modules.exported_namespace(namespace, tuple(paths))
        yield PublishedModule(namespace, location, tuple(sorted(packages)))


def _requires(manifests: Mapping[str, str]) -> Iterator[str]:
    projects = MSBuildProjects(manifests)
    return (name.lower() for folder in projects.names for name in projects.references(folder))


def _namespaces(builder: GraphBuilder, file: File) -> list[str]:
    return builder.ask_module_map(CSharpModules.external_namespaces, file)


PACKAGING = Packaging(
    _modules,
    lambda name: name.partition(".")[0],
    lambda key: key in ("System", "Microsoft"),
    _requires,
    imports_whole_packages=False,
    namespaces=_namespaces,
)
