"""The keys by which two interfaces meet: one project exports a key that another imports.

An interface's own keys are coarse. All of a company's C# may have the one key `csharp:Acme`, so
each is made exact here: a module's name on one side, and each start of a used name on the other.
"""

import re
from collections.abc import Iterable, Iterator

from codehop_queries.model.interface import UNKNOWN_PART, Exports, Interface
from codehop_queries.model.urls import parse_url

_PATH, _HOST = "http:", "host:"
# Whoever takes a request or a message passes on nothing of those that it calls in turn.
_DIRECT = (_PATH, _HOST, "rpc:", "task:", "topic:")
_SERVICE_WORD = re.compile(r"[-_](service|svc|api|server)$")
_CALL_OR_ITEM = re.compile(r"[(\[]")


def export_keys(exports: Exports) -> list[str]:
    """All but the project's `served_at`, which goes by its name."""
    libraries = exports.libraries.items()
    modules = {f"{language}:{name}" for language, each in libraries for name in each.modules}
    return sorted(modules.union(_direct(exports.keys)))


def import_keys(interface: Interface) -> list[str]:
    """A name that the exports refer to is imported too."""
    exports, imports = interface
    names = {
        f"{language}:{name}"
        for language, uses in imports.uses.items()
        for name in {name for use in uses for name in use.names}
    }
    for language, library in exports.libraries.items():
        names.update(f"{language}:{name}" for name in library.external_names)
    packages = tuple(package_keys(imports.keys))
    starts = {start for name in names if name.startswith(packages) for start in _starts(name)}
    modules = {start for start in starts if start.startswith(packages)}
    hosts = filter(None, (host_key(parse_url(each.url).host) for each in imports.requests))
    return sorted(modules.union(hosts, _direct(imports.keys)))


def host_key(host: str) -> str | None:
    """It equals a project's `served_at` if it is named after it, as `orders-svc.prod` may be."""
    first = host.partition(".")[0]
    return None if first in ("", "api", "www", UNKNOWN_PART) else _named(first)


def served_at(project: str) -> str:
    """The key that a project with routes exports."""
    return _named(project.rpartition("/")[2].lower())


def package_keys(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not key.startswith(_DIRECT)]


def path_keys(keys: Iterable[str]) -> set[str]:
    """Segments of URLs. Too many projects share one for it to say who calls whom."""
    return {key for key in keys if key.startswith(_PATH)}


def exact_keys(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not key.startswith(_PATH)]


def _direct(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if key.startswith(_DIRECT)]


def _named(name: str) -> str:
    return _HOST + _SERVICE_WORD.sub("", name).replace("_", "-")


def _starts(name: str) -> Iterator[str]:
    """Each that may be a module's name."""
    name = _CALL_OR_ITEM.split(name, maxsplit=1)[0]
    while name:
        yield name
        name = name.rpartition(".")[0]
