"""Finds the items where an impact starts: those that the user named, and those a diff changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from codehop_queries.db.view import View
from codehop_queries.errors import RequestError, list_some
from codehop_queries.impact.answers import Changed, UnmappedFile
from codehop_queries.impact.implicit_uses import NAMED_UNREAD
from codehop_queries.impact.outline import Outline
from codehop_queries.impact.tables import read_tables
from codehop_queries.model.changes import Change, Changes
from codehop_queries.model.implicit import Implicit
from codehop_queries.model.runtime import Item
from codehop_queries.traversal.lookup import Found, find_even_deleted

_MOST_NAMED = 5


@dataclass
class Starts:
    """`gone` holds the ids that the change removes, which no runner would find."""

    items: dict[Item, None] = field(default_factory=dict)
    changed: dict[str, Changed] = field(default_factory=dict)
    subjects: dict[str, Item] = field(default_factory=dict)
    """By id, the items whose mentions are sought."""
    named: set[str] = field(default_factory=set)
    """The ids of what was asked about by its name, and so may be renamed."""
    gone: set[str] = field(default_factory=set)
    unmapped: list[UnmappedFile] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def starts_of(view: View, outline: Outline, symbols: Sequence[str], changes: Changes) -> Starts:
    """It adds to the outline what the diff has and the graph lacks."""
    starts = Starts(gone=set(changes.absent), notes=list(changes.notes))
    starts.unmapped = [UnmappedFile(file=file, reason=why) for file, why in changes.unmapped]
    for text in symbols:
        found = find_even_deleted(view, text)
        item = outline.by_key.get(found.key) or _deleted(starts, view, outline, found)
        if item is None:
            raise RequestError(f"{found.id!r} is not code of the project. Name a symbol or a file.")
        starts.items |= dict.fromkeys([item] if item.is_function else item.within())
        for prototype, declared in outline.declared.items() if item.kind == "file" else ():
            starts.items |= dict.fromkeys(declared if prototype.startswith(f"{item.id}::") else ())
        starts.changed[item.id] = _row(item, "named")
        starts.subjects[item.id] = item
        starts.named.add(item.id)
    for file, lines in changes.lines.items():
        for item in _at_lines(outline.files[file], lines):
            starts.items[item] = None
            starts.changed[item.id] = _row(item, "modified", "by line number")
        starts.notes.append(
            f"No version of {file} at hand fits the patch, so its hunks were placed by their line "
            "numbers. That is right only if the graph holds the patch's base."
        )
    for file in changes.whole_files:
        starts.items |= dict.fromkeys(outline.files[file].within())
    _add_changes(starts, view, outline, changes.symbols)
    if changes.is_guess:
        return starts
    for id, row in starts.changed.items():
        item = outline.by_id[id]
        is_edited_file = item.kind == "file" and row["change"] == "modified"
        if not (row["change"] == "added" or item.is_test or is_edited_file):
            starts.subjects.setdefault(id, item)
    if named := sorted({item.name for item in starts.items if _is_named_unread(item)}):
        starts.notes.append(
            f"A file that is not read as code names {list_some(named, _MOST_NAMED)}. "
            "What uses it there may be missing."
        )
    return starts


def _deleted(starts: Starts, view: View, outline: Outline, found: Found) -> Item | None:
    """Add what only a view's base has."""
    base = view.of_base
    if base is None or found.node["project"] != base.name or not found.node["file"]:
        return None
    rows = read_tables(base, outline.runtimes, [found.node["file"]])["nodes"]
    starts.gone.update(item.id for item in outline.add_missing(rows))
    starts.notes.append(f"{found.id} is in {base.name}, and not in this view of it.")
    return outline.by_id.get(found.id)


def _is_named_unread(item: Item) -> bool:
    """Assembly and linker scripts count as text, and can call preprocessed languages."""
    reasons = NAMED_UNREAD if item.runtime.has_preprocessor else {Implicit.UNREAD_FILE}
    return not reasons.isdisjoint(item.implicit)


def _add_changes(starts: Starts, view: View, outline: Outline, changes: Sequence[Change]) -> None:
    edited = {each.node.properties["file"] for each in changes if each.change == "modified"}
    unknown = sorted(edited - outline.files.keys())
    skipped = view.details().get("skipped", ()) if unknown else ()
    for file in unknown:
        reasons = (each["reason"] for each in skipped if file.startswith(each["file"]))
        reason = next(reasons, "not in the graph")
        starts.unmapped.append(UnmappedFile(file=file, reason=reason))

    for change in sorted(changes, key=lambda each: (each.node.label != "File", each.node.id)):
        described = _item(change)
        if described.file in unknown:
            continue
        if described.id in outline.declared and described.id not in outline.by_id:
            _add_declared(starts, outline, described)
            continue
        if described.id not in outline.by_id:
            outline.add(described, change.parent)
        item = outline.by_id[described.id]
        row = _row(item, change.change, change.detail or None)
        row["line"] = described.line
        row["renamed_to" if change.change == "renamed" else "renamed_from"] = change.counterpart
        starts.changed[item.id] = row
        if change.spreads:
            starts.items[item] = None
        if change.change in ("deleted", "renamed"):
            starts.gone.add(item.id)
        else:
            starts.gone.discard(item.id)


def _add_declared(starts: Starts, outline: Outline, prototype: Item) -> None:
    """A change to a prototype is one to what it declares."""
    for item in outline.declared[prototype.id]:
        starts.items[item] = None
        detail = f"declaration at {prototype.file}:{prototype.line}"
        starts.changed.setdefault(item.id, _row(item, "modified", detail))


def _item(change: Change) -> Item:
    given = change.node.properties
    return Item(
        key="",
        id=change.node.id,
        name=given["name"],
        kind=change.node.label.lower(),
        file=given["file"],
        line=given["line"],
        # Its lines are of another version than the graph's, so no stored edge may fall in them.
        first_line=0,
        end_line=0,
        language=given["language"],
        is_test=given["is_test"],
        roles=given.get("roles", ()),
        implicit=given.get("implicit", ()),
        is_constructor=given.get("is_constructor", False),
        dotted_name=given.get("qualified_name"),
        signature=given.get("signature"),
    )


def _at_lines(file: Item, lines: set[int]) -> list[Item]:
    """The innermost symbols around the lines. A method's line may also define a field."""
    items = [each for each in file.within() if each.key]
    found: dict[Item, None] = {}
    for line in sorted(lines):
        around = [each for each in items if each.first_line <= line <= each.end_line] or [file]
        found |= dict.fromkeys(each for each in around if not set(each.children) & set(around))
    return list(found)


def _row(item: Item, change: str, detail: str | None = None) -> Changed:
    return Changed(
        **item.symbol,
        change=change,
        detail=detail,
        renamed_to=None,
        renamed_from=None,
        in_graph=bool(item.key),
    )
