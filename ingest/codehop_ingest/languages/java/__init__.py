"""Java."""

from pathlib import Path

from codehop_ingest.language import (
    Language,
    Lexicon,
    MostSpecific,
    Protocol,
    Rules,
    TypeRules,
    WildcardRules,
    WordSyntax,
)
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.java.lowering import extract
from codehop_ingest.languages.java.methods import CONSTRUCTOR
from codehop_ingest.languages.java.modules import JavaModules
from codehop_ingest.languages.java.types import ARRAY
from codehop_ingest.languages.literals import (
    CHARACTER,
    DOUBLE_QUOTED,
    PLAIN_COMMENT,
    PLAIN_QUOTED,
    PLAIN_TRIPLE,
    SLASH_COMMENTS,
    TRIPLE_QUOTED,
)

# For each primitive type: its box, and the primitive types that it widens to.
_PRIMITIVES = {
    "boolean": ("Boolean", ()),
    "char": ("Character", ("int", "long", "float", "double")),
    "byte": ("Byte", ("short", "int", "long", "float", "double")),
    "short": ("Short", ("int", "long", "float", "double")),
    "int": ("Integer", ("long", "float", "double")),
    "long": ("Long", ("float", "double")),
    "float": ("Float", ("double",)),
    "double": ("Double", ()),
}


def _conversions() -> dict[str, tuple[str, ...]]:
    conversions: dict[str, tuple[str, ...]] = {}
    for primitive, (box, wider) in _PRIMITIVES.items():
        number = () if primitive in ("boolean", "char") else ("Number",)
        conversions[primitive] = (*wider, box, *number, "Comparable", "Serializable")
        conversions[box] = (primitive, *wider)
    return conversions


LANGUAGE = Language(
    name="java",
    extract=extract,
    lexicon=Lexicon((*SLASH_COMMENTS, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER)),
    word_syntax=WordSyntax(
        rf"{PLAIN_COMMENT}|\b[A-Z]\w*\.this\b", f"{PLAIN_TRIPLE}|{PLAIN_QUOTED}"
    ),
    strip=DiffSyntax(("import_declaration",), "enum_body"),
    module_map=JavaModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("java.lang", "primitives"),
        is_builtin=lambda name: False,  # The stubs name all of java.lang.
        is_standard="java".__eq__,
        protocols={"index": Protocol(("$item",)), "iterate": Protocol(("iterator", "next"))},
        root_class="Object",
        constructors=(CONSTRUCTOR,),
        inherits_constructors=False,
        implicit_receiver=True,
        overloads=MostSpecific(),
        wildcards=WildcardRules(add_up=True),
        types=TypeRules(
            primitives=frozenset(_PRIMITIVES),
            conversions=_conversions(),
            reified=frozenset({ARRAY}),
            functional_interfaces=True,
        ),
    ),
)
