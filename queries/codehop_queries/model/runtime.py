"""What `impact` and `dead_code` must know of a language and its test runners, beyond the graph.

Only the shapes are here. Each language fills them in `codehop_ingest/ecosystems/*/runtime.py` and
`runners.py`, and the façade passes those to the question.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.components import reachable
from codehop_queries.model.schema import ID_SUFFIX, Symbol

Detail = Literal[
    "class signatures",
    "interface member signatures",
    "operator signatures",
    "special signatures",
    "test signatures",
    "test qualified names",
    "bare enumerators",
]
SET_UP = "setup"
"""The `indirect` of the edge from a test file to one that its runner loads first."""


class Runner(NamedTuple):
    """A test runner. Its name is a value of `impact --runner`."""

    name: str
    test_id: Callable[[Item], str | None]
    """The argument that makes it run a test, or None if the test is another runner's."""
    command: Callable[[ChosenTest, Settings], Command | None]
    """It gives None for a test that the project's way of running does not collect."""
    settings: tuple[str, ...] = ()
    """The names of the files that `command` reads. One may start with `*`."""
    merge: Callable[[list[str]], list[str]] = list
    """Combines its own ids in a list, if it cannot take them one by one."""


class Loader(NamedTuple):
    """A framework that loads some of a project's files before any test, with no import."""

    marker: str
    """A word that the code of a project spells if it uses the framework."""
    loads: re.Pattern[str]
    """The paths of those files."""
    obeys: re.Pattern[str]
    """The paths of those in which any change may affect any test."""


class Testing(NamedTuple):
    """How a language's tests are run. A test belongs to the first runner that has an id for it."""

    runners: tuple[Runner, ...] = ()
    is_run: Callable[[Item], bool] = lambda test: not test.owner or "test" in test.owner.roles
    """Whether a test runs where it is defined, and not only in the classes that inherit it."""
    mixin_prefixes: tuple[str, ...] = ()
    """A method whose name starts so is a test in every test class that inherits it."""
    has_annotated_hooks: bool = False
    """Whether set-up methods may have any name, and are known by an annotation."""
    folder_hooks: re.Pattern[str] | None = None
    """The names of functions that run around all the tests for which their file is loaded."""
    shared_set_up: str = ""
    """A pattern for part of the head of a function that runs once for many tests."""
    config_files: tuple[str, ...] = ()
    """The names of files that the runner loads for every test in their folder or below."""
    fixture_packages: tuple[str, ...] = ()
    """Packages whose decorators register a function that runs only for the tests that name it."""
    collection_files: tuple[str, ...] = ()
    """The names of the manifests that say which functions below their folder are tests."""
    loaders: tuple[Loader, ...] = ()
    is_compiled: bool = False
    """Whether an error in code that a test never runs can keep it from being built."""
    build_of: Callable[[str, Settings], str | None] = lambda path, settings: None
    """A name that is equal for the files which are compiled together, if a file is compiled."""
    evaluated_in_head: str = ""
    """A pattern for the part of a signature or declaration that is computed when it is loaded."""
    is_inert_import: Callable[[str], bool] = lambda target: False
    """Whether an import surely succeeds and does nothing. Spaces part its module and members."""


