"""Python."""

import builtins
import sys
from dataclasses import replace
from pathlib import Path

from codehop_ingest.language import (
    InheritedMembers,
    Language,
    Lexicon,
    Protocol,
    Rules,
    WildcardRules,
    WordSyntax,
)
from codehop_ingest.languages.embedded import embedded
from codehop_ingest.languages.literals import (
    DOUBLE_QUOTED,
    PLAIN_STRINGS,
    PLAIN_TRIPLE,
    TRIPLE_QUOTED,
)
from codehop_ingest.languages.python import notebooks
from codehop_ingest.languages.python.diffing import PythonDiffSyntax
from codehop_ingest.languages.python.lowering import extract
from codehop_ingest.languages.python.modules import PythonModules
from codehop_ingest.languages.registry import NOTEBOOK

# Names that only some interpreters have are listed, so that every machine builds the same graph.
_BUILTINS = frozenset(name for name in dir(builtins) if name != "_") | {
    "PythonFinalizationError",
    "WindowsError",
    "__file__",
    "__path__",
    "exit",
    "help",
    "quit",
}


_SINGLE_QUOTED = r"'((?:[^'\\\n]|\\.)*+)'?"

LANGUAGE = Language(
    name="python",
    extract=extract,
    lexicon=Lexicon(
        (
            r"#([^\n]*+)",
            TRIPLE_QUOTED,
            TRIPLE_QUOTED.replace('"', "'"),
            DOUBLE_QUOTED,
            _SINGLE_QUOTED,
        ),
        colon_opens_block=True,
    ),
    word_syntax=WordSyntax(
        inert=r"#[^\n]*",
        strings="|".join((PLAIN_TRIPLE, PLAIN_TRIPLE.replace('"', "'"), PLAIN_STRINGS)),
        directives=lambda path: r"(?:^# *type:|>>> )(.*)",
        keywords="match case type",
        has_docstrings=True,
    ),
    strip=PythonDiffSyntax(
        ("import_statement", "import_from_statement", "future_import_statement"), "class_definition"
    ),
    module_map=PythonModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("builtins",),
        is_builtin=_BUILTINS.__contains__,
        annotates_by_name=True,
        is_standard=sys.stdlib_module_names.__contains__,
        protocols={
            "index": Protocol(("__getitem__",)),
            "iterate": Protocol(("__iter__", "__next__")),
            "iterate async": Protocol(("__aiter__", "__anext__", "__awaited__")),
            "enter async": Protocol(("__aenter__", "__awaited__")),
            "await": Protocol(("__awaited__",)),
            "fixture": Protocol(("__yielded__",), or_self=True),
        },
        root_class="object",
        constructors=("__new__", "__init__", "__post_init__"),
        type_tests=("isinstance", "issubclass"),
        call_member="__call__",
        closures_see_later=True,
        explicit_receiver=True,
        dynamic=True,
        members=InheritedMembers(descriptor="__get__"),
        wildcards=WildcardRules(takes=lambda name: not name.startswith("_")),
    ),
)
FORMATS = {
    NOTEBOOK: replace(embedded(LANGUAGE, notebooks.translate), source_of=notebooks.code_in_notebook)
}
