"""Takes the macros out of the head of a declaration: `API int CALL open(int flags) NOTHROW`.

A head has room for one type and one name. The words beyond those can only be macros.
"""

from __future__ import annotations

import re

from codehop_ingest.languages.c.edits import SourceEdits
from codehop_ingest.languages.c.token_list import TokenList
from codehop_ingest.languages.c.tokens import (
    CLASS_KEYS,
    KEYWORDS,
    PRIMITIVES,
    QUALIFIERS,
    TYPE_OPERATORS,
    is_name,
    looks_like_macro,
)

EXPORTS = re.compile(r"EXPORT|PUBLIC|VISIB|API(?![a-z])|EXTERN|DLL|dllexport|visibility")

_NO_TYPE = re.compile(rf"{EXPORTS.pattern}|CALL|DECL|INLINE|inline|ATTR|UNUSED|CONST|^__|[A-Z]_$")
_TYPE_WORDS = PRIMITIVES | CLASS_KEYS
_AFTER_PARAMETERS = frozenset({"const", "volatile", "&", "override", "final", "noexcept", "throw"})


class HeadRepairs:
    def __init__(self, edits: SourceEdits, run: TokenList) -> None:
        self._edits, self._run, self._texts = edits, run, run.texts

    def head(self, place: int, cls: str) -> int:
        """Repair a declaration of the class `cls`, if any, up to its value or its body."""
        run, texts = self._run, self._texts
        place = self._words(place, cls)
        while texts[place] == "(":
            if self._opens_declarator(place):
                self._calling_convention(place)
            else:
                for parameter in run.arguments(place):
                    self._words(parameter.start, "")
            place = run.after(place)
        while texts[place] == "[":
            place = run.after(place)
        while texts[place] in _AFTER_PARAMETERS or self._is_trailing_macro(place):
            following = run.after_call(place)
            if texts[following] in _TYPE_WORDS or (
                is_name(texts[following]) and texts[following + 1] == "*"
            ):
                break  # It starts a parameter's declaration in an old definition.
            if self._wraps_parameters(place):
                self.unwrap(range(place, following))
            elif texts[place] not in _AFTER_PARAMETERS:
                self.drop(range(place, following))
            place = following
        return place

    def drop(self, places: range, text: str = "") -> None:
        tokens = self._run.tokens[places.start : places.stop]
        self._edits.take_out(tokens, text)
        if tokens and EXPORTS.search(tokens[0].text):
            self._edits.exporting_lines.add(tokens[0].line)

    def _words(self, place: int, cls: str) -> int:
        """Leave one type and one name, and give the place past the name."""
        run, texts = self._run, self._texts
        words: list[range] = []
        before_star, has_type = None, False
        while place < run.end:
            text, following = texts[place], place + 1
            if text in PRIMITIVES or text in CLASS_KEYS or text in TYPE_OPERATORS or text == "auto":
                for word in words:
                    self.drop(word)
                words, has_type = [], True
                if text in CLASS_KEYS:
                    following = run.after_name(following)
                elif text in TYPE_OPERATORS:
                    following = run.after_call(place)
                    following = run.after_name(following) if texts[following] == "::" else following
            elif text in ("*", "&"):
                before_star = len(words) if before_star is None else before_star
            elif is_name(text) or text in ("::", "~", "operator"):
                following = max(run.after_name(place), following)
                if self._is_macro_with_arguments(place, cls):
                    following = run.after_call(place)
                words.append(range(place, following))
            elif text not in QUALIFIERS:
                break
            place = following
        if len(words) + has_type < 2:
            return place
        return self._choose(words, has_type, before_star, cls, place)

    def _choose(
        self, words: list[range], has_type: bool, before_star: int | None, cls: str, end: int
    ) -> int:
        texts = self._texts
        if texts[end] != "(" or not self._opens_declarator(end):
            if len(words) + has_type > 2 and self._follows_name(words[-1], words[-2], cls):
                end = self._drop_trailing(words.pop())
            if before_star is None or before_star < len(words):
                name = words.pop()
                has_type = has_type or (texts[end] == "(" and self._needs_no_type(name, cls))
        candidates = [] if has_type else words[:before_star]
        kept = max(reversed(candidates), key=self._likeness_to_type, default=None)
        for word in words:
            if word is not kept:
                self.drop(word)
            elif texts[word.stop - 1] == ")":
                self.unwrap(word)
        return end

    def unwrap(self, macro: range) -> None:
        """Leave of `API(char *)` the type in it."""
        if len(self._run.arguments(macro.start + 1)) != 1:
            self.drop(macro, "int")
            return
        if self._texts[macro.start + 2] == "(":
            for parameter in self._run.arguments(macro.start + 2):
                self._words(parameter.start, "")
        self.drop(macro[:2])
        self.drop(macro[-1:])

    def _drop_trailing(self, word: range) -> int:
        """Drop the macro in `int count GUARDED_BY(lock)` or `int open OF((int flags))`."""
        run, texts = self._run, self._texts
        following = run.after(word.stop) if texts[word.stop] == "(" else word.stop
        if texts[word.start + 1 : word.start + 3] == ["(", "("]:
            self.unwrap(range(word.start, following))
        else:
            self.drop(range(word.start, following))
        return following

    def _follows_name(self, word: range, before: range, cls: str) -> bool:
        text, other = self._texts[word.start], self._texts[before.start]
        is_attribute = text.isupper() or (text[:2] == "__" and self._texts[word.stop] != "(")
        is_plain = len(before) == 1 and not looks_like_macro(other) and not _NO_TYPE.search(other)
        return is_attribute and is_plain and not self._needs_no_type(word, cls)

    def _likeness_to_type(self, word: range) -> tuple[bool, bool]:
        text = self._texts[word.start]
        return not _NO_TYPE.search(text), not looks_like_macro(text)

    def _needs_no_type(self, name: range, cls: str) -> bool:
        """Whether it names a constructor, a destructor or a conversion."""
        texts = self._texts[name.start : name.stop]
        if "operator" in texts:
            target = texts[texts.index("operator") + 1 :][:1]
            return "".join(target).isidentifier() and target not in (["new"], ["delete"])
        return "~" in texts or texts == [cls] or (texts[-2:-1] == ["::"] and self._repeats(texts))

    @staticmethod
    def _repeats(texts: list[str]) -> bool:
        """Whether the last two names of `A<T>::A` are the same."""
        depth = 0
        for text in reversed(texts[:-2]):
            if not depth and text != ">":
                return text == texts[-1]
            depth += (text == ">") - (text == "<")
        return False

    def _is_macro_with_arguments(self, place: int, cls: str) -> bool:
        """As in `static PRINTF(1, 2) void say(`: more of the head follows it."""
        run, texts = self._run, self._texts
        if texts[place + 1] != "(" or texts[place] == cls:
            return False
        if not looks_like_macro(texts[place]) and not texts[place + 2].isdigit():
            return False
        following = run.after_call(place)
        text = texts[following]
        if text in PRIMITIVES or text in CLASS_KEYS or text in ("*", "static", "inline"):
            return True
        return is_name(text) and text not in _AFTER_PARAMETERS and not self._ends_head(following)

    def _ends_head(self, place: int) -> bool:
        following = self._texts[self._run.after_call(place)]
        return looks_like_macro(self._texts[place]) and following in (";", "{", "=", ":", ",")

    def _is_trailing_macro(self, place: int) -> bool:
        """Not so the `FILE` in an old definition, `count(file) FILE *file; {`."""
        texts = self._texts
        if not is_name(texts[place]):
            return False
        following = texts[self._run.after_call(place)]
        if following in (";", "{", "=", ":", ",", "->") or following in _AFTER_PARAMETERS:
            return True
        return looks_like_macro(texts[place]) and looks_like_macro(following)

    def _opens_declarator(self, place: int) -> bool:
        """Whether a bracket holds a name, as in `(*handler)(int)`, and not parameters."""
        following = self._texts[after := self._run.after(place)]
        is_array = following == "[" and self._texts[place + 1] in ("*", "&")
        return following == "(" or is_array or self._wraps_parameters(after)

    def _wraps_parameters(self, place: int) -> bool:
        """As the macro in `(*handler) OF((int))` does."""
        if self._texts[place + 1 : place + 3] != ["(", "("]:
            return False
        opener = self._run.openers.get(place - 1)
        return opener is not None and "*" in self._texts[opener + 1 : opener + 3]

    def _calling_convention(self, opener: int) -> None:
        word, following = self._texts[opener + 1], self._texts[opener + 2]
        if word not in KEYWORDS and is_name(word) and (following == "*" or is_name(following)):
            self.drop(range(opener + 1, opener + 2))
