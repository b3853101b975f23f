"""Rewrites macro uses at the level of files, namespaces and classes, so that they parse."""

from __future__ import annotations

from codehop_ingest.languages.c.body_repairs import BodyRepairs
from codehop_ingest.languages.c.cuda import without_cuda
from codehop_ingest.languages.c.edits import Fragment, SourceEdits
from codehop_ingest.languages.c.head_repairs import EXPORTS, HeadRepairs
from codehop_ingest.languages.c.isolation import Declaration
from codehop_ingest.languages.c.qt import without_qt_words
from codehop_ingest.languages.c.testing import macro_function
from codehop_ingest.languages.c.token_list import TokenList
from codehop_ingest.languages.c.tokens import (
    CLASS_KEYS,
    KEYWORDS,
    Token,
    is_name,
    is_word,
    looks_like_macro,
)

_ATTRIBUTES = frozenset(
    {
        "__attribute__",
        "__attribute",
        "__declspec",
        "alignas",
        "_Alignas",
        "_Pragma",
        "__pragma",
        "__launch_bounds__",
        "__align__",
    }
)
_RUN_BY_LOADER = frozenset({"constructor", "destructor", "used", "interrupt", "section", "weak"})
_EMPTY_DEFAULTS = (["=", "{", "}", ","], ["=", "{", "}", ")"])
_ACCESS = ("public", "private", "protected")
_MAY_FOLLOW_TYPE = ("const", "volatile", "operator")


def repair(edits: SourceEdits, tokens: list[Token]) -> list[Declaration]:
    """Edit a file whose directives are gone, and give its declarations."""
    tokens = without_cuda(edits, without_qt_words(edits, tokens))
    run = TokenList(_without_attributes(edits, TokenList(tokens)))
    _close_gaps(edits, run)
    repairs = _Repairs(edits, run)
    repairs.declarations(0, run.end, "")
    return repairs.found


def _without_attributes(edits: SourceEdits, run: TokenList) -> list[Token]:
    kept: list[Token] = []
    place, texts = 0, run.texts
    while place < run.end:
        is_standard = texts[place] == texts[place + 1] == "["
        if not is_standard and texts[place] not in _ATTRIBUTES:
            kept.append(run.tokens[place])
            place += 1
            continue
        following = run.after(place) if is_standard else run.after_call(place)
        words = {text.strip("_") for text in texts[place:following]}
        edits.replace(run.tokens[place], run.tokens[following - 1])
        if words & {"cleanup", "alias", "ifunc"}:
            edits.fragments.append(Fragment(run.tokens[place + 3 : following], runs=False))
        if any(map(EXPORTS.search, words)) and "hidden" not in "".join(words):
            edits.exporting_lines.add(run.tokens[place].line)
        if words & _RUN_BY_LOADER:
            edits.run_by_loader += _declared_around(run, place, following)
        place = following
    return kept


def _declared_around(run: TokenList, attribute: int, following: int) -> list[Token]:
    """The name of the function that an attribute stands on."""
    opener = run.find(following, "(", ";", "{")
    if run.texts[opener] != "(":
        opener = run.openers.get(attribute - 1, 0)
    return [run.tokens[opener - 1]] if opener else []


def _close_gaps(edits: SourceEdits, run: TokenList) -> None:
    """Reword the plain C++ that the grammar lacks."""
    tokens, texts = run.tokens, run.texts
    for opener, closer in run.closers.items():
        if texts[opener - 1 : opener + 3] in _EMPTY_DEFAULTS:
            edits.replace(tokens[opener], tokens[closer], "nullptr")
    for place in (place for place, text in enumerate(texts) if text == "*" and place > 1):
        before, following = texts[place - 1], texts[place + 1]
        if before in ("->", "."):
            edits.replace(tokens[place - 1], tokens[place], ",")
        elif before == "::":
            edits.replace(tokens[place - 2], tokens[place - 1])
        elif following == "[":
            edits.replace(tokens[place], tokens[place])
            if texts[place - 2] == "new":  # An array of pointers constructs nothing.
                edits.replace(tokens[place - 2], tokens[place - 2], "sizeof")
        elif following == "=" and tokens[place].end < tokens[place + 1].start:
            edits.append(tokens[place], "" if before == "operator" else "_")


