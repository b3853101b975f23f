"""C#."""

from pathlib import Path

from codehop_ingest.language import (
    Language,
    Lexicon,
    NearestClass,
    Protocol,
    Rules,
    TypeRules,
    WildcardRules,
    WordSyntax,
)
from codehop_ingest.languages.csharp import razor
from codehop_ingest.languages.csharp.lowering import extract
from codehop_ingest.languages.csharp.modules import CSharpModules
from codehop_ingest.languages.csharp.operators import ARITHMETIC
from codehop_ingest.languages.csharp.spaces import (
    ARRAY,
    CONSTRUCTOR,
    CONVERTS_FROM,
    CONVERTS_TO,
    INDEX_SETTER,
    SETS_ITEM,
)
from codehop_ingest.languages.csharp.types import VALUE_TYPES
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.embedded import HTML_COMMENT, embedded
from codehop_ingest.languages.literals import (
    CHARACTER,
    DOUBLE_QUOTED,
    PLAIN_COMMENT,
    PLAIN_QUOTED,
    SLASH_COMMENTS,
)
from codehop_ingest.languages.registry import RAZOR

_FRACTIONS = ("Single", "Double", "Decimal")
_SIGNED = ("Int16", "Int32", "IntPtr", "Int64", *_FRACTIONS)
_UNSIGNED = ("UInt16", "UInt32", "UIntPtr", "UInt64")
_WIDENINGS = {
    "SByte": _SIGNED,
    "Byte": (*_SIGNED, *_UNSIGNED),
    "Char": (*_SIGNED[1:], *_UNSIGNED),
    "Int16": _SIGNED[1:],
    "UInt16": (*_SIGNED[1:], *_UNSIGNED[1:]),
    "Int32": _SIGNED[2:],
    "UInt32": (*_SIGNED[3:], *_UNSIGNED[2:]),
    "IntPtr": _SIGNED[3:],
    "UIntPtr": ("UInt64", *_FRACTIONS),
    "Int64": _FRACTIONS,
    "UInt64": _FRACTIONS,
    "Single": ("Double",),
}

_VERBATIM = r'"(?:(?<=@")|(?<=@\$"))((?:[^"]|"")*+)"?'
_RAW = r'"{3,}+(.*?)(?:"{3,}|\Z)'

LANGUAGE = Language(
    name="csharp",
    extract=extract,
    lexicon=Lexicon(
        (*SLASH_COMMENTS, _VERBATIM, _RAW, DOUBLE_QUOTED, CHARACTER), has_arrow_properties=True
    ),
    word_syntax=WordSyntax(
        inert=rf"{PLAIN_COMMENT}|#(?:end)?region[^\n]*|namespace [\w.]+",
        strings=rf'""".*?"""|@\$?"[^"]*(?:""[^"]*)*"|{PLAIN_QUOTED}',
    ),
    strip=DiffSyntax(("using_directive",), "enum_member_declaration_list"),
    joins_files=True,
    module_map=CSharpModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("prelude",),
        is_builtin=lambda name: False,
        protocols={
            "iterate": Protocol(("GetEnumerator", "Current")),
            "iterate later": Protocol(("GetAsyncEnumerator", "Current")),
            "await": Protocol(("GetAwaiter", "GetResult")),
            SETS_ITEM: Protocol((INDEX_SETTER,)),
            "unwrap": Protocol(("__unwrapped",), or_self=True),
            "slice": Protocol(("__slice",), or_self=True),
            **{name: Protocol((name,), or_self=True) for name in ARITHMETIC},
        },
        root_class="Object",
        constructors=(CONSTRUCTOR,),
        inherits_constructors=False,
        call_member="Invoke",
        implicit_receiver=True,
        members_look_like_types=True,
        overloads=NearestClass(),
        wildcards=WildcardRules(add_up=True),
        types=TypeRules(
            primitives=VALUE_TYPES,
            conversions=_WIDENINGS,
            converts_from=CONVERTS_FROM,
            converts_to=CONVERTS_TO,
            reified=frozenset({ARRAY}),
            reifies_all=True,
        ),
    ),
)
FORMATS = dict.fromkeys(RAZOR, embedded(LANGUAGE, razor.translate, (razor.COMMENT, HTML_COMMENT)))
