"""Translates Svelte's and Astro's components, whose markup holds code in single braces."""

import re

from codehop_ingest.languages.embedded import Translation
from codehop_ingest.languages.typescript.components import markup as m

_BLOCK = re.compile(r"\s*+([#:/@])(else if|[a-z]+)\b")
_EACH = re.compile(r"\sas\s(?!const\b)")
_AFTER_ITEM = re.compile(r"(?:,\s*+([\w$]++)\s*+)?(?:(\(.*)|$)", re.DOTALL)
_SETTLED = re.compile(r"\s(?:then|catch)\b")
_COMMENT = re.compile(r"\s*+/\*.*\*/\s*+", re.DOTALL)
_FRONT_MATTER = re.compile(r"\s*+---(.*?)^---", re.DOTALL | re.MULTILINE)
_ATTACH = re.compile(r"\s*+@attach\b")
_CALLED = ("use", "transition", "in", "out", "animate")
_NAMING = ("bind", "class", "style")


def translate(path: str, text: str) -> Translation:
    return _translate(Translation(text, ".js"), 0)


def translate_astro(path: str, text: str) -> Translation:
    """Its expressions may hold JSX."""
    out, front = Translation(text, ".tsx"), _FRONT_MATTER.match(text)
    if front:
        out.copy(*front.span(1))
    return _translate(out, front.end() if front else 0)


def _translate(out: Translation, start: int) -> Translation:
    markup = Translation(out.text)
    elements, blocks, places = m.OpenElements(markup), list[int](), list[int]()
    for item in m.Scanner(markup, braces=1, start=start):
        if isinstance(item, m.Span):
            places += item
            _in_braces(markup, item, blocks)
        elif isinstance(item, m.End):
            places.append(item.at)
            elements.close(item.name)
        elif item.name == "script":
            m.add_script(out, item)
        elif item.name != "style":
            places.append(item.at)
            elements.open(item, _element(markup, item))
    elements.close_all()
    for at in blocks:
        markup.note_unclosed("block", at)
        markup.write("}")
    return m.with_markup(out, markup, m.Span(min(places, default=0), max(places, default=0)))


def _element(out: Translation, tag: m.Tag) -> str:
    """Gives the code that ends the element."""
    if (tag.name[0].isupper() or "." in tag.name) and m.PATH.fullmatch(tag.name):
        out.write(f"{tag.name}();", tag.at)
    given = []
    for name, at, value in tag.attributes:
        kind, _, subject = name.partition("|")[0].partition(":")
        if kind == "let":
            given.append(out.text[slice(*value)].strip()[1:-1] if value else subject)
            continue
        if m.PATH.fullmatch(subject) and (kind in _CALLED or (kind in _NAMING and not value)):
            out.write(f"{subject}();" if kind in _CALLED else f"[{subject}];", at)
        position, end = value or (0, 0)
        while (opener := out.text.find("{", position, end)) >= 0:
            position = m.closing_brace(out, opener)
            span = m.Span(opener + 1, max(opener + 1, position - 1))
            if attached := _ATTACH.match(out.text, *span):
                span = m.Span(attached.end(), span.end)
            if not ((attached or kind.startswith("on")) and m.handle(out, span)):
                m.evaluate(out, span)
    out.write(f"[({', '.join(given)}) => {{" if given else "")
    return "}];" if given else ""


def _in_braces(out: Translation, span: m.Span, blocks: list[int]) -> None:
    found = _BLOCK.match(out.text, *span)
    if found is None:
        if not _COMMENT.fullmatch(out.text, *span):
            m.evaluate(out, span)
        return
    (mark, word), rest = found.groups(), m.Span(found.end(), span.end)
    if mark in "/:" and blocks:
        blocks.pop()
        out.write("}", span.start)
    if mark in "#:":
        blocks.append(span.start)
        _open_block(out, word, rest)
    elif word == "const":
        out.copy(*rest, "const ", ";")
    else:
        m.evaluate(out, rest)


def _open_block(out: Translation, word: str, rest: m.Span) -> None:
    if word == "snippet":
        out.copy(*rest, "function ", " {")
    elif word == "each" and (found := _EACH.search(out.text, *rest)):
        after = _AFTER_ITEM.search(out.text, found.end(), rest.end)
        out.copy(found.end(), after.start() if after else rest.end, "for (const ", " of ")
        out.copy(rest.start, found.start(), "(", ")) {")
        out.write(f"let {after[1]};" if after and after[1] else "")
        if after and after[2]:
            m.evaluate(out, m.Span(*after.span(2)))
    elif word in ("then", "catch"):
        _open_with(out, rest)
    elif word == "await" and (found := _SETTLED.search(out.text, *rest)):
        m.evaluate(out, m.Span(rest.start, found.start()))
        _open_with(out, m.Span(found.end(), rest.end))
    else:
        m.evaluate(out, rest)
        out.write("{")


def _open_with(out: Translation, pattern: m.Span) -> None:
    if out.text[slice(*pattern)].strip():
        out.copy(*pattern, "for (const ", " of []) {")
    else:
        out.write("{")
