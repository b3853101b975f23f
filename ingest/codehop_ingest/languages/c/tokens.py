"""A tokenizer for C and C++, for the repairs that come before parsing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRIMITIVES = _words("""
    void bool _Bool char short int long float double signed unsigned wchar_t char8_t char16_t
    char32_t __int128 __int64 _Complex
""")
CLASS_KEYS = frozenset({"class", "struct", "union", "enum"})
QUALIFIERS = _words("""
    const volatile restrict __restrict __restrict__ static extern inline __inline __inline__
    register typedef virtual explicit friend mutable constexpr consteval constinit thread_local
    _Thread_local __thread typename _Noreturn _Atomic __extension__ __forceinline
""")
TYPE_OPERATORS = frozenset({"decltype", "typeof", "__typeof", "__typeof__"})
_OTHER_KEYWORDS = _words("""
    if else for while do switch case default break continue return goto sizeof alignof _Alignof auto
    namespace using template public private protected operator new delete this throw try catch
    noexcept static_assert _Static_assert static_cast dynamic_cast const_cast reinterpret_cast
    typeid true false nullptr requires concept co_await co_return co_yield asm __asm __asm__
    __volatile__ _Generic defined and or not __attribute__ __VA_ARGS__
""")
KEYWORDS = PRIMITIVES | CLASS_KEYS | QUALIFIERS | TYPE_OPERATORS | _OTHER_KEYWORDS

_COMMENT = r"//(?:\\\n|[^\n])*|/\*(?s:.*?)(?:\*/|\Z)"
_STRING = r'"(?:\\[\s\S]|[^"\\\n])*"'
_PLAIN = rf"""
    (?:u8|[uUL])?R"(?P<fence>[^\s()\\]{{0,16}})\((?s:.*?)(?:\)(?P=fence)"|\Z)
  | (?:u8|[uUL])?(?:{_STRING}|'(?:\\.|[^'\\\n])+')
  | \.?\d(?:[eEpP][+-]|'\w|[\w.])* | [\w$]+ | :: | -> | \#\# | [^\s\\]
"""
_DIRECTIVE = rf"^[ \t\f]*\#(?:\\[ \t]*\n|{_COMMENT}|'\\?.'|{_STRING}|[^\n])*"
_IN_FILE = re.compile(rf"(?P<comment>{_COMMENT})|{_DIRECTIVE}|{_PLAIN}", re.VERBOSE | re.MULTILINE)
_IN_DIRECTIVE = re.compile(rf"(?P<comment>{_COMMENT})|{_PLAIN}", re.VERBOSE)
_MACRO = re.compile(r"_*[A-Z][A-Z0-9_]+|\w+_[A-Z][A-Z0-9_]{2,}|__[a-z]\w*|_[A-Z]\w*_")
_CLOSERS = {")": "(", "]": "[", "}": "{"}


class Token(NamedTuple):
    """A word, a constant, a mark, or a whole directive."""

    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens_of(source: str) -> Iterator[Token]:
    """A file's tokens, without its comments."""
    return _scanned(_IN_FILE, source, 0, 1)


def tokens_in(directive: Token) -> list[Token]:
    """The tokens that follow a directive's `#`."""
    return list(_scanned(_IN_DIRECTIVE, directive.text, directive.start, directive.line))[1:]


def is_word(text: str) -> bool:
    return text.isidentifier()


def is_name(text: str) -> bool:
    return text.isidentifier() and text not in KEYWORDS


def looks_like_macro(text: str) -> bool:
    """A file's facts cannot depend on the headers that define its macros, so the name must do."""
    return _MACRO.fullmatch(text) is not None and text not in KEYWORDS


def closers_of(texts: Sequence[str]) -> dict[int, int]:
    """The place of the bracket that closes each opening one; past the end, if none does."""
    closers: dict[int, int] = {}
    unclosed: dict[str, list[int]] = {opener: [] for opener in _CLOSERS.values()}
    for place, text in enumerate(texts):
        if text in unclosed:
            unclosed[text].append(place)
            closers[place] = len(texts)
        elif text in _CLOSERS and (openers := unclosed[_CLOSERS[text]]):
            closers[openers.pop()] = place
    return closers


def _scanned(pattern: re.Pattern[str], text: str, offset: int, line: int) -> Iterator[Token]:
    last = 0
    for found in pattern.finditer(text):
        if found.lastgroup != "comment":
            start = found.start()
            line += text.count("\n", last, start)
            last = start
            yield Token(found[0], offset + start, line)
