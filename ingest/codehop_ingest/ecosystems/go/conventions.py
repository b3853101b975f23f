"""What runs with no visible call in Go, and what counts as public API."""

import re
from collections.abc import Iterator

from codehop_ingest.graph.folders import external_imports
from codehop_ingest.graph.nodes import package_id
from codehop_ingest.usage.conventions import Conventions, any_of
from codehop_ingest.usage.file_symbols import Declaration
from codehop_ingest.usage.project_index import ProjectIndex
from codehop_ingest.usage.rows import Tag

_EXPORTED = re.compile(r"[^a-z_].*")
_OF_STANDARD_INTERFACES = any_of(r"""
    Error Unwrap Is As Timeout Temporary (Go)?String Format Scan Value Set Get IsBoolFlag IsZero
    (Un)?[mM]arshal\w* Append\w+ Gob\w+ Read\w* Write\w* Unread\w+ Close\w* Seek Flush\w* Reset
    Len Less Swap Push Pop Lock Unlock ServeHTTP RoundTrip Header Hijack (Set)?Cookies
    Deadline Done Err Accept (Local|Remote)?Addr Network Set\w*Deadline Dial\w* SyscallConn
    Open\w* Stat Sub Glob Name Size Mode ModTime IsDir Sys Type Info Signal
    Sum\w* BlockSize NonceSize Overhead Seal Encrypt Decrypt CryptBlocks XORKeyStream Sign Public
    HashFunc Equal Int63 Uint64 Seed ColorModel Bounds At RGBA Convert Draw Visit Pos End Import\w*
    Enabled Handle WithAttrs WithGroup LogValue Level Token Generate
    Connect Driver Prepare\w* Begin\w* Commit Rollback Exec\w* Query\w* NumInput Column\w* Next\w*
    Ping LastInsertId RowsAffected CheckNamedValue ResetSession IsValid ConvertValue
""")


def _public_api(index: ProjectIndex) -> Iterator[int]:
    """The exported names of the packages that others can import, and what C may call."""
    with_c = index.builder.posters("IMPORTS", [package_id("C")])
    for file in index.files:
        if file.path in with_c:
            yield Tag.FILE.of(file.path)
        if file.package != "main" and "internal" not in file.path.split("/"):
            yield Tag.OWN.of(file.path)


def _tags(own: Declaration) -> list[str]:
    is_exported = _EXPORTED.fullmatch(own.symbol.name) and not own.is_local
    return [own.symbol.file.facts.path] if is_exported else []


def _external_methods(index: ProjectIndex) -> re.Pattern[str]:
    """A type implements interfaces implicitly, and only the standard library's are known."""
    imported = external_imports(index.builder, index.program)
    has_others = any("." in path.partition("/")[0] for path in imported)
    return _EXPORTED if has_others else _OF_STANDARD_INTERFACES


CONVENTIONS = Conventions(
    public_api=_public_api,
    tags=_tags,
    is_hidden=lambda definition: not _EXPORTED.fullmatch(definition.name),
    entry_points=any_of("main init _"),
    entry_files=any_of(r"(.*/)?magefile\.go"),
    special=any_of("_"),
    external_methods=_external_methods,
    by_shape=True,
    reflectors={"ValueOf", "TypeOf"},
    finders={"Lookup"},
)
