"""Wording for the mentions that `trace`, `impact` and `symbol` give."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codehop.render.symbols import line_list, with_remarks
from codehop.render.text import bold, count, dim, plain
from codehop_queries.model.answers import UNREAD, Mention, Mentions

_FILES_NAMED = 30


class MentionRow(NamedTuple):
    place: str
    text: str
    remark: str


def mentions_text(answer: Mentions, option: str) -> Iterator[str]:
    """The lines to print. `option` is the one that gives more of them."""
    yield f"{bold('Mentions')}: {mentions_summary(answer)}"
    rows, rest = list(mention_rows(answer)), list(unlisted_files(answer))
    for place, text, remark in (*rows, *rest[:_FILES_NAMED]):
        yield with_remarks(f"  {plain(place)}  {plain(text)}".rstrip(), [remark])
    if len(rest) > _FILES_NAMED:
        yield dim(f"  and {count(len(rest) - _FILES_NAMED, 'more file')}")
    if folded := folded_summary(answer):
        yield dim(f"  {plain(folded)} --json lists them.")
    if unread := unread_summary(answer):
        yield unread
    if rest or any(row.remark for row in rows):
        yield f"For every line's text, use {option} {answer['mentions_total']}."


def mentions_summary(answer: Mentions) -> str:
    lines = sum(len(each["lines"]) for each in answer["mention_files"])
    files = count(sum(bool(each["lines"]) for each in answer["mention_files"]), "file")
    return f"no edge explains the name on {count(lines, 'line')} in {files}"


def mention_rows(answer: Mentions) -> Iterator[MentionRow]:
    """Those outside folded files. A file's last row names the lines that were cut."""
    shown: dict[str, list[Mention]] = defaultdict(list)
    for each in answer["mentions"]:
        shown[each["file"]].append(each)
    for file in answer["mention_files"]:
        own = [] if file["folded"] else sorted(shown[file["file"]], key=lambda each: each["line"])
        cut = sorted({*file["lines"]} - {each["line"] for each in own})
        for each in own:
            remark = _also(cut) if cut and each is own[-1] else ""
            yield MentionRow(f"{each['file']}:{each['line']}", each["text"].expandtabs(1), remark)


def unlisted_files(answer: Mentions) -> Iterator[MentionRow]:
    """A row with no text for each file that is not folded, and whose mentions were all cut."""
    shown = {each["file"] for each in answer["mentions"]}
    for each in answer["mention_files"]:
        if not each["folded"] and each["file"] not in shown:
            yield MentionRow(f"{each['file']}:{each['lines'][0]}", "", _also(each["lines"][1:]))


def folded_summary(answer: Mentions) -> str:
    """A sentence on the migrations and generated files, or nothing."""
    folded = [each for each in answer["mention_files"] if each["folded"] and each["lines"]]
    kinds = Counter(each["folded"] for each in folded)
    parts = [count(number, f"{kind} file") for kind, number in kinds.items()]
    such_as = "such as " * (len(folded) > 1)
    return f"Folded: {', '.join(parts)} ({such_as}{folded[0]['file']})." if folded else ""


def unread_summary(answer: Mentions) -> str:
    """A sentence on the files that were not searched, or nothing."""
    unread = sum(each["folded"] == UNREAD for each in answer["mention_files"])
    files = count(unread, "more file")
    sentence = f"Not searched, as the name is so common: {files}. Impact at depth 1 searches all."
    return sentence if unread else ""


def _also(lines: list[int]) -> str:
    return f"also {line_list(lines)}" if lines else ""
