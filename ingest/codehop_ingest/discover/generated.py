"""Tells the files that the project's people did not write: vendored and generated ones.

A marked file is left out of some answers, so a folder's name alone is seldom enough: a shop has
vendors too.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from codehop_ingest.discover.ignore import IgnoreRules
from codehop_ingest.languages import is_manifest
from codehop_ingest.languages.paths import folders_above
from codehop_ingest.languages.registry import REGISTRY

ATTRIBUTES = ".gitattributes"
VENDORED, GENERATED = "vendored", "generated"

_ALWAYS_VENDORED = {"_vendor", "_vendored", "vendored"} | {
    name for files in REGISTRY.values() for name in files.dependency_folders
}
_USUALLY_VENDORED = re.compile(r"vendors?|(third|3rd)[-_]?party")
_SOMETIMES_VENDORED = {"external", "externals", "extern", "ext", "deps"}
_LIBRARIES = {"lib", "libs", "plugins"}
_SERVED = {"static", "public", "assets", "wwwroot", "webapp"}
_OF_A_COPY = re.compile(
    r"(licen[cs]e|copying|unlicense)([-_]\w+)?(\.(md|txt|rst|mit|bsd|apache))?"
    r"|(modules|vendor)\.txt|\.cargo-checksum\.json|readme\.chromium"
)
_OF_AN_APPLICATION = re.compile(
    r"(^|[-_.])(models?|views?|apps|urls|admin|routes?|services?|controllers?|page|handlers?)[-_.]"
    r"|vendor.*\.|party.*\."
)
_GENERATED_PATH = re.compile(
    r"(_pb2(_grpc)?\.pyi?|\.pb(\.gw)?\.(go|cc|h)|_pb\.(js|ts|d\.ts)|\.(g|g\.i|designer)\.cs"
    r"|[._]generated\.\w+|\.gen\.\w+)$"
    r"|(^|/)(zz_generated[._]|(__generated__|_?generated|generated-sources|\.ipynb_checkpoints)/)"
)
_HEADER_BYTES = 4000
_HEADER = re.compile(
    rb"(?:\s++|//[^\n]*+|\#(?!include|define)[^\n]*+|/\*.*?(?:\*/|\Z)|<!--.*?-->"
    rb"|\"\"\".*?(?:\"\"\"|\Z)|package [\w.]++;?)*+",
    re.DOTALL,
)
_SAYS_GENERATED = re.compile(
    rb"^\W*(?:@generated\b|<auto-?generated"
    rb"|(?:\w+[:!] )?this (?:\w+ ){0,2}(?:file|code|class|module) (?:is|was|has been) "
    rb"(?:auto\w*[- ]?|machine[- ])?generated\b"
    rb"|(?:auto(?:matically)?[- ]?generated|code generated) (?:by|from|with|using|file|code)\b)",
    re.IGNORECASE | re.MULTILINE,
)
_STARTS_GENERATED = re.compile(rb"^\W*(?:auto\w*[- ]?)?generated\b", re.IGNORECASE | re.MULTILINE)
_FORBIDS_EDITS = re.compile(rb"\b(?:do not|don't|never) (?:\w+ )?(?:edit|modify)", re.IGNORECASE)
_LIBRARY_BANNER = re.compile(rb"/\*!.{0,200}\bv?\d+\.\d+\.\d+|@license\b", re.DOTALL)
_LINGUIST = re.compile(r"([-!]?)linguist-(vendored|generated)(?:=(\w+))?")


class Origins:
    """What the paths of a project's files, and its `.gitattributes` files, say of each source."""

    def __init__(self, paths: Sequence[str], attributes: Mapping[str, str]) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        self._copies: set[str] = set()
        for path in paths:
            folder, _, name = path.rpartition("/")
            self._names[folder].append(name)
            if _OF_A_COPY.fullmatch(name.lower()):
                self._copies.add(folder)
        rules = {posixpath.dirname(it): _linguist_rules(text) for it, text in attributes.items()}
        self._rules = {folder: own for folder, own in rules.items() if own}
        self._vendored: dict[str, bool] = {}

    def mark_of(self, path: str) -> str | None:
        """Empty if the file is declared to be the project's own, and None if its text must tell."""
        declared, folder = (
            dict(self._declared(path) if self._rules else ()),
            path.rpartition("/")[0],
        )
        if declared.get(VENDORED, self._is_vendored(folder)):
            return VENDORED
        if declared.get(GENERATED, _GENERATED_PATH.search(path.lower())):
            return GENERATED
        return "" if declared else None

    def _declared(self, path: str) -> Iterator[tuple[str, bool]]:
        """Each mark that a rule sets or unsets, the nearest rule last."""
        for folder in sorted(self._rules.keys() & folders_above(path), key=len):
            for mark, rules in self._rules[folder].items():
                if (verdict := rules.verdict(path[len(folder) :].lstrip("/"))) is not None:
                    yield mark, verdict

    def _is_vendored(self, folder: str) -> bool:
        if folder and folder not in self._vendored:
            parent = folder.rpartition("/")[0]
            self._vendored[folder] = self._is_vendored(parent) or self._starts_copy(folder)
        return bool(folder) and self._vendored[folder]

    def _starts_copy(self, folder: str) -> bool:
        *above, name = folder.lower().split("/")
        if name in _ALWAYS_VENDORED or (above[-1:], name) == (["wwwroot"], "lib"):
            return True
        if folder in self._copies and _may_hold_copies([*above, name]):
            return True
        if not _USUALLY_VENDORED.fullmatch(name):
            return False
        beside = self._names.get(posixpath.dirname(folder), ())
        is_usual_place = not above or not _SERVED.isdisjoint(above) or any(map(is_manifest, beside))
        own = (_OF_AN_APPLICATION.search(each.lower()) for each in self._names.get(folder, ()))
        return is_usual_place and not any(own)


def mark_in_text(path: str, source: bytes) -> str:
    """What the comments at the top of a file say of it."""
    found = _HEADER.match(source, 0, _HEADER_BYTES)
    header = found[0] if found else b""
    if _SAYS_GENERATED.search(header) or (
        _STARTS_GENERATED.search(header) and _FORBIDS_EDITS.search(header)
    ):
        return GENERATED
    is_copy = _LIBRARY_BANNER.search(header) and _may_hold_copies(path.lower().split("/")[:-1])
    return VENDORED if is_copy else ""


def _may_hold_copies(folders: list[str]) -> bool:
    is_served = not _SERVED.isdisjoint(folders)
    return any(
        _USUALLY_VENDORED.fullmatch(name)
        or name in _SOMETIMES_VENDORED
        or (is_served and name in _LIBRARIES)
        for name in folders
    )


def _linguist_rules(text: str) -> dict[str, IgnoreRules]:
    """For each mark, its patterns as an ignore file would have them."""
    patterns: dict[str, list[str]] = defaultdict(list)
    for pattern, *attributes in filter(None, map(str.split, text.splitlines())):
        for found in filter(None, map(_LINGUIST.fullmatch, attributes)):
            if not pattern.startswith("#"):
                sign, mark, value = found.groups()
                patterns[mark].append("!" * bool(sign or value == "false") + pattern)
    return {mark: IgnoreRules("\n".join(lines)) for mark, lines in patterns.items()}
