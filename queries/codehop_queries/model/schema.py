"""The graph's labels, relationships, properties and indexes, declared once.

Publishing accepts only what is declared here, and treats any other property or label on a node as
a user's, to be kept. The indexes and the schema's page in the docs derive from this.

To add an edge type, declare it in `RELATIONSHIPS`, and make the edges in a pass that is listed in
`codehop_ingest/passes.py`. It is then stored, exported and traceable with no new Cypher.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

from codehop_queries.errors import CodehopError

FORMAT_VERSION = 2
"""A release that declares a new name raises this, and renames additions: see `format_1.py`."""

TEST_LABEL = "TestCode"
"""On each node whose `is_test` is true, since Neo4j Browser styles nodes by label alone."""

TEMPLATE = "template"
"""The `language` of a template, and the `indirect` of the calls to one and from one."""

REDIRECT = "redirect"
"""The `indirect` of a request that a client sends because it was redirected."""
KNOWN_ROUTES, ANY_ROUTE = "known", "any"
"""The values of `requests`."""

ROLES = ("test", "endpoint", "model", "middleware", "error_handler", "decorator", "entry_point")
CONFIDENCE = {"scope": 1.0, "type": 0.9, "inferred": 0.6}
"""That of a call, by its `resolution`."""
ID_SUFFIX = re.compile(r"\([^()]*\)|#\d+")
"""What an id adds to a name for an overload or a repeat."""


class Symbol(TypedDict):
    """A node in any answer. In Cypher: `n {.id, .project, .name, .kind, .file, .line}`."""

    id: str
    project: str
    name: str
    kind: str
    file: str | None
    line: int | None


@dataclass(frozen=True)
class Property:
    name: str
    type: str
    doc: str


@dataclass(frozen=True)
class Element:
    """What is declared of a kind of node or of relationship."""

    name: str
    doc: str
    properties: tuple[Property, ...] = ()

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The names of its `properties`."""
        return tuple(each.name for each in self.properties)


@dataclass(frozen=True)
class Label(Element):
    """A kind of node. It also has the COMMON properties, the label Code and the labels `also`."""

    also: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return self.name.lower()

    @property
    def labels(self) -> list[str]:
        return [self.name, *self.also, "Code"]

    @property
    def possible_labels(self) -> list[str]:
        return [*self.labels, TEST_LABEL] if "is_test" in self.keys else self.labels


class Relationship(Element):
    """A type of edge."""


@dataclass(frozen=True)
class Index:
    label: str
    properties: tuple[str, ...]
    unique: bool = False

    @property
    def name(self) -> str:
        return "_".join(
            ["codehop", *(p.strip("_").lower() for p in (self.label, *self.properties))]
        )