class RuntimeModel(NamedTuple):
    """What a language and its libraries do that no edge shows. Patterns are regular expressions."""

    testing: Testing = Testing()
    public_api: str = ""
    """In words, what `dead_code` assumes that external users may use."""
    details: tuple[Detail, ...] = ()
    """What to load into each Item beyond the basics. Loading everything would be slow."""
    shares_names_with: tuple[str, ...] = ()
    """The languages, its own included, whose unresolved calls may mean its symbols."""

    unread_frameworks: Mapping[str, str] = {}
    """The names of well-known frameworks whose wiring is not read, by a package of theirs."""

    line_comment: str = "//"
    embed_directive: str = ""
    """The start of a comment that names files for the next line's variable to hold."""
    long_quotes: tuple[str, ...] = ('"""',)
    """The quotes of the strings that may span lines."""
    has_shorthand_keys: bool = False
    """Whether `{name}` names a field as well as a variable."""
    has_bare_members: bool = False
    """Whether a member may be named with no receiver."""

    package_files: tuple[str, ...] = ()
    """The names of files that are loaded with any file in their folder or below."""
    script_files: tuple[str, ...] = ()
    """The names of files that are run as a program, and that no code is to import."""
    loads_whole_folders: bool = False
    loads_modules_by_name: bool = False
    run_on_load: str = ""
    """The name of the functions that run when their file is loaded."""
    run_on_launch: str = ""
    """The name of the function that runs when a test starts the project's program."""

    module_loaders: str = ""
    """A pattern for the external functions that load a module or class by a computed name."""
    folder_loaders: tuple[str, ...] = ()
    """Packages that load all the modules in a folder, and use what those export."""
    runs_in_browsers: bool = False
    browser_drivers: tuple[str, ...] = ()
    """Packages with which a test drives a browser."""
    containers: str = ""
    """A pattern for the annotations and external functions by which a test starts a container,
    which makes the project's registered classes."""
    test_clients: str = ""
    """A pattern for part of the name of an external function that sends a test's HTTP request.
    It counts only in a graph that shows no test's requests."""
    migrations: str = ""
    """A pattern for the paths of the files that a tool loads to bring a database up to date."""
    migrators: str = ""
    """A pattern for the external functions that do so. Where none is called, the runner does."""
    launchers: str = ""
    """A pattern for the external functions that start a program."""
    protocol_methods: str = ""
    """A pattern for the methods that libraries call on objects that they are given."""

    is_structurally_typed: bool = False
    """Whether an object can satisfy an interface that its type does not declare."""
    has_zero_values: bool = False
    """Whether a declaration alone makes a value, with no constructor call."""
    calls_interfaces_as_callbacks: bool = False
    """Whether a call through an unnamed interface is stored as an unresolved callback."""
    has_specializations: bool = False
    """Whether a use of a template's specialization is stored as a use of the template."""
    has_preprocessor: bool = False
    unread_includes: str = ""
    """A pattern for the names of included files that may hold code which is not indexed."""
    is_conversion: Callable[[Item], bool] = lambda function: False
    """Whether a function that the language calls implicitly may convert between types."""
    is_lambda_target: Callable[[Item], bool] = lambda member: False
    """Whether a lambda may implement a member, though no edge says so."""

    auto_numbered: str = ""
    """A pattern for the signature of a constant that takes its value from its position."""
    starts_numbering: Callable[[Item | None], bool] = lambda constant: constant is not None
    """Whether the next constants count on from a line, given the constant there, if any."""


_UNKNOWN = RuntimeModel()
Runtimes = Mapping[str, RuntimeModel]
"""By the `language` of a node."""


class Item(Struct, eq=False):
    """A file, symbol or route in memory. One that is only in a diff has no `key`."""

    key: str
    id: str
    name: str
    kind: str
    file: str
    line: int
    first_line: int
    end_line: int
    language: str | None
    is_test: bool
    roles: Sequence[str] = ()
    implicit: Sequence[str] = ()
    is_constructor: bool = False
    dotted_name: str | None = None
    declarations: Sequence[str] = ()
    signature: str | None = None
    """Only where `RuntimeModel.details` asks for it."""
    is_counted: bool = False
    """A constant with no value written, which follows from that of the one before it."""
    main_line: int | None = None
    project: str = ""
    runtime: RuntimeModel = _UNKNOWN
    parent: Item | None = None
    children: list[Item] = []

    def __repr__(self) -> str:
        return f"Item({self.id!r})"

    @property
    def is_type(self) -> bool:
        return self.kind in ("class", "interface")

    @property
    def is_function(self) -> bool:
        return self.kind in ("function", "method")

    @property
    def is_case(self) -> bool:
        """Whether it is a test that a runner collects."""
        return self.is_function and "test" in self.roles

    @property
    def is_migration(self) -> bool:
        """Whether it is in a file that a tool loads to bring a database up to date."""
        return not self.is_test and bool(re.fullmatch(self.runtime.migrations, self.file))

    @property
    def owner(self) -> Item | None:
        """The type that it is a member of."""
        return self.parent if self.parent and self.parent.is_type else None

    @property
    def local_name(self) -> str:
        """Its dotted name within its file, without what tells overloads apart."""
        return ID_SUFFIX.sub("", self.id.removeprefix(f"{self.file}::"))

    def class_name(self, joiner: str) -> str:
        """A class's full name at run time, with `joiner` after each class around it."""
        outer = self.owner and self.owner.class_name(joiner)
        return f"{outer}{joiner}{self.name}" if outer else self.dotted_name or self.name

    @property
    def symbol(self) -> Symbol:
        """The item as it appears in an answer."""
        return Symbol(
            id=self.id,
            project=self.project,
            name=self.name,
            kind=self.kind,
            file=self.file,
            line=self.line,
        )

    def within(self) -> list[Item]:
        """Itself and all that it holds."""
        return reachable([self], lambda item: item.children)
