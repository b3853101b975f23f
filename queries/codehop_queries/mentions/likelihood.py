"""Judges from its surroundings how likely an occurrence is to mean the subject, if it can."""

import re
from enum import IntEnum

from codehop_queries.mentions.files import Kind, StoredFile
from codehop_queries.mentions.occurrences import Context, Occurrence
from codehop_queries.mentions.subject import Spelling, Subject

_LOOK_AROUND = 600
_RECEIVER = re.compile(r"[\w$]*")
_ACCESS = (".", "->", "::")
_QUOTES = ('"', "'", "`")
_SQL = re.compile(
    r"\b(?:SELECT|FROM|WHERE|INSERT|UPDATE|VALUES|ORDER BY|JOIN|TABLE|RETURNING|INDEX)\b"
    r"|\b(?:select\s[^;]{0,600}?\sfrom|insert into|update \w+ set|(?:order|group) by|"
    r"(?:create|alter) table|where [\w.]+ ?(?:[=<>]|like|in\b|is\b))"
)
_SQL_HINTS = ("select", "where", "insert", "update", " by ", "table", "join", "index")
_OPERAND = re.compile(r"[,:}]|$|\s*(?:[=<>]|!=|(?:asc|desc|like|is null|is not null)\b)", re.I)
_IMPORT = re.compile(r"\s*(?:from|import|export|use|pub use|using|global)\b")
_DECLARES_PARAMETERS = re.compile(r"\b(?:def|lambda|func|fn)\b")
_OPEN_TAG = re.compile(r"\{[{%][^}]*$|[$*#@%]?\{[^}]*$|<%(?!.*%>)")
_ATTRIBUTE_VALUE = re.compile(r"""(?:\s(?:th:|v-|ng-|x-|asp-|[:@*\[(]))[^\s=]*=["'][^"]*$""")
_DOTTED_KEY = re.compile(r"""\s["'][a-z][\w.]*\.$""")
"""The start of a string such as a translation's key."""
_OPENERS = {")": "(", "]": "[", "}": "{"}
_BRACKET = re.compile(r"[()\[\]{}]")


class Likelihood(IntEnum):
    PROSE = 0
    """In a comment or a document, so that nothing breaks there."""
    WEAK = 1
    FAIR = 2
    STRONG = 3
    CERTAIN = 4


def likelihood(subject: Subject, file: StoredFile, found: Occurrence) -> Likelihood | None:
    """None if it is a local variable, a plain word in a sentence, or otherwise something else."""
    is_plain = subject.is_plain_word and found.spelling is not Spelling.DERIVED
    if is_plain and _is_other_word(subject, file, found):
        return None
    if "-" in found.word and not _is_whole_kebab(file, found):
        return None
    if found.context is Context.COMMENT or file.kind is Kind.DOCUMENT:
        return Likelihood.PROSE if not is_plain or _is_set_off(found) else None
    if _is_access(found.before) and subject.is_member and _names_owner(subject, found.before):
        return Likelihood.CERTAIN
    if found.context is Context.STRING:
        return _in_string(file, found, is_plain)
    if file.kind is Kind.SOURCE:
        return _in_code(subject, file, found)
    if file.kind is Kind.MARKUP:
        return _in_markup(found, is_plain)
    if is_plain and file.path.endswith(".xml") and found.after.startswith('="'):
        return None
    return Likelihood.WEAK if is_plain and file.kind is Kind.OTHER else Likelihood.FAIR


def receiver_of(before: str) -> str:
    """The word before the dot that a text ends with, or else nothing."""
    match = _RECEIVER.match(before.rstrip(".->:?!")[::-1]) if _is_access(before) else None
    return match[0][::-1] if match else ""


def _is_other_word(subject: Subject, file: StoredFile, found: Occurrence) -> bool:
    """`Name` is a label, and `first-name` another thing, where the field is `name`."""
    if found.before[-1:] == "-" and found.before[-2:-1].isalnum():
        return True
    if found.after[:1] == "-" and found.after[1:2].isalpha():
        return True
    if found.spelling is Spelling.EXACT:
        return False
    if found.context is Context.CODE and subject.shares_names_with(file.language):
        return True
    return not (found.word.islower() or file.kind is Kind.SQL or _is_access(found.before))


def _is_whole_kebab(file: StoredFile, found: Occurrence) -> bool:
    """Whether words with hyphens are a tag, an attribute or a setting, and no style or URL."""
    if file.kind is Kind.SOURCE and found.context is Context.STRING:
        return found.before.endswith(".") and found.after.startswith(("}", ":"))
    return not found.before.endswith("-") and (
        found.before.endswith("<") or found.after.lstrip().startswith(("=", ":"))
    )


