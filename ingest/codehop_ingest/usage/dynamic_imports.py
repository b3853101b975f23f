"""Finds the files that an import by a computed name may load, such as a folder of plugins."""

from collections.abc import Collection, Iterator
from posixpath import basename, dirname, join, normpath

from codehop_ingest.expressions import Call, Expression, Literal, Member, Name, parts_of
from codehop_ingest.resolve import File
from codehop_ingest.usage.conventions import Conventions
from codehop_ingest.usage.project_index import ProjectIndex
from codehop_ingest.usage.rows import Listing
from codehop_ingest.words import all_words

_SPLITS = frozenset({"split", "rsplit", "partition", "rpartition"})


def at_computed_path(index: ProjectIndex, importer: str, shape: str) -> list[Listing]:
    """The files that a relative path may mean, in which a zero or a star stands for any text."""
    pattern = normpath(join(dirname(importer), shape.replace("\0", "*")))
    start = pattern.partition("*")[0]
    return [file for file in index.files if file.path.startswith(start)]


def plugins_in(index: ProjectIndex, importer: str, folders: Collection[str]) -> list[Listing]:
    """The files that nothing imports, in folders of some names."""
    files = index.never_imported if folders else []
    return [it for it in files if it.path != importer and _folder_of(it.path) in folders]


def plugin_folders(
    importer: File, conventions: Conventions, loaded: list[Expression], listings: list[Expression]
) -> set[str]:
    """The folders that a file lists or builds names in.

    `loaded` are the names that it imports, and `listings` its calls that list a folder.
    """
    own = _folder_of(importer.facts.path)
    folders: set[str] = set()
    for part in _parts(importer, loaded):
        if type(part) is Literal and "." in part.text:
            # In a name such as f"{__name__}.{x}" or f".{x}", the constant is a dot alone.
            folders |= all_words(part.text) or {own}
    for part in _parts(importer, listings):
        if type(part) is Literal:
            folders |= all_words(part.text)
        elif type(part) is Name:
            folders.add(own if part.name in conventions.own_place else part.name)
        elif type(part) is Member:
            folders.add(part.name)
    return folders


def _parts(file: File, expressions: list[Expression]) -> Iterator[Expression]:
    """All that some expressions are made from, through the variables of their scope and file."""
    pending, seen = list(expressions), set()
    while pending:
        each = pending.pop()
        yield each
        # The dot in `path.rsplit(".", 1)` takes a name apart, and is no part of one.
        is_split = (
            type(each) is Call and type(each.callee) is Member and each.callee.name in _SPLITS
        )
        pending += parts_of(each)[: 1 if is_split else None]
        if type(each) is Name and (each.name, each.scope) not in seen:
            seen.add((each.name, each.scope))
            local = file.scopes[max(each.scope, 0)].names.get(each.name)
            bindings = local or file.scopes[0].names.get(each.name, [])
            pending += filter(None, (binding.value for binding in bindings))


def _folder_of(path: str) -> str:
    return basename(dirname(path))
