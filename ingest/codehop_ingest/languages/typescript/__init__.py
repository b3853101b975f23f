"""TypeScript and JavaScript, with JSX. They are one language here, since they import each other."""

from pathlib import Path

from codehop_ingest.language import (
    InheritedMembers,
    Language,
    Lexicon,
    Protocol,
    Rules,
    TypeRules,
    WildcardRules,
    WordSyntax,
)
from codehop_ingest.languages.diffing import DiffSyntax
from codehop_ingest.languages.embedded import HTML_COMMENT, embedded
from codehop_ingest.languages.literals import (
    DOUBLE_QUOTED,
    PLAIN_COMMENT,
    PLAIN_STRINGS,
    SLASH_COMMENTS,
)
from codehop_ingest.languages.registry import JAVASCRIPT
from codehop_ingest.languages.typescript.builtins import is_builtin
from codehop_ingest.languages.typescript.components import svelte, vue
from codehop_ingest.languages.typescript.lowering import extract
from codehop_ingest.languages.typescript.modules import TypeScriptModules
from codehop_ingest.languages.typescript.recovery import grammar_of
from codehop_ingest.languages.typescript.state import ANY_MEMBER, CALL_MEMBER, DEFAULT, INDEX_MEMBER

_SINGLE_QUOTED = r"'(?<![\w>]')((?:[^'\\\n]|\\.)*+)'?"
_TEMPLATE = r"`((?:[^`\\$]|\\.|\$\{(?:[^`{}]|`[^`]*+`|\{[^{}]*+\})*+\}|\$)*+)`?"
_REGEX = r"/(?:(?<=[(,=:!]/)|(?<=[(,=:&|?n] /))((?:[^/\\\n\[]|\\.|\[[^\]\n]{0,200}+\]){1,300}+)/"
_JSX_PRAGMA = r"@jsx\w* +(\S+)"
_JSDOC_TYPE = r"@(?!see)\w+ +\{(?!@)(.*)\}|" + _JSX_PRAGMA

LANGUAGE = Language(
    name="typescript",
    extract=extract,
    lexicon=Lexicon(
        (*SLASH_COMMENTS, DOUBLE_QUOTED, _SINGLE_QUOTED, _TEMPLATE, _REGEX),
        interpolation="`$",
        has_literal_types=True,
    ),
    word_syntax=WordSyntax(
        # After the comments: a closing tag, the text before one, and a regular expression.
        inert=rf"{PLAIN_COMMENT}|</[\w.]+>|>(?<!=>)[^<>{{}}()=;`]*(?=</)"
        r"|/(?:(?<=[(=,]/)|(?<=[=,:] /))(?:[^/\\\n]|\\[^\n])+/",
        strings=rf"{PLAIN_STRINGS}|`[^`\\]*(?:\\.[^`\\]*)*`",
        directives=lambda path: _JSDOC_TYPE if path.endswith(JAVASCRIPT) else _JSX_PRAGMA,
        keywords="as async await catch default delete export finally from get import new of "
        "return set throw type",
    ),
    strip=DiffSyntax(
        ("import_statement",), "enum_body", grammar_of, r"@(jest-|vitest-|jsx|ts-)|^/// *<reference"
    ),
    module_map=TypeScriptModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("globals",),
        is_builtin=is_builtin,
        protocols={
            "index": Protocol((INDEX_MEMBER,)),
            "iterate": Protocol(("[Symbol.iterator]", "__item__")),
            "iterate async": Protocol(("[Symbol.asyncIterator]", "__item__")),
            "await": Protocol(("__awaited__",), or_self=True),
            "unref": Protocol(("__unref__",), or_self=True),
        },
        root_class="Object",
        constructors=("constructor",),
        call_member=CALL_MEMBER,
        default_export=DEFAULT,
        dynamic=True,
        members=InheritedMembers(catch_all=ANY_MEMBER),
        wildcards=WildcardRules(takes=lambda name: name != DEFAULT),
        types=TypeRules(primitives=frozenset({"String", "Number", "Boolean"})),
    ),
)
FORMATS = {
    ".vue": embedded(LANGUAGE, vue.translate, (HTML_COMMENT,)),
    ".svelte": embedded(LANGUAGE, svelte.translate, (HTML_COMMENT,)),
    ".astro": embedded(LANGUAGE, svelte.translate_astro, (HTML_COMMENT,)),
}