class _Repairs:
    """A walk over a file's declarations, as tokens, that edits each and notes its extent."""

    def __init__(self, edits: SourceEdits, run: TokenList) -> None:
        self._edits, self._run, self._texts = edits, run, run.texts
        self._heads = HeadRepairs(edits, run)
        self._bodies = BodyRepairs(edits, run, self._class)
        self._clause: int | None = None
        """Where the `template<…>` starts that the next declaration takes."""
        self.found: list[Declaration] = []

    def declarations(self, place: int, end: int, cls: str) -> None:
        """Repair what a file, a namespace or the class `cls` holds."""
        while place < end:
            place = max(self._declaration(place, cls), place + 1)

    def _declaration(self, place: int, cls: str) -> int:
        run, texts = self._run, self._texts
        text, start = texts[place], place if self._clause is None else self._clause
        self._clause = None
        if not is_word(text) and text not in ("::", "~"):
            return run.after(place)
        is_label = text in _ACCESS or (cls and text.lower().endswith("signals"))
        if is_label and ":" in texts[place + 1 : place + 3]:
            colon, label = texts.index(":", place), text if text in _ACCESS else "public"
            self._edits.replace(run.tokens[place], run.tokens[colon - 1], label)
            return colon + 1
        if text == "template":
            self._clause = start
            return run.after_angles(place + 1)
        if text == "extern" and texts[place + 1][:1] == '"':
            return self._block(place + 2, "") if texts[place + 2] == "{" else place + 2
        if text == "namespace" or texts[place : place + 2] == ["inline", "namespace"]:
            return self._namespace(place + (text == "inline") + 1)
        if text in ("using", "static_assert", "_Static_assert"):
            return run.find(place, ";")
        if is_name(text) and text != cls and (end := self._leading_macro(place, cls)):
            self._clause = start if start < place else None
            if texts[end - 1] != "}":
                return end
        elif end := self._class(place):
            opener = run.find(place, "{")
            body = run.tokens[opener : end + 1]
            self.found.append(Declaration(run.tokens[start:opener], body, cls, is_class=True))
            return end
        else:
            end = self._rest(self._old_parameters(self._heads.head(place, cls)))
        opener = run.openers.get(end - 1, end) if texts[end - 1] == "}" else end
        if start < opener:
            self.found.append(Declaration(run.tokens[start:opener], run.tokens[opener:end], cls))
        return end

    def _old_parameters(self, place: int) -> int:
        """Repair the declarations in `count(text) char *text; {`, and give the place past them."""
        run, texts = self._run, self._texts
        names = texts[run.openers.get(place - 1, place) + 1 : place - 1 : 2]
        if texts[place - 1] != ")" or not names or not all(map(is_name, names)):
            return place
        while is_word(texts[place]) and texts[end := run.find(place, ";", "{")] == ";":
            if not set(names).intersection(texts[place:end]):
                break
            self._heads.head(place, "")
            place = end + 1
        return place

    def _block(self, opener: int, cls: str) -> int:
        self.declarations(opener + 1, self._run.closers[opener], cls)
        return self._run.after(opener)

    def _namespace(self, name: int) -> int:
        run = self._run
        opener = run.find(name, "{", ";")
        if self._texts[opener] != "{":
            return opener
        self._heads.drop(range(run.after_name(name), opener))
        return self._block(opener, "")

    def _leading_macro(self, place: int, cls: str) -> int:
        """Repair a macro that is a declaration by itself, and give the place past it, or 0."""
        run, texts = self._run, self._texts
        following, is_macro = run.after_call(place), looks_like_macro(texts[place])
        text, has_arguments = texts[following], following > place + 1
        if has_arguments and text in ("{", ";") and self._wraps_head(place + 1):
            self._heads.unwrap(range(place, following))
            return self._rest(following)
        if has_arguments and text == "{":
            return self._definer(place, following)
        if has_arguments and text == ";":
            stands_alone = True
        elif text in KEYWORDS or text in ("}", "", ";"):
            stands_alone = (is_macro or text[-1:] in "}") and text not in _MAY_FOLLOW_TYPE
        elif run.starts_line(following) and is_word(text):
            is_alone = texts[following + 1] == "(" or run.starts_line(following + 1)
            is_another = text == cls or (looks_like_macro(text) and is_alone)
            stands_alone = is_macro and (is_another or run.starts_line(following, gap=2))
        else:
            stands_alone = False
            if has_arguments and (is_name(text) or text == "*") and not is_macro:
                self._heads.unwrap(range(place, following))
                return self._rest(following)
        if not stands_alone:
            return 0
        if text == ";" and has_arguments:
            self._edits.take_out(run.tokens[place : following + 1], runs=True)
        else:
            self._heads.drop(range(place, following + (text == ";")))
        return following

    def _wraps_head(self, opener: int) -> bool:
        """As in `UNUSED(static int count(void))`."""
        run, texts = self._run, self._texts
        inner = run.find(opener + 1, "(", ",")
        head = texts[opener + 1 : inner]
        is_head = len(head) > 1 and all(is_word(each) or each == "*" for each in head)
        return is_head and texts[inner] == "(" and run.after(inner) == run.closers[opener]

    def _definer(self, place: int, opener: int) -> int:
        run, edits = self._run, self._edits
        if self._texts[place] == "main":
            edits.replace(run.tokens[place], run.tokens[place], "int main")
        else:
            name = f"made_by_macro_{len(edits.macro_functions)}_"
            arguments = [" ".join(run.texts[a.start : a.stop]) for a in run.arguments(place + 1)]
            edits.macro_functions[name] = macro_function(run.texts[place], arguments)
            edits.replace(run.tokens[place], run.tokens[opener - 1], f"void {name}()")
        return self._rest(opener)

    def _class(self, place: int) -> int:
        """Repair the definition of a class, and give the place past it; 0 if this is none."""
        run, texts = self._run, self._texts
        start = place
        while is_word(texts[place]) and texts[place] not in CLASS_KEYS:
            place += 1
        if texts[place] not in CLASS_KEYS:
            return 0
        key, names = place, list[range]()
        place += 1 + (texts[place + 1] in CLASS_KEYS)
        while is_name(texts[place]) or texts[place] == "::":
            is_macro = looks_like_macro(texts[place]) and texts[place + 1] == "("
            following = run.after_call(place) if is_macro else run.after_name(place)
            names += [] if texts[place] == "final" else [range(place, following)]
            place = following
        opener = run.find(place, "{", ";")
        if texts[place] not in ("{", ":") or texts[opener] != "{":
            return 0
        before = [range(each, each + 1) for each in range(start, key) if is_name(texts[each])]
        for macro in (*before, *names[:-1]):
            self._heads.drop(macro)
        if texts[key] == "enum":
            self._enumerators(opener)
        else:
            self._block(opener, self._own_name(names[-1]) if names else "?")
        return self._after_class(run.after(opener))

    def _own_name(self, name: range) -> str:
        texts = self._texts[name.start : name.stop]
        return texts[texts.index("<") - 1 if texts[-1] == ">" and "<" in texts else -1]

    def _enumerators(self, opener: int) -> None:
        """Take out the macros that list enumerators, and those that stand on one."""
        run, texts = self._run, self._texts
        for item in run.arguments(opener):
            place = item.start
            while place < item.stop and texts[place + 1] == "(":
                self._heads.drop(range(place, place := run.after_call(place)))
            if place == item.stop and item and texts[place] == ",":
                self._edits.replace(run.tokens[place], run.tokens[place])
            elif place + 1 < item.stop and is_name(texts[place + 1]):
                self._heads.drop(range(place + 1, run.after_call(place + 1)))

    def _after_class(self, place: int) -> int:
        """Repair `} PACKED header;`."""
        run, texts = self._run, self._texts
        if is_name(texts[place]) and is_name(texts[run.after_call(place)]):
            macro = place if looks_like_macro(texts[place]) else run.after_call(place)
            self._heads.drop(range(macro, run.after_call(macro)))
        return self._rest(place)

    def _rest(self, place: int) -> int:
        """Repair a declaration's value or body, and give the place past it."""
        run, texts = self._run, self._texts
        while True:
            start, place = place, run.find(place, ";", "{")
            if texts[place] != "{":
                self._bodies.repair(start, place)
                return place
            if texts[place - 1] == "=":
                self._bodies.items(place)
            else:
                self._bodies.repair(place, run.closers[place])
            place = run.after(place)
            if texts[place] not in (",", "{"):
                return place
