"""Rust."""

from pathlib import Path

from codehop_ingest.language import Language, Lexicon, MemberOrder, Protocol, Rules
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.literals import CHARACTER, SLASH_COMMENTS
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
    strip=DiffSyntax(("use_declaration",), "enum_variant_list"),
    module_map=RustModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("std.prelude",),
        is_builtin=prelude.PLAIN_NAMES.__contains__,
        protocols={
            prelude.AWAIT: Protocol((prelude.OUTPUT,), or_self=True),
            **{name: Protocol((name,), or_self=True) for name in _KEEPING},
        },
        member_order=MemberOrder.BREADTH_FIRST,
        constructors=(prelude.CONSTRUCTOR,),
        shows_wildcard=spaces.shows_glob,
        wildcards_add_up=True,
        explicit_receiver=True,
        conversions={prelude.INTEGER: prelude.INTEGERS, prelude.FLOAT: prelude.FLOATS},
        implements_apart=True,
        pointee_member=prelude.DEREF,
        outside_aliases=frozenset({"Result"}),
        unwrappers=("expect", "unwrap"),
        reads_methods=False,
    ),
)
