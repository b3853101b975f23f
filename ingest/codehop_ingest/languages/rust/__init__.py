"""Rust."""

from pathlib import Path

from codehop_ingest.language import (
    ByTrait,
    Language,
    Lexicon,
    Protocol,
    Rules,
    TraitMembers,
    TypeRules,
    WildcardRules,
    WordSyntax,
)
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.literals import (
    CHARACTER,
    PLAIN_CHARACTER,
    PLAIN_COMMENT,
    SLASH_COMMENTS,
)
from codehop_ingest.languages.rust import prelude, spaces
from codehop_ingest.languages.rust.lowering import extract
from codehop_ingest.languages.rust.modules import RustModules

_KEEPING = (prelude.DEREF, prelude.SLICED, *prelude.ARITHMETIC.values(), *prelude.UNARY.values())
"""The operators that leave a built-in value its type."""

_RAW = (r'"(?<=r##")(.*?)(?:"##|\Z)', r'"(?<=r#")(.*?)(?:"#|\Z)', r'"(?<=r")([^"]*+)"?')
_STRING = r'"((?:[^"\\]|\\.)*+)"?'

LANGUAGE = Language(
    name="rust",
    extract=extract,
    lexicon=Lexicon((*SLASH_COMMENTS, *_RAW, _STRING, CHARACTER)),
    word_syntax=WordSyntax(PLAIN_COMMENT, rf'r#+".*?"#|"[^"\\]*(?:\\.[^"\\]*)*"|{PLAIN_CHARACTER}'),
    strip=DiffSyntax(("use_declaration",), "enum_variant_list"),
    joins_files=True,
    module_map=RustModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("std.prelude",),
        is_builtin=prelude.PLAIN_NAMES.__contains__,
        protocols={
            prelude.AWAIT: Protocol((prelude.OUTPUT,), or_self=True),
            **{name: Protocol((name,), or_self=True) for name in _KEEPING},
        },
        constructors=(prelude.CONSTRUCTOR,),
        explicit_receiver=True,
        members=TraitMembers(deref=prelude.DEREF, external_aliases=frozenset({"Result"})),
        overloads=ByTrait(),
        wildcards=WildcardRules(reexports=spaces.shows_glob, add_up=True),
        types=TypeRules(
            conversions={prelude.INTEGER: prelude.INTEGERS, prelude.FLOAT: prelude.FLOATS},
            unwrappers=("expect", "unwrap"),
        ),
    ),
)