COMMON = (
    Property("project", "string", "The project's name."),
    Property("id", "string", "Unique in the project, and the same when lines move."),
    Property("kind", "string", "The node's own label, in lower case."),
    Property("name", "string", "The bare name."),
)
# Browser sorts properties by name. Those with a tilde come last, and those with a capital first.
PASSAGE = Property("~passage", "string", "For search: the text that is embedded.")
_SEARCH = (
    Property("~name_words", "string", "For search: the words of its name."),
    Property("~other_words", "string", "For search: those of its place, signature and callees."),
    PASSAGE,
)
CAPTION = Property("caption", "string", "For Browser: a name that tells namesakes apart, in lines.")
ABOUT = Property("About", "string", "For Browser: the file, the line and the signature.")
_IS_TEST = Property("is_test", "boolean", "Whether it is test code.")
_PLACE = (
    ABOUT,
    CAPTION,
    Property("file", "string", "The path from the project's root, with `/`."),
    Property("line", "integer", "The line of its name, from 1; 0 for a file."),
    Property("end_line", "integer", "The last line."),
    Property("language", "string", "The source language."),
    _IS_TEST,
    Property("roles", "list of strings", f"Any of `{'`, `'.join(ROLES)}`; absent if none."),
)
_SOURCE = (
    *_PLACE,
    *_SEARCH,
    Property("qualified_name", "string", "The dotted name, as `django.urls.base.reverse`."),
    Property("generated", "string", "`vendored`, `minified` or `generated`; absent on own code."),
    Property("aliases", "list of strings", "Dotted names that re-export it, if any."),
    Property("doc", "string", "The docstring or documentation comment."),
    Property("external_calls", "list of strings", "Calls out of the project, as `json.dumps`."),
    Property("external_lines", "list of integers", "The line of each of `external_calls`."),
    Property(
        "requests",
        "string",
        "On test code that sends requests: `known` if HTTP_CALLS shows all their routes, or `any`.",
    ),
)
_FILE = (
    *_SOURCE,
    Property("module", "string", "The module's dotted name."),
    Property("main_line", "integer", "Where the part that runs only as a script begins, if any."),
    Property("~locals", "string", "For mentions: its parameters' and local variables' names."),
    Property("problems", "list of strings", "Syntax diagnostics, if any."),
)
_SYMBOL = (
    *_SOURCE,
    Property("signature", "string", "The declaration's head."),
    Property("first_line", "integer", "Where decorators or modifiers start, if above `line`."),
    Property(
        "decorators",
        "list of strings",
        "The dotted names of its decorators, annotations or attributes, external ones too; absent "
        "if none.",
    ),
    Property(
        "external_bases",
        "list of strings",
        "The dotted names of a type's own bases from outside the project; absent if none.",
    ),
    Property("declarations", "list of strings", "Ids for its prototypes, as `cart.h::total`."),
    Property("is_constructor", "boolean", "True on a constructor, and otherwise absent."),
    Property("parameters", "list of strings", "A function's, as `x`, `*rest` or `**options`."),
    Property("returned_slots", "list of strings", "The slots that a function's result is made of."),
    Property("implicit", "list of strings", "Why it may run with no visible call, if it may."),
)
_ROUTE = (
    *_PLACE,
    *_SEARCH,
    Property("method", "string", "The HTTP method in capitals, or `ANY`."),
    Property("path", "string", "The full path, with `{?}` for a part that is not constant."),
    Property("names", "list of strings", "What `reverse` or `url_for` calls it, if anything."),
    Property("named_after_handler", "boolean", "True if renaming its handler changes `names`."),
    Property("framework", "string", "The framework that serves it, in lower case."),
    Property(
        "runs",
        "list of strings",
        "The dotted names of all that runs besides its handler, external ones too: middleware, "
        "decorators, dependencies, mixins and permissions.",
    ),
    Property(
        "authenticated_by",
        "list of strings",
        "Those of `runs` that authenticate or demand a permission; empty if none is known to.",
    ),
    Property(
        "may_authenticate",
        "list of strings",
        "What may do so: middleware with its own exemptions, or a handler that checks in its body. "
        "A route is open only if both lists are empty.",
    ),
    Property(
        "options",
        "list of strings",
        "Each role or switch that a guard in `runs` is given, as `auth.require admin`; absent if "
        "none.",
    ),
    Property("cut", "boolean", "True if it may have further paths or handlers, and else absent."),
)
_FOLDER = (
    CAPTION,
    _IS_TEST,
    Property("path", "string", "The path from the project's root, which is `.`."),
    Property("files", "integer", "How many files it holds, at any depth."),
)
_HISTORY = (
    Property("sha", "string", "The commit's hash; for a pull request, that of its merge."),
    Property("title", "string", "The first line of its message, or a pull request's title."),
    Property("author", "string", "The author's name."),
    Property("time", "string", "When it was committed or merged: ISO 8601, in UTC."),
    Property("incomplete", "string", "Why it lacks edges, if it does: `shallow` or `too_large`."),
)
_COMMIT = (*_HISTORY, Property("pull_request", "integer", "The one that brought it in, if any."))
_PULL_REQUEST = (*_HISTORY, Property("number", "integer", "Its number on the repository's host."))
_LINES = Property("lines", "list of integers", "The lines on which it happens.")
_ON_REQUEST = Property(
    "on_request", "boolean", "True if the end runs only for a route that the start declares."
)

