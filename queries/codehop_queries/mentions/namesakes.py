"""What the graph knows of the lines that spell a name: which symbol each of them means."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from codehop_queries.db.view import View
from codehop_queries.mentions.subject import Subject
from codehop_queries.model.words import split_words

Place = tuple[str, int]

MOST_NAMESAKES = 200

# `UserDto` and `CreateUserForm` repeat the fields of `User`, and frameworks match them by name.
_MIRROR_WORDS = frozenset(
    [
        "admin",
        "base",
        "create",
        "data",
        "detail",
        "dict",
        "dto",
        "edit",
        "entity",
        "factory",
        "filter",
        "form",
        "i",
        "in",
        "info",
        "input",
        "model",
        "new",
        "out",
        "output",
        "patch",
        "payload",
        "public",
        "read",
        "record",
        "request",
        "response",
        "row",
        "schema",
        "serializer",
        "type",
        "update",
        "view",
        "vm",
    ]
)


@dataclass
class Explained:
    """The lines whose meaning is known, as far as one subject goes."""

    own: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """By file, its definition and the uses that edges show."""
    others: Counter[tuple[str, int, str]] = field(default_factory=Counter)
    """By file, line and name, how many unrelated symbols are defined or used there."""
    related: set[Place] = field(default_factory=set)
    """Where its overrides and accessors are defined or used, which a rename must follow."""
    other_owners: set[str] = field(default_factory=set)
    """In lower case, the unrelated types that have a member of its name."""


def explained_lines(
    view: View, subjects: Sequence[Subject], listed: Container[Place] | None, files: Sequence[str]
) -> list[Explained]:
    """For each subject. If a name is as common as a constructor's, only those of some `files`."""
    names = sorted({name for subject in subjects for name in subject.names})
    members = [subject.id for subject in subjects if subject.is_member]
    (found,) = view.run(
        "mentions/namesakes", names=names, most=MOST_NAMESAKES, files=files, members=members
    )
    by_name = defaultdict(list)
    for node in found["nodes"]:
        by_name[node[1]].append(node)
    relatives = {id: ({*above}, {owner, *below}) for id, owner, above, below in found["relatives"]}
    return [
        _explained(
            subject,
            [node for name in dict.fromkeys(subject.names) for node in by_name[name]],
            *relatives.get(subject.id, (set(), set())),
            listed,
        )
        for subject in subjects
    ]


def external_calls(view: View, name: str, files: Collection[str]) -> set[Place]:
    """The lines of some files on which a call of a name is known to leave the project."""
    if not files:
        return set()
    (row,) = view.run("mentions/external", name=name, files=sorted(files))
    return {(file, line) for file, line in row["external"]} - _places(row["unresolved"])


def _explained(
    subject: Subject,
    nodes: list[list[Any]],
    above: set[str],
    own_and_below: set[str],
    listed: Container[Place] | None,
) -> Explained:
    found, others = Explained(), list[tuple[str, int, str]]()
    for id, name, file, line, language, parent, uses in nodes:
        parent_id, parent_name, parent_kind = parent or ("", "", "file")
        defined, used = (file, line), _places(uses)
        is_constructor = subject.is_type and parent_id == subject.id
        if id == subject.id:
            own = {defined, *used}
        elif name == subject.name and parent_id in above:
            own = used  # They reach it by dispatch.
            found.related.add(defined)
        elif is_constructor or parent_id in above or parent_id in own_and_below:
            found.related |= {defined, *used}
            continue
        else:
            # A key of an object, or a field in another language, may well stand for the subject.
            if subject.is_field and _mirrors(parent_name, subject.owner):
                found.related.add(defined)
            elif subject.shares_names_with(language) and parent_kind != "variable":
                others += [(path, number, name) for path, number in used | {defined}]
                found.other_owners.add(parent_name.lower())
            continue
        for place in own:
            if listed is None or place in listed or place == defined:
                found.own[place[0]].add(place[1])
            else:
                found.related.add(place)
    found.others.update(others)
    return found


@lru_cache(4096)
def _mirrors(type_name: str, owner: str) -> bool:
    ours, theirs = set(split_words(owner)), set(split_words(type_name))
    return ours != theirs and ours - _MIRROR_WORDS == theirs - _MIRROR_WORDS != set()


def _places(uses: list[list[Any]]) -> set[Place]:
    """A team's own edge may hold anything as its `lines`."""
    return {
        (file, line)
        for file, lines in uses
        if isinstance(lines, list) and isinstance(file, str)
        for line in lines
    }
