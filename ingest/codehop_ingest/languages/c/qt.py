"""Takes out the words that Qt adds to C++, which would otherwise read as types and calls."""

from __future__ import annotations

import re

from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.token_list import TokenList
from codehop_ingest.languages.c.tokens import Token, is_name

_MARKS = re.compile(
    r"Q_(OBJECT|GADGET\w*|NAMESPACE\w*|PROPERTY|PRIVATE_\w+|ENUMS?|ENUM_NS|FLAGS?|FLAG_NS|CLASSINFO"
    r"|INTERFACES|INVOKABLE|SIGNAL|SLOT|SCRIPTABLE|REVISION|EMIT|PLUGIN_METADATA|MOC_INCLUDE"
    r"|DISABLE_\w+|DECLARE_\w+)|QML_[A-Z_]+|QT_(BEGIN_\w+|END_\w+|FORWARD_DECLARE_\w+)"
)
_MEMBER_NAMES = ("SIGNAL", "SLOT")
_BEFORE_STATEMENT = (";", "{", "}", ")", ":", "else", "return")
_HINT = re.compile(r"\b(Q_|QT_|QML_|emit\s|SIGNAL\b|SLOT\b)")


def without_qt_words(edits: SourceEdits, tokens: list[Token]) -> list[Token]:
    """The tokens that are left. `SLOT(close(int))` becomes the string `"close"`."""
    if not _HINT.search(edits.source):
        return tokens
    run, kept, place = TokenList(tokens), list[Token](), 0
    while place < run.end:
        text, following = run.texts[place], place + 1
        if _MARKS.fullmatch(text):
            following = place + 1 if text == "Q_EMIT" else run.after_call(place)
            edits.take_out(tokens[place:following])
        elif _is_emit(run, place):
            edits.replace(tokens[place], tokens[place])
        elif _names_member(run, place):
            following, name = run.after_call(place), f'"{run.texts[place + 2]}"'
            edits.replace(tokens[place], tokens[following - 1], name)
            kept.append(tokens[place + 2]._replace(text='""'))
        else:
            kept.append(tokens[place])
        place = following
    return kept


def _is_emit(run: TokenList, place: int) -> bool:
    """Whether a word is Qt's `emit`, and not a function or a type of that name."""
    before, word, first, second = (run.texts[place + each] for each in (-1, 0, 1, 2))
    starts_call = (is_name(first) or first == "this") and second in ("(", "->", ".", "::")
    return word == "emit" and before in _BEFORE_STATEMENT and starts_call


def _names_member(run: TokenList, place: int) -> bool:
    word, opener, name, parameters = run.texts[place : place + 4]
    is_argument = word in _MEMBER_NAMES and run.texts[place - 1] in (",", "(")
    return is_argument and opener == parameters == "(" and is_name(name)
