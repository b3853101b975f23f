"""Parses C or C++ without a preprocessor: removes directives, repairs macro uses, then parses."""

from __future__ import annotations

import re

from tree_sitter import Node

from codehop_ingest.facts import Unreadable
from codehop_ingest.languages.c.directives import without_directives
from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.isolation import isolate
from codehop_ingest.languages.c.repairs import repair
from codehop_ingest.languages.c.tokens import Token
from codehop_ingest.languages.syntax import parse

C, CPP = "c", "cpp"

_OF_CPP = re.compile(
    r" (::|template <|namespace( \w+)? \{|using (namespace|\w+ =)|(public|private|protected) :"
    r"|class \w+( \w+)? [{:;]|virtual \w+|operator [-+*/=<(\[]|constexpr \w+|const \w+ &"
    r"|static_cast <|struct \w+ : \w+|\) const [;{]) "
)
_INLINE_ASSEMBLY = re.compile(r" _*asm_* [^;]*;")
_OF_OBJECTIVE_C = re.compile(r" @ (interface|protocol) ")


def parse_file(path: str, source: bytes) -> tuple[Node, str, SourceEdits]:
    """The syntax tree, the language that the file turns out to be in, and the edits made."""
    edits = SourceEdits(source.decode(errors="replace"))
    tokens = without_directives(edits)
    language = _language_of(path, tokens, edits)
    declarations = repair(edits, tokens)
    root = parse(language, edits.edited())
    if root.has_error and language == C and path.lower().endswith(".h"):
        as_cpp = parse(CPP, edits.edited())  # A struct with methods has no word of C++'s own.
        root, language = (root, C) if as_cpp.has_error else (as_cpp, CPP)
    if root.has_error and isolate(edits, declarations, language):
        root = parse(language, edits.edited())
    return root, language, edits


def _language_of(path: str, tokens: list[Token], edits: SourceEdits) -> str:
    """A `.h` file is C unless it holds something that only C++ has."""
    if not path.lower().endswith(".h"):
        return C if path.endswith(".c") else CPP
    code = " ".join(["", *(each.text for each in tokens if each.text[-1] != '"'), ""])
    if _OF_OBJECTIVE_C.search(code):
        raise Unreadable("language not read yet: Objective-C")
    has_cpp_header = any(name[0] == "<" and "." not in name for name, _ in edits.includes)
    return CPP if has_cpp_header or _OF_CPP.search(_INLINE_ASSEMBLY.sub("", code)) else C
