"""Go."""

from pathlib import Path

from codehop_ingest.language import (
    InheritedMembers,
    Language,
    Lexicon,
    MemberOrder,
    Protocol,
    Rules,
    TypeRules,
    WordSyntax,
)
from codehop_ingest.languages.go import prelude
from codehop_ingest.languages.go.diffing import GoDiffSyntax
from codehop_ingest.languages.go.lowering import extract
from codehop_ingest.languages.go.modules import GoModules
from codehop_ingest.languages.literals import (
    CHARACTER,
    DOUBLE_QUOTED,
    PLAIN_COMMENT,
    PLAIN_QUOTED,
    SLASH_COMMENTS,
)

_DIRECTIVE = r"^//(?:go:linkname|go:generate|export) (.*)|@(?:Success|Failure|Param)\s(.*)"

LANGUAGE = Language(
    name="go",
    extract=extract,
    lexicon=Lexicon((*SLASH_COMMENTS, DOUBLE_QUOTED, CHARACTER, r"`([^`]*+)`?")),
    word_syntax=WordSyntax(
        PLAIN_COMMENT, rf"{PLAIN_QUOTED}|`[^`]*`", lambda path: _DIRECTIVE, qualifies_each=True
    ),
    strip=GoDiffSyntax(
        ("import_declaration",),
        "const_declaration",
        directives=r"^//(go:| \+build )|#(cgo|include) ",
    ),
    module_map=GoModules,
    rules=Rules(
        stubs=Path(__file__).with_name("stubs"),
        prelude=("builtin",),
        is_builtin=prelude.PLAIN_FUNCTIONS.__contains__,
        # A lone `go` is the start of a host's name, as in `go.uber.org`.
        is_standard=lambda word: word != "go" and word.split("/")[0] in prelude.STANDARD_PACKAGES,
        capitalizes_values=True,
        protocols={
            "index": Protocol((prelude.ELEMENT,)),
            prelude.RANGE_FIRST: Protocol((prelude.KEY,), yielded=0),
            prelude.RANGE_SECOND: Protocol((prelude.ELEMENT,), yielded=1),
            prelude.RESULT: Protocol((prelude.ELEMENT,), or_self=True),
        },
        call_member=prelude.CALL,
        explicit_receiver=True,
        virtual=False,
        members=InheritedMembers(MemberOrder.BREADTH_FIRST),
        types=TypeRules(
            reified=frozenset({prelude.SLICE, prelude.MAP, prelude.CHANNEL, prelude.RESULTS})
        ),
    ),
)
