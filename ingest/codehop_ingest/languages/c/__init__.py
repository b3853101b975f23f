"""C and C++, as one language: their files include and call each other."""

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
from codehop_ingest.languages.c.diffing import CDiffSyntax
from codehop_ingest.languages.c.library import is_of_platform
from codehop_ingest.languages.c.lowering import extract
from codehop_ingest.languages.c.modules import CModules
from codehop_ingest.languages.c.operators import KEEPING_TYPE
from codehop_ingest.languages.c.parsing import CPP, C
from codehop_ingest.languages.c.vocabulary import CONSTRUCTOR, CONVERTED, POINTER
from codehop_ingest.languages.literals import (
    CHARACTER,
    DOUBLE_QUOTED,
    PLAIN_COMMENT,
    PLAIN_QUOTED,
    SLASH_COMMENTS,
)

_INTEGERS = ("_char", "_short", "_int", "_long", "_long_long")
_ARITHMETIC = (
    "_bool",
    "_float",
    "_double",
    *_INTEGERS,
    *(f"_unsigned{each}" for each in _INTEGERS),
)

_RAW = r'"(?<=R")\w{0,16}\((.*?)(?:\)\w{0,16}"|\Z)'

LANGUAGE = Language(
    name=C,
    dialects=(CPP,),
    extract=extract,
    lexicon=Lexicon((*SLASH_COMMENTS, _RAW, DOUBLE_QUOTED, CHARACTER), joins_adjacent_strings=True),
    word_syntax=WordSyntax(
        rf"{PLAIN_COMMENT}|# *include[^\n]*",
        rf'R"\w*\(.*?\)\w*"|{PLAIN_QUOTED}',
        qualifies_each=True,
    ),
    strip=CDiffSyntax(("preproc_include", "import_declaration"), "enumerator_list"),
    joins_files=True,
    module_map=CModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("prelude",),
        is_builtin=is_of_platform,
        protocols={
            **{f"operator{each}": Protocol((f"operator{each}",), True) for each in KEEPING_TYPE},
            "product": Protocol(("operator*",), or_self=True),
            # A class's arrow may give a proxy with one of its own. A pointer's gives itself.
            "->": Protocol(("operator->", "operator->", "operator*")),
            "iterate": Protocol(("begin", "operator*")),
        },
        constructors=(CONSTRUCTOR,),
        call_member="operator()",
        implicit_receiver=True,
        unbound_types_are_external=True,
        overloads=MostSpecific(inherited=False),
        wildcards=WildcardRules(add_up=True),
        types=TypeRules(
            primitives=frozenset(_ARITHMETIC),
            conversions={**dict.fromkeys(_ARITHMETIC, _ARITHMETIC), POINTER: ("_bool",)},
            converts_from=CONVERTED,
            reified=frozenset({POINTER, "vector", "unique_ptr", "shared_ptr", "optional", "map"}),
        ),
    ),
)
