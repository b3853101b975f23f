"""Finds secrets written like `password: value` in configuration, comments, prose or a string."""

import re
from collections.abc import Iterator

from codehop_ingest.masking.literals import Literals, Span
from codehop_ingest.masking.names import Name, Strength
from codehop_ingest.masking.values import is_mixed, is_secret

_QUOTE = r"""(?:\\?["'`]|&quot;)"""
# Between a name and its value may stand the word `value`, as in `<add key="pwd" value="...">`.
_SEPARATOR = re.compile(
    rf"{_QUOTE}?(?:,?\s{{1,80}}+{_QUOTE}?(?i:value|default){_QUOTE}?(?=[=:])"
    r"|>\s{0,80}+<value(?=>))?"
    r"(?:\]?[ \t]{0,40}+(?P<sign>:=|=>|===?|=|:-?|>)[ \t]{0,40}+"
    r"|[ \t]{1,40}+(?P<word>(?:is|was|to):? )?)"
)
_QUOTED = re.compile(
    r'''"""(.{1,8000}?)"""|\\"([^"\n]{0,4000}?)\\"|[bru]?"((?:[^"\\\n]|\\.){0,4000}+)"'''
    r"""|[bru]?'((?:[^'\\\n]|\\.){0,4000}+)'|`([^`\n]{0,4000}+)`""",
    re.DOTALL,
)
_WORD = re.compile(r"""[^\s"'`;&,<>\\{}()\[\]]{1,4000}+""")
_REST_OF_LINE = re.compile(r"(?:\S|[ \t]++(?=[^\s#]))++")
_ELEMENT = re.compile(r"\s*+(?:<!\[CDATA\[)?([^<>]{1,4000}?)(?:\]\]>)?\s{0,80}+</")
_BLOCK = re.compile(r"[|>][-+]?[ \t]*+\n([ \t]++)(\S[^\n]*+(?:\n\1[^\n]*+)*+)")
_LINE_START = re.compile(r"""[ \t#-]*+(?:export |ENV |ARG |name: )?["']?[\w./:@-]*+""")
_CODE = re.compile(r"[A-Za-z_]\w*(?:(?:\.|->)[A-Za-z_]\w*)+|\*?[a-zA-Z_]+[12]?")
_LOOK_BACK, _LONG_WORD = 200, 20


def named_in_prose(text: str, name: Name, literals: Literals) -> Iterator[Span]:
    """The value of one name, unless that name is in code."""
    separator = _SEPARATOR.match(text, name.end)
    literal = separator and literals.around(name.start)
    if not separator or not literal or separator.end() >= literal.last:
        return
    at, sign = separator.end(), separator["sign"]
    before = text[max(name.start - _LOOK_BACK, literal.first) : name.start].rpartition("\n")[2]
    is_setting = literals.is_settings and len(before) < _LOOK_BACK and _LINE_START.fullmatch(before)
    most = Strength.SURE
    if sign == ">":
        is_tag = before.endswith("<") or "<value" in separator[0] or " name=" in before[-40:]
        value = _ELEMENT.match(text, at, literal.last) if is_tag else None
    elif value := _QUOTED.match(text, at, literal.last):
        is_sql = name.text.upper() == "IDENTIFIED BY" or name.text == "PASSWORD"
        if not (sign or separator["word"] or is_sql or before.endswith("--") or is_setting):
            most = Strength.LIKELY
        if before.endswith(("? ", '? "', "? '")):
            return
    elif is_setting and sign:
        value = _BLOCK.match(text, at) or _REST_OF_LINE.match(text, at)
        if value and value[0].startswith(("{", "[", "!", "*", "&", "${", "$(")):
            most = Strength.SURE if value[0][1:2].isalnum() and sign == "=" else Strength.NONE
    elif value := _WORD.match(text, at, literal.last):
        if text[value.end() : value.end() + 1] in ("(", "[", "{") or value[0].startswith("//"):
            return
        is_default = sign in (":", ":-") and text[value.end() : value.end() + 1] == "}"
        is_default = is_default and before.rpartition(" ")[2].rpartition("}")[2].count("${") > 0
        is_tight = separator[0] == "=" and (literal.is_string or name.text.isupper())
        is_joined = separator[0] == "=" and before.rstrip().endswith((";", "?", "&", "--"))
        if not (is_default or is_tight or is_joined):
            word = value[0][:_LOOK_BACK].rstrip(".:!?")
            is_number = bool(sign) and word.isdigit() and len(word) > 3
            is_long = bool(sign) and len(word) > _LONG_WORD
            if _is_code(word) or not (is_mixed(word) or is_number or is_long):
                return
            if not sign and name.strength < Strength.SURE:
                most = Strength.FAINT
    if value and most:
        group = value.lastindex or 0
        if is_secret(value[group], name, most):
            yield value.span(group)


def _is_code(word: str) -> bool:
    """Whether it is a member's or a variable's name, such as `self.key` or `password2`."""
    return bool(_CODE.fullmatch(word.lstrip("!"))) and (
        "." in word or ">" in word or "password" in word
    )