LABELS = {
    label.name: label
    for label in (
        Label("File", "A source file or a template, and the caller of its top-level code.", _FILE),
        Label("Class", "A class.", _SYMBOL, also=("Symbol",)),
        Label("Interface", "An interface.", _SYMBOL, also=("Symbol",)),
        Label("Function", "A function.", _SYMBOL, also=("Symbol",)),
        Label("Method", "A function that belongs to a type.", _SYMBOL, also=("Symbol",)),
        Label("Variable", "A module's variable or a type's field.", _SYMBOL, also=("Symbol",)),
        Label("Route", "An HTTP route, named as `GET /api/orders/{id}`.", _ROUTE),
        Label("Folder", "A folder that holds source, with the id `folder:PATH`.", _FOLDER),
        Label("Package", "An external dependency, with the id `package:NAME`."),
        Label("Unresolved", "A called name that could not be bound: `unresolved:NAME`."),
        Label("Commit", "A recent commit that is no merge, with the id `commit:SHA`.", _COMMIT),
        Label("PullRequest", "A recently merged pull request: `pr:NUMBER`.", _PULL_REQUEST),
    )
}

RELATIONSHIPS = {
    relationship.name: relationship
    for relationship in (
        Relationship(
            "CALLS",
            "Caller to callee. A construction calls both the class and its constructor.",
            (
                _LINES,
                _ON_REQUEST,
                Property("resolution", "string", "What bound it: `scope`, `type` or `inferred`."),
                Property("confidence", "float", "How certain the binding is, from 0 to 1."),
                Property("dispatch", "boolean", "False when no override can take the call."),
                Property(
                    "indirect",
                    "string",
                    "Why the caller only causes the call, such as `task` or `signal`; absent on a "
                    "plain call.",
                ),
                Property(
                    "receivers",
                    "list of strings",
                    "Ids of the classes that the receivers were known to be; absent if any was "
                    "the declaring class or unknown.",
                ),
            ),
        ),
        Relationship(
            "CALLS_UNRESOLVED",
            "Caller to a name that could not be bound.",
            (_LINES, Property("reasons", "list of strings", "Why it could not be bound.")),
        ),
        Relationship(
            "CONTAINS",
            "Folder to a folder or file in it; file or symbol to a symbol defined in it.",
        ),
        Relationship(
            "DATA_FLOWS",
            "The way a value moves: argument to parameter, result to the caller that uses it, "
            "writer to variable to reader. The three lists are parallel.",
            (
                Property("source_slots", "list of strings", "Where in the source each value is."),
                Property("target_slots", "list of strings", "Where in the target it arrives."),
                Property("lines", "list of integers", "The line of each call, write or read."),
            ),
        ),
        Relationship("DECORATES", "Decorator to what it decorates.", (_LINES,)),
        Relationship(
            "DEPENDS_ON",
            "Folder to another whose own files its own files import; project to one that it has "
            "links to.",
            (
                Property("weight", "integer", "How many files do so, tests and generated aside."),
                Property("test_weight", "integer", "How many more do so with tests counted."),
                Property("generated_weight", "integer", "And with generated code counted."),
                Property("is_test", "boolean", "Whether only tests make it."),
            ),
        ),
        Relationship(
            "HANDLES",
            "Route to the function or class that answers it, or to what an inline handler calls.",
            (
                _LINES,
                Property("inline", "boolean", "True if the handler is a lambda calling the end."),
            ),
        ),
        Relationship(
            "HTTP_CALLS",
            "Sender of an HTTP request to the route that takes it.",
            (
                _LINES,
                Property(
                    "confidence", "float", "0.9, or 0.6 if a prefix or a client was not seen."
                ),
                Property("indirect", "string", "`redirect` if a test may only be sent on to it."),
            ),
        ),
        Relationship(
            "IMPORTS", "File to a file, an external package or another project's symbol.", (_LINES,)
        ),
        Relationship("INHERITS", "Subtype to supertype.", (_LINES,)),
        Relationship("OVERRIDES", "Method to the nearest methods that it overrides."),
        Relationship(
            "REFERENCES",
            "User to what it uses without calling it.",
            (
                _LINES,
                _ON_REQUEST,
                Property("type_only", "boolean", "True if it names a class only as a type."),
                Property(
                    "access",
                    "string",
                    "What is done with a field, or with a model's rows: `read`, `write` or "
                    "`read_write`; absent if the code does not show it.",
                ),
            ),
        ),
        Relationship(
            "TOUCHES",
            "Commit or pull request to each file that it changed, and to the innermost symbol "
            "around each changed line.",
        ),
    )
}

