"""Translates a Vue component."""

import html
import json
import re

from codehop_ingest.languages.embedded import Translation
from codehop_ingest.languages.typescript.components import markup as m

_BUILT_IN = re.compile(
    r"Transition(Group)?|KeepAlive|Teleport|Suspense|Component|Slot|Template|Router(Link|View)"
    r"|Nuxt(Link|Page|Layout)|ClientOnly"
)
# A tag of HTML or SVG is never a component, though a script may import one of its name.
_NATIVE = re.compile(
    r"a|address|article|aside|audio|body|button|canvas|caption|circle|code|col|data|details|dialog"
    r"|div|embed|fieldset|figure|filter|footer|form|header|iframe|image|img|input|label|legend|line"
    r"|link|main|map|mark|marker|mask|menu|meta|meter|nav|object|option|output|path|pattern|picture"
    r"|polygon|progress|rect|search|section|select|source|span|summary|svg|switch|symbol|table|text"
    r"|textarea|time|title|track|video|view|[bgipqsu]|h\d"
)
_LOOP = re.compile(r"\s(?:in|of)\s")
_COUNTERS = re.compile(r"(?:,\s*+[\w$]++\s*+){1,2}$")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos);")
_IN_STYLE = re.compile(r"v-bind\(\s*+['\"]?([\w$.]++)")
_WORD = re.compile(r"[\w$]+")


def translate(path: str, text: str) -> Translation:
    out, markup = Translation(text, ".js"), _Template(text)
    scanner, extent = m.Scanner(markup.out, braces=2), None
    for item in scanner:
        if isinstance(item, m.Span):
            markup.expression(item)
        elif isinstance(item, m.End):
            markup.elements.close(item.name)
            if extent and item.name == "template":
                extent = m.Span(extent.start, item.at)
        elif markup.elements.tags:
            markup.element(item)
        elif item.name == "script":
            _script(out, item)
        elif item.name == "style":
            for found in _IN_STYLE.finditer(text, *item.content or (0, 0)):
                markup.expression(m.Span(*found.span(1)))
        elif item.name == "template" and m.value_of(out, item, "lang") in (None, "html"):
            extent = m.Span(item.at, item.at)
            markup.elements.open(item, "")
        elif not item.is_whole:
            scanner.skip_content(item)
            if item.name == "template":
                line = out.line_at(item.at)
                out.problems.append(f"template at line {line} that is not HTML, and is not read")
        scanner.is_verbatim = markup.is_verbatim
    if markup.elements.tags:
        markup.out.note_unclosed("<template>", markup.elements.tags[0][0].at)
    markup.elements.close_all()
    return m.with_markup(out, markup.out, extent or m.Span(0, 0))


def _script(out: Translation, tag: m.Tag) -> None:
    if source := m.value_of(out, tag, "src"):
        out.write(f"import $options from {json.dumps(source)}; export default $options;", tag.at)
    m.add_script(out, tag)


class _Template:
    def __init__(self, text: str) -> None:
        self.out = Translation(text)
        self.elements = m.OpenElements(self.out)
        self._words = set(_WORD.findall(text))
        self._verbatim: tuple[int, m.Tag] | None = None
        """The element with `v-pre`, and how deep it lies."""

    @property
    def is_verbatim(self) -> bool:
        if self._verbatim is None:
            return False
        depth, tag = self._verbatim
        return any(each is tag for each, _ in self.elements.tags[depth : depth + 1])

    def expression(self, span: m.Span) -> None:
        written = self.out.text[slice(*span)]
        if _ENTITY.search(written):
            plain = _ENTITY.sub(lambda found: html.unescape(found[0]), written)
            self.out.write(f"[{plain}\n];", span.start)
        else:
            m.evaluate(self.out, span)

    def element(self, tag: m.Tag) -> None:
        if not self.is_verbatim and m.value_of(self.out, tag, "v-pre") is not None:
            self._verbatim = len(self.elements.tags), tag
            self.elements.open(tag, "")
        elif self.is_verbatim:
            self.elements.open(tag, "")
        else:
            values = [(each.name, each.value) for each in tag.attributes if each.value]
            ending = "".join(self._loop(value) for name, value in values if name == "v-for")
            self._component(tag)
            for each in tag.attributes:
                self._attribute(each)
            ending += "".join(self._slot(value) for name, value in values if _is_slot(name))
            self.elements.open(tag, ending)

    def _component(self, tag: m.Tag) -> None:
        name = m.pascal_case(tag.name)
        is_plain_word = tag.name.islower() and "-" not in tag.name
        if is_plain_word and (name not in self._words or _NATIVE.fullmatch(tag.name)):
            return
        if m.PATH.fullmatch(name) and not _BUILT_IN.fullmatch(name):
            self.out.write(f"{name}();", tag.at)

    def _attribute(self, attribute: m.Attribute) -> None:
        name, at, value = attribute
        out = self.out
        if dynamic := re.search(r"\[([\w$.]+)\]", name):
            out.write(f"[{dynamic[1]}];", at)
        if name.startswith("v-"):
            directive = m.camel_case(re.split(r"[:.]", name)[0])
            if directive in self._words:
                out.write(f"[{directive}];", at)
        if value is None:
            if name.startswith(":") and m.PATH.fullmatch(same := m.camel_case(name[1:])):
                out.write(f"[{same}];", at)
        elif name.startswith(("@", "v-on:")):
            if not m.handle(out, value):
                is_function = out.text[slice(*value)].lstrip().startswith("function")
                out.copy(*value, *(("[", "\n];") if is_function else ("{", "\n};")))
        elif name.startswith((":", ".", "v-")) and name != "v-for" and not _is_slot(name):
            self.expression(value)

    def _loop(self, value: m.Span) -> str:
        found = _LOOP.search(self.out.text, *value)
        if found is None:
            self.out.problems.append(f"syntax error at line {self.out.line_at(value.start)}")
            return ""
        names = self.out.text[value.start : found.start()].strip().strip("()")
        counters = _COUNTERS.search(names)
        self.out.write(f"for (const {names[: counters and counters.start()]} of ", value.start)
        self.out.copy(found.end(), value.end, "(", ")) {")
        self.out.write(f"let {counters[0][1:]};" if counters else "")
        return "}"

    def _slot(self, value: m.Span) -> str:
        self.out.copy(*value, "[(", ") => {")
        return "}];"


def _is_slot(name: str) -> bool:
    return name.startswith(("#", "v-slot", "slot-scope"))
