"""Translates a Razor component, view or page into a class.

The class of a component is named after its file, and its markup's code belongs to it. Nothing can
name a view or a page, so there the code belongs to the file.
"""

import re
from posixpath import basename

from codehop_ingest.languages.csharp.spaces import IMPLIED
from codehop_ingest.languages.embedded import SCAFFOLD, Translation

COMMENT = r"@\*(.*?)(?:\*@|\Z)"

_IN_MARKUP = re.compile(r"@|<!--|<(/?)([A-Za-z][\w:.-]*+)|[{}]")
_IN_CODE = re.compile(
    r'//[^\n]*+|/\*.*?(?:\*/|\Z)|"{3}.*?"{3}|@\$?"(?:[^"]|"")*+"'
    r'|\$"(?:[^"\\{\n]|\\.|\{[^{}\n]*+\}|\{)*+"|"(?:[^"\\\n]|\\.)*+"'
    r"|'(?:[^'\\\n]|\\.\w{0,4})'|[(){}\[\]@<]",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"[\s/]*+(?:(>)|(@[\w:.-]++(?=\s*+=)|[^\s=/>@]*+)(\s*+=\s*+)?)")
_WORD = re.compile(r"(?:await\s++)?[^\W\d]\w*+")
_MEMBER = re.compile(r"[?!]?(?:\.[^\W\d]\w*+|(?=[(\[]))")
_STATEMENT = re.compile(
    r"(?:await\s++)?(?:if|for|foreach|while|switch|using|lock)\s*+\(|(?:try|do)\s*+\{"
)
_CONTINUATION = re.compile(
    r"(?:\s|//[^\n]*+|@\*(?:[^*]|\*(?!@))*+\*@)*+"
    r"((?:else(?:\s++if)?|catch|finally|when|while(?=[^;\n{]*+;))\b|[({;])"
)
_BLOCK = re.compile(r"(code|functions|section\s++\w++|helper\s++[^{\n]{1,300}+)\s*+\{")
_DIRECTIVE = re.compile(
    r"(page|using|namespace|model|inject|inherits|implements|attribute|layout|typeparam|rendermode"
    r"|addTagHelper|removeTagHelper|tagHelperPrefix|preservewhitespace)(?:[ \t]++([^\n]*+)|$)",
    re.MULTILINE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_PATH = re.compile(r"[^\W\d]\w*+(?:\.\w++)*+")
_CALLBACK = re.compile(r"@on[a-z]+|On[A-Z]\w*|\w+Changed|@bind[\w-]*:(after|set)")
_CODE_DIRECTIVE = re.compile(r"@(on[a-z]+|bind[\w-]*(:(after|[gs]et))?|ref|key|attributes)")
# Whether a parameter takes text or code depends on its type, which lies in another file.
_LIKE_CODE = re.compile(
    r"!?(?:[a-z]+[A-Z]|_)\w*|!?[\w?]++(?:\.[A-Z][\w?]*+(?:\(.*\))?)+|.*=>.*", re.DOTALL
)
_TAKES_DATA = re.compile(r"\w*(Model|Items?|Context|Data|Source)")
_OF_MODEL = re.compile(r"asp-(validation-)?for")


def translate(path: str, text: str) -> Translation:
    razor = _Razor(text, is_component=path.lower().endswith(".razor"))
    razor.markup(razor.body)
    stem = re.sub(r"\W", "_", basename(path).rpartition(".")[0])
    is_named = razor.is_component and stem != "_Imports"
    return razor.as_class(("_" * stem[:1].isdigit() + stem) if is_named else SCAFFOLD)


class _Razor:
    def __init__(self, text: str, is_component: bool) -> None:
        self.is_component = is_component
        self.body, self._members = Translation(text), Translation(text)
        self._text, self._position = text, 0
        self._tags: set[str] = set()
        self._directives: list[tuple[str, str, int]] = []

    def as_class(self, name: str) -> Translation:
        out = Translation(self._text, ".cs")
        self._write(out, {"using": "using {};"})
        self._write(out, {"model": "using Microsoft.AspNetCore.Mvc.Rendering;"})
        self._write(out, {"namespace": "namespace {};"})
        self._write(out, {"attribute": "{}", "layout": "[Layout(typeof({}))]"})
        generics = ", ".join(
            rest.split()[0] for kind, rest, _ in self._directives if kind == "typeparam"
        )
        modifiers = "" if name == SCAFFOLD else "public partial "
        out.write(f"{modifiers}class {name}{f'<{generics}>' if generics else ''}", 0)
        bases = [each for each in self._directives if each[0] in ("inherits", "implements")]
        for place, (_, base, at) in enumerate(sorted(bases, key=lambda b: b[0] != "inherits")):
            out.write(f"{',' if place else ' :'} {base}", at)
        out.write(" {")
        self._write(out, {"inject": "private {};", "model": "private {} Model;"})
        self._write(out, {"model": "private IHtmlHelper<{}> Html;"})
        out.extend(self._members)
        out.write(f"\nasync void {SCAFFOLD}() {{")
        out.extend(self.body)
        out.write("\n}}", len(self._text.rstrip()))
        return out

    def _write(self, out: Translation, forms: dict[str, str]) -> None:
        for kind, rest, at in self._directives:
            if kind in forms:
                out.write(forms[kind].format(rest), at)

    def markup(
        self, out: Translation, *, one_element: bool = False, in_braces: bool = False
    ) -> None:
        """Translate markup to its end: that of the file, of its first element, or of a block."""
        start, element, depth, braces = self._position, "", 0, 0
        while found := _IN_MARKUP.search(self._text, self._position):
            self._position = found.end()
            if found[0] == "@":
                self._transition(out)
            elif found[2]:
                element = element or found[2]
                step = -1 if found[1] else 1
                is_whole = self._tag(out, found[2] if step > 0 else "", found.start())
                depth += step if found[2] == element and not is_whole else 0
                if one_element and depth <= 0:
                    return
            elif in_braces and (braces := braces + (found[0] == "{") - (found[0] == "}")) < 0:
                return
        self._position = len(self._text)
        if one_element or in_braces:
            out.note_unclosed(f"<{element}>" if one_element else "block", start)

    def _tag(self, out: Translation, name: str, at: int) -> bool:
        """Whether no closing tag is to come."""
        is_child = self.is_component and name[:1].isupper() and bool(_PATH.fullmatch(name))
        if is_child:
            out.write(f"new {name}();", at)
        elif name and name not in self._tags:
            # A class may be found by this tag, in an assembly and not in a namespace.
            self._tags.add(name)
            words = "".join(each.capitalize() for each in re.split(r"\W", name.removeprefix("vc:")))
            ending = "ViewComponent" if name.startswith("vc:") else "TagHelper"
            out.write(f'_ = "{words}{ending}";', at)
        while (found := _ATTRIBUTE.match(self._text, self._position)) and not found[1]:
            self._position = found.end()
            if self._position >= len(self._text):
                return True
            if found[3]:
                self._attribute(out, name if is_child else "", found[2])
            elif self._text[self._position] == "@":
                self._position += 1
                self._transition(out, in_tag=True)
        self._position = found.end() if found else len(self._text)
        return self._text.startswith("/>", self._position - 2) or bool(_VOID.fullmatch(name))

    def _attribute(self, out: Translation, child: str, name: str) -> None:
        text, at = self._text, self._position
        quote = text[at] if text[at] in "\"'" else ""
        start = self._position = at + len(quote)
        parameter = name.removeprefix("@bind-")
        if child and parameter.isidentifier() and parameter[0].isupper():
            out.write(f"_ = default({child}).{parameter};", at)
        stop = re.compile(f"@|{quote}" if quote else r"[@\s>]")
        is_callback = self.is_component and _CALLBACK.fullmatch(name)
        if (
            is_callback
            and (named := _PATH.match(text, start + text.startswith("@", start)))
            and (stop.match(text, named.end()))
        ):
            # A handler may take the event or not, or be a delegate.
            handler = named[0]
            out.write(f"_ = {handler}; {handler}({IMPLIED}); {handler}({IMPLIED} default);", start)
            self._position = named.end() + len(quote)
            return
        is_code = self.is_component and bool(is_callback or _CODE_DIRECTIVE.fullmatch(name))
        if quote and not text.startswith("@", start) and (is_code or child):
            self._plain_value(out, quote, name, is_code)
            return
        while (found := stop.search(text, self._position)) and found[0] == "@":
            self._position = found.end()
            self._transition(out, in_tag=True)
        end = found.start() if found else len(text)
        self._position = min(end + len(quote), len(text))
        if _OF_MODEL.fullmatch(name) and _PATH.fullmatch(text, start, end):
            out.copy(start, end, "_ = Model.", ";")
        elif name.startswith("asp-") and _PATH.fullmatch(text, start, end):
            out.copy(start, end, '_ = "', '";')

    def _plain_value(self, out: Translation, quote: str, name: str, is_code: bool) -> None:
        """A value that may be code though no `@` starts it. A call in it may hold quotes."""
        text, start = self._text, self._position
        stop = re.compile(rf"{quote}|@|(?<=\w)\(|(?<==> )[({{]")
        has_code = False
        while (found := stop.search(text, self._position)) and found[0] != quote:
            self._position = found.end()
            if found[0] == "@":
                has_code = True
                self._transition(out, in_tag=True)
            else:
                self._code(Translation(""), _CLOSERS[found[0]], copies=False)
        end = found.start() if found else len(text)
        self._position = min(end + 1, len(text))
        is_data = _TAKES_DATA.fullmatch(name) and _PATH.fullmatch(text, start, end)
        if end > start and not has_code:
            if is_code or is_data or _LIKE_CODE.fullmatch(text, start, end):
                out.copy(start, end, "_ = ", ";")
            elif _PATH.fullmatch(text, start, end):
                out.copy(start, end, '_ = "', '";')

    def _transition(self, out: Translation, in_tag: bool = False) -> None:
        """What follows an `@`."""
        text, start = self._text, self._position
        first = text[start : start + 1]
        if first == "@":
            self._position += 1
        elif first == "*":
            self._comment(out)
        elif first == "(":
            out.write("_ = ", start)
            self._bracketed(out)
            out.write(";")
        elif start > 1 and text[start - 2].isalnum():
            return  # An e-mail address.
        elif first == "{":
            self._position += 1  # Its variables are in force after it.
            self._code(out, "}")
        elif _STATEMENT.match(text, start):
            self._statement(out)
        elif not in_tag and (block := _BLOCK.match(text, start)):
            self._block(out, block)
        elif (
            not in_tag and (found := _DIRECTIVE.match(text, start)) and self._starts_line(start - 1)
        ):
            self._position = found.end()
            if rest := (found[2] or "").partition("@*")[0].strip().rstrip(";"):
                self._directives.append((found[1], rest, start))
        elif word := _WORD.match(text, start):
            self._position = word.end()
            out.copy(*word.span(), "_ = ")
            while member := _MEMBER.match(text, self._position):
                out.copy(*member.span())
                self._position = member.end()
                if "." not in member[0]:
                    self._bracketed(out)
            out.write(";")

    def _starts_line(self, at: int) -> bool:
        while at and self._text[at - 1] in " \t":
            at -= 1
        return not at or self._text[at - 1] == "\n"

    def _comment(self, out: Translation) -> None:
        end = self._text.find("*@", self._position + 1)
        if end < 0:
            out.note_unclosed("comment", self._position)
        self._position = len(self._text) if end < 0 else end + 2

    def _block(self, out: Translation, block: re.Match[str]) -> None:
        self._position = block.end()
        if block[1].startswith("section"):
            self.markup(out, in_braces=True)
        elif block[1].startswith("helper"):
            self._members.copy(block.start() + len("helper"), block.end(), "void")
            self._code(self._members, "}")
            self._members.write("}")
        else:
            self._code(self._members, "}")

    def _statement(self, out: Translation) -> None:
        """A statement such as `if`, with its further clauses."""
        text, is_complete = self._text, False
        if word := _WORD.match(text, self._position):
            out.copy(*word.span())
            self._position = word.end()
        while found := _CONTINUATION.match(text, self._position):
            last = found[0][-1]
            if is_complete and last in "({;":
                break
            self._position = found.end() - (last in "({")
            if last in "({":
                self._bracketed(out)
            else:
                out.copy(*found.span(1), "", " ")
            is_complete = last in "{;"

    def _bracketed(self, out: Translation) -> None:
        opener = self._text[self._position]
        out.write(opener, self._position)
        self._position += 1
        self._code(out, _CLOSERS[opener])
        out.write(_CLOSERS[opener])

    def _code(self, out: Translation, closer: str, copies: bool = True) -> None:
        """Copy code up to a closing bracket. Where a statement may start, so may markup."""
        text, opened = self._text, self._position
        start, depth, last, done = opened, 0, "{" if closer == "}" else "(", opened
        while found := _IN_CODE.search(text, self._position):
            mark, self._position = found[0], found.end()
            last = text[done : found.start()].rstrip()[-1:] or last
            done = found.end()
            if mark in ")]}" and not depth:
                break
            if copies and mark in "@<" and self._leaves_code(mark, last):
                out.copy(start, found.start())
                last = self._inner_markup(out, mark, last)
                start = done = self._position
            elif not mark.startswith("/"):
                depth += (mark in "([{") - (mark in ")]}")
                last = mark[-1]
        else:
            self._position = len(text)
            self.body.note_unclosed("block", opened)
        if copies:
            out.copy(start, found.start() if found else len(text))

    def _leaves_code(self, mark: str, last: str) -> bool:
        following = self._text[self._position : self._position + 1]
        if mark == "@":
            return following in ("*", "<", ":") or last in "{};:"
        return last in "{};:" and (following.isalpha() or following == "!")

    def _inner_markup(self, out: Translation, mark: str, last: str) -> str:
        """Translate markup that stands in code, and give the last mark of the code so far."""
        text, start = self._text, self._position
        if mark == "<" and text.startswith("!", start):
            self._position = max(text.find("-->", start) + 3, start + 1)
        elif mark == "<":
            self._position -= 1
            self.markup(out, one_element=True)
        elif text.startswith("<", start):
            out.write("() => {", start)
            self.markup(out, one_element=True)
            out.write("}")
            return ")"
        elif text.startswith(":", start):
            end = text.find("\n", start) % (len(text) + 1)
            while (at := text.find("@", self._position, end)) >= 0:
                self._position = at + 1
                self._transition(out, in_tag=True)
            self._position = max(self._position, end)
        else:
            self._transition(out)
        return last