PROJECT = (
    Property("name", "string", "The name that its nodes have as `project`."),
    Property("commit", "string", "The commit that was indexed; absent outside git."),
    Property("dirty", "boolean", "Whether the files differed from that commit."),
    Property("indexed_at", "string", "When it was last indexed: ISO 8601, in UTC."),
    Property("root", "string", "The folder that was indexed."),
    Property("origin", "string", "The repository's address, if it has one."),
    Property("root_commit", "string", "The repository's first commit, if the clone has it."),
    Property("subfolder", "string", "Where the folder lies in its repository, if below the top."),
    Property("fingerprint", "string", "A hash of all that the graph was made from, if known."),
    Property("synced", "boolean", "True if `sync` keeps it, which makes it the team's."),
    Property("view_of", "string", "For a view or a second copy, the team's project."),
    Property("used_at", "string", "When a view was last asked, to the hour: as `indexed_at`."),
    Property("files", "integer", "How many files it has."),
    Property("nodes", "integer", "How many nodes it has."),
    Property("edges", "integer", "How many relationships codehop made for it."),
    Property("details", "string", "JSON about the run, such as skipped files and call counts."),
    Property("generation", "integer", "Rises when its graph changes, and never repeats."),
    Property("format_version", "integer", "The version of this schema that it was written in."),
)

INDEXES = (
    Index("Project", ("name",), unique=True),
    Index("Project", ("view_of",)),
    Index("Code", ("project", "id"), unique=True),
    Index("Code", ("project", "name")),
    Index("Code", ("project", "file")),
    Index("Code", ("project", "qualified_name")),
    Index("File", ("project", "generated")),
    Index("_Border", ("_project",), unique=True),
    Index("_Border", ("_stale",)),
    Index("_Impact", ("_project",), unique=True),
    Index("_Key", ("_name",)),
    Index("_Key", ("_project",)),
    Index("_Ledger", ("_project",), unique=True),
    Index("_Lock", ("_name",), unique=True),
    Index("_Lease", ("_name",), unique=True),
    Index("_Copy", ("_key",), unique=True),
    Index("_Coverage", ("_project", "_name"), unique=True),
    Index("_Hidden", ("_copy", "id")),
    Index("_Kept", ("_key",), unique=True),
    Index("_Kept", ("_project", "_id")),
    Index("_Kept", ("_far_project", "_far_id")),
    Index("_Part", ("_copy", "_name")),
    Index("_Space", ("_key",), unique=True),
    Index("_Vector", ("_space", "_id"), unique=True),
)

TEXT_INDEX = "codehop_words"
KEPT_PREFIX = "_kept."
"""Starts the name of each user's property on a `_Kept` node, so that no query for it matches."""

NODE_LABELS = sorted({name for label in LABELS.values() for name in label.possible_labels})


def is_public(key: str) -> bool:
    """Whether a property is not internal."""
    return not key.startswith(("_", "~"))


def check_format(project: Mapping[str, Any]) -> None:
    """Refuse a Project node that a later codehop wrote."""
    version = project.get("format_version") or FORMAT_VERSION
    if version > FORMAT_VERSION:
        raise CodehopError(
            f"Project {project['name']!r} is stored in graph format {version}, and this codehop "
            f"knows formats up to {FORMAT_VERSION}. Upgrade codehop."
        )