def _in_string(file: StoredFile, found: Occurrence, is_plain: bool) -> Likelihood | None:
    before, after = found.before, found.after
    if _is_access(before) or (before.rstrip("-+^=@").endswith(_QUOTES) and after[:1] in _QUOTES):
        return Likelihood.FAIR if is_plain else Likelihood.STRONG
    if not is_plain or _is_in_sql(file, found):
        return Likelihood.FAIR
    if before.endswith(("${", "{")) and file.has_local(found.word):
        return None
    is_last = after.startswith(_QUOTES) and not before.rstrip(" ")[-1:].isalpha()
    is_code = is_last or _is_set_off(found) or _OPERAND.match(after)
    return Likelihood.WEAK if is_code else None


def _is_in_sql(file: StoredFile, found: Occurrence) -> bool:
    around = file.text[max(found.start - _LOOK_AROUND, 0) : found.start + _LOOK_AROUND]
    lowered = around.lower()
    return any(word in lowered for word in _SQL_HINTS) and bool(_SQL.search(around))


def _in_markup(found: Occurrence, is_plain: bool) -> Likelihood | None:
    before = found.before
    if found.spelling is Spelling.RECASED and _DOTTED_KEY.search(before):
        return None
    if _is_access(before) or before.endswith("|"):
        return Likelihood.STRONG
    is_quoted = before.endswith(_QUOTES) and found.after.startswith(_QUOTES)
    if not is_plain or _OPEN_TAG.search(before) or _ATTRIBUTE_VALUE.search(before):
        return Likelihood.FAIR
    return Likelihood.WEAK if is_quoted or found.after.startswith("(") else None


def _in_code(subject: Subject, file: StoredFile, found: Occurrence) -> Likelihood | None:
    before, word = found.before, found.word
    if _is_access(before):
        return Likelihood.STRONG if subject.is_member else Likelihood.FAIR
    if found.spelling is Spelling.DERIVED and "__" in word:
        return Likelihood.STRONG
    if not subject.is_member and (_IMPORT.match(before) or _is_in_import(file, found)):
        return Likelihood.STRONG
    if _is_key(file, found):
        is_keyword = not subject.is_field and file.has_local(word)
        return None if is_keyword else Likelihood.FAIR if subject.is_field else Likelihood.WEAK
    if file.has_local(word):
        return None
    if not subject.is_member or found.spelling is Spelling.DERIVED:
        return Likelihood.FAIR
    is_defined = _DECLARES_PARAMETERS.search(before) or not before.strip()
    is_possible = is_defined or (file.runtime and file.runtime.has_bare_members)
    return Likelihood.WEAK if is_possible or not subject.is_plain_word else None


def _is_key(file: StoredFile, found: Occurrence) -> bool:
    """Whether it names an argument or an object's key, as in `f(name=1)` and `{name: 1}`."""
    after = found.after.lstrip("? ")
    earlier = file.text[max(found.start - _LOOK_AROUND, 0) : found.start].rstrip()
    is_labelled = after.startswith(("=", ":")) and not after.startswith(("==", "=>", "::", ":="))
    is_short = bool(file.runtime and file.runtime.has_shorthand_keys) and after[:1] in ",}"
    if found.after.startswith(("={", '="')) and file.runtime and file.runtime.has_shorthand_keys:
        return False  # An attribute in JSX.
    if not (is_labelled or is_short) or not (earlier.endswith(("(", ",", "{")) or is_labelled):
        return False
    bracket = _open_bracket(earlier)
    starts_entry = earlier.endswith(("(", ",", "{")) or not found.before.strip()
    if bracket == "(":
        is_parameter = _DECLARES_PARAMETERS.search(found.before) or after.startswith(":")
        return starts_entry and is_labelled and not is_parameter
    if after.startswith("="):
        return earlier.endswith((",", "{"))
    return starts_entry and bracket != "[" and not (is_short and earlier.endswith("={"))


def _is_in_import(file: StoredFile, found: Occurrence) -> bool:
    """Whether it lies in a list of imported names that spans lines."""
    earlier = file.text[max(found.start - _LOOK_AROUND, 0) : found.start]
    opened = max(earlier.rfind("("), earlier.rfind("{"))
    if opened < 0 or _BRACKET.search(earlier, opened + 1):
        return False
    head = earlier[:opened].rpartition("\n")[2]
    return bool(_IMPORT.match(head)) and head.rstrip().endswith(("import", "export", "type", "::"))


def _open_bracket(text: str) -> str:
    """The innermost bracket that a text leaves open, if any."""
    depth = 0
    for bracket in reversed(_BRACKET.findall(text)):
        depth += 1 if bracket in _OPENERS else -1
        if depth < 0:
            return str(bracket)
    return ""


def _is_access(before: str) -> bool:
    return before.endswith(_ACCESS) and not before.endswith("..")


def _names_owner(subject: Subject, before: str) -> bool:
    return receiver_of(before).lower().replace("_", "").endswith(subject.owner.lower() or "\0")


def _is_set_off(found: Occurrence) -> bool:
    """Whether a word in a sentence is written as code."""
    is_quoted = found.before.endswith(_QUOTES) and found.after.startswith(_QUOTES)
    return is_quoted or found.before.endswith((".", "#", "{", "(")) or found.after.startswith("(")
