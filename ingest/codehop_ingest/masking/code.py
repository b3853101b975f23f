"""Finds string literals that code assigns to, or compares with, a name such as `password`."""

import re
from collections.abc import Iterable, Iterator

from codehop_ingest.language import Lexicon
from codehop_ingest.masking.literals import Literal, Literals, Span
from codehop_ingest.masking.names import Name, Strength, word_set, words_of
from codehop_ingest.masking.values import PLACEHOLDER, is_secret

_Candidate = tuple[Literal, Strength]
"""A string that may be a name's value, and how surely it is a secret."""

_LOOK_BACK = 120
_MOST_TOKENS = 200

_TYPE = (
    r"(?:[?!]?[ \t]*+:[ \t]*+(?:[\w.&'<>|? *]|\[[^=\n\]]{0,80}+\]++){1,80}+"  # `: Optional[str] `
    r"|[ \t]++(?:\*|\[\w*+\])?(?:string|byte)\b|(?:\[\w*+\])++|[ \t]*+\{[ \w;]{1,40}+\})"
)
_GIVEN = re.compile(
    rf"(?:{_TYPE}(?=\s*+=[^=>]))?(?:\(\))?[\])]{{0,2}}\s{{0,80}}+"
    r"(?P<sign>[=!]==?|:=|=>|(?:\|\||\?\?)=?|or\b|=|:(?!:)|(?=\{\s*+\")"
    r"|\.(?=(?:[eE]quals\w*+|unwrap_or\w*+|orElse|isEqualTo|to(?:Be|Equal|\.equal))\())"
)
_ARGUMENTS = re.compile(r"(?:(?:\.\w++)?\(\))?\s*+,|!?\(")
_DEFAULT = re.compile(
    r"(?:\s*+,[^,()\[\]{}\n]{0,80}+){0,4}?\s*+,\s*+[\"']?(?:default(?:_?[vV]alue)?|[vV]alue)[\"']?\s*+[=:](?!=)"
)
_PAIR_END = re.compile(r"\s*+\"[^\"\n]{1,200}+\"(?:\.\w++\(\))?\s*+[)}]")
_TAG = re.compile(r"[ \t]++\S{1,20}+[ \t]++`[^`\n]{0,200}?[dD]efault:\"([^\"`\n]++)\"")
_TOKEN = re.compile(r"[^\S\n]*+(\w++|[=!]==?|=>|\|\||\?\?|//|/\*|\\\n|.)", re.DOTALL)
_CONTINUES = re.compile(r"\s*+(?:[+.?:]|\|\|)")
_STRING_AHEAD = re.compile(r"\s*+(?:u8|L)?\"")

_CALL_BEFORE = re.compile(r"(\w++)!?(?:<[\w, ]*+>)?\(\s*+(?:[\w.&>-]++,\s*+)?(?:[\w>.-]*[.>])?\Z")
_COMPARED_BEFORE = re.compile(r"([\"'`])(?:\s*+[=!]==?\s*+|\.[eE]quals\w*+\()[\w.>-]*+\Z")
_ANNOTATED_BEFORE = re.compile(r"(?i)default_?(?:value)?\s*+[(=]\s*+\"[^\"]++(\")\)+\]?[\w\s]*+\Z")
_NO_VALUE_BEFORE = re.compile(r"(?:[^?]\?\s++|\b(?:case|typeof|class)\s++)[\w.]*+\Z")
_BLOCK_BEFORE = re.compile(r"(?m)^ *+(?:if|elif|while|for|with|class|except)\b.*+\Z|->[\w. ]*+\Z")
_DEFINE_BEFORE = re.compile(r"#\s*+define\s++\Z")

_CONVERSIONS = word_set(
    "str string bytes byte from some secret secretstr secretbytes new of encode decode "
    "b64decode fromhex getbytes frombase64string tobytes ptr stringptr text t_ qstring "
    "qstringliteral dedent strdup vec or else orelse unwrap_or unwrap_or_else default equals "
    "equalsignorecase isequalto tobe equal toequal hash hashsync hashpw usestate ref"
)
_LOOKUPS = word_set(
    "getenv env environ envstr config setting settings set setenv setdefault setattr put "
    "add insert append define default property param parameter header item value string var "
    "pop fetch"
)
_SETTERS = word_set(
    "set with use using init new make create hash encode encrypt check verify validate compare "
    "update change reset add put store save basic digest plain http network username"
)
_COMPARISONS = re.compile(r"(?i)cmp$|compare|equals?$|_eq$")
_LOGIN = re.compile(
    r"(?i)(?:basic|digest|plain|^)_?auth$|credentials?$|userpassword$|^login$|^getConnection$"
    r"|^UsernamePassword\w*Token$"
)
_HASHER = re.compile(r"(?i)(?:generate|get|create|make)_?password_?hash|(?:create|make)_?password")
_DEFAULTS = frozenset({"default", "defaultvalue", "default_value", "fallback", "plaintext"})
_ENDS = frozenset({";", "=>", "function", "func", "lambda", "for", "class", "&", "and"})
_PREFIXES = word_set("r b u f l rb br fr rf u8 @ $ #")
_OPERATORS = frozenset({"", "+", "||", "??", "?", ":", "=", "."})
_TESTS = frozenset({"==", "===", "!=", "!==", "in"})


def named_in_code(text: str, name: Name, literals: Literals) -> Iterator[Span]:
    """The secrets given to a name, which is an identifier or ends a string used as a key."""
    if not literals.is_code or not _may_have_value(text, name):
        return
    start, end = name.start, name.end
    if key := literals.around(start):
        if not key.is_string or key.last != end or " " in text[key.first : start][-_LOOK_BACK:]:
            return
        start, end = key.start, key.end
    elif tag := _TAG.match(text, end):
        yield from [tag.span(1)] if is_secret(tag[1], name) else []
    for literal, most in _values(text, name, (start, end), literals):
        yield from _secret_parts(text, literal, name, most, literals.lexicon)


def _may_have_value(text: str, name: Name) -> bool:
    """A quick look for a quote nearby, which spares most files the lexer."""
    near = text[max(name.start - _LOOK_BACK, 0) : name.end + 2 * _LOOK_BACK]
    return '"' in near or "'" in near or "`" in near


def _values(text: str, name: Name, span: Span, literals: Literals) -> Iterator[_Candidate]:
    start, end = span
    offset = max(start - _LOOK_BACK, 0)
    before, is_quoted = text[offset:start], start != name.start
    compared = Strength.SURE if name.strength is Strength.SURE else Strength.LIKELY
    for pattern in () if is_quoted else (_COMPARED_BEFORE, _ANNOTATED_BEFORE):
        match = pattern.search(before)
        if match and (literal := literals.around(offset + match.start(1))):
            yield literal, compared
    if given := _GIVEN.match(text, end):
        if _gives_value(given, before, is_quoted, literals.lexicon):
            strings = list(_expression(text, given.end(), literals))
            is_pair = _LOGIN.search(name.text) and text[given.end() : given.end() + 2].strip()
            if is_pair and is_pair[0] in "([" and len(strings) == 2:
                yield from _login(text, strings)
            else:
                yield from _capped(strings, compared if given["sign"] in _TESTS else Strength.SURE)
    elif _DEFINE_BEFORE.search(before):
        yield from _expression(text, end, literals)
    elif is_quoted and (default := _DEFAULT.match(text, end)):
        yield from _expression(text, default.end(), literals)
    elif (arguments := _ARGUMENTS.match(text, end)) and arguments[0].endswith("("):
        strings = list(_expression(text, arguments.end(), literals, is_opened=True))
        words = words_of(name.text)
        is_setter = words[0] in _SETTERS or (len(words) <= 2 and before.endswith((".", "string ")))
        is_setter = is_setter and (words[0] != "get" or words[-1] == "connection")
        if _HASHER.fullmatch(name.text) and strings and strings[0][0].start == arguments.end():
            yield strings[0][0], Strength.LOGIN
        elif is_setter and _LOGIN.search(name.text) and len(strings) > 1:
            yield from _login(text, strings)
        else:
            yield from _capped(strings, compared if is_setter else Strength.FAINT)
    elif arguments:
        callee = call[1] if (call := _CALL_BEFORE.search(before)) else ""
        is_in_pair = before.rstrip().endswith(("(", "{")) and _PAIR_END.match(text, arguments.end())
        is_upper = name.text.isupper() and name.strength is Strength.SURE
        # Whatever a project calls its reader of settings, the default follows the setting's name.
        is_setting = is_quoted and is_upper and "_" in name.text and callee and is_in_pair
        if is_setting or (_is_lookup(callee) and (is_quoted or is_upper)):
            most = Strength.SURE if is_quoted else compared
        elif is_quoted:
            most = Strength.LIKELY if is_in_pair else Strength.NONE
        else:
            most = compared if _COMPARISONS.search(callee) else Strength.NONE
        if most:
            yield from _capped(_expression(text, arguments.end(), literals), most)


def _gives_value(given: re.Match[str], before: str, is_quoted: bool, lexicon: Lexicon) -> bool:
    """False if the sign after a name belongs to a condition, a branch or a lambda."""
    sign = given["sign"]
    if sign == "=>":
        return lexicon.has_arrow_properties and not is_quoted and before.rstrip().endswith("string")
    if sign in (":", *_TESTS) and _NO_VALUE_BEFORE.search(before):
        return False
    if is_quoted:
        return sign in (":", "=") or given[0].startswith(("]", ")"))
    return not (sign == ":" and lexicon.colon_opens_block and _BLOCK_BEFORE.search(before))


def _capped(strings: Iterable[_Candidate], most: Strength) -> list[_Candidate]:
    return [(literal, min(own, most)) for literal, own in strings]


def _login(text: str, strings: list[_Candidate]) -> list[_Candidate]:
    """Of a user and a password, the password."""
    literal, most = strings[-2 if len(strings) > 3 else -1]
    is_last = len(strings) > 3 or text[literal.end : literal.end + 40].lstrip(", \n")[:1] in ")]"
    return [(literal, Strength.LOGIN if most is Strength.SURE and is_last else most)]


def _expression(
    text: str, at: int, literals: Literals, is_opened: bool = False
) -> Iterator[_Candidate]:
    """The strings in the expression at a position, or in the rest of a bracket that is open."""
    # For each open bracket: the word before it, and which argument is being read.
    brackets: list[tuple[str, int]] = [("", 0)] if is_opened else []
    last = before_last = ""
    for _ in range(_MOST_TOKENS):
        if not (match := _TOKEN.match(text, at)):
            return
        token, at = match[1], match.end()
        literal = literals.around(match.start(1)) if token[0] in "\"'`#/" else None
        if literal:
            at = literal.end
            if not literal.is_string:
                continue
            keyword = before_last.lower() if last in ("=", ":") and brackets else ""
            following = text[at : at + 6].lstrip()
            is_key = bool(brackets) and following.startswith(":") and last != "?"
            is_operand = last in _TESTS or following.startswith(("==", "!=", "in ", ".join"))
            is_type = last == "<" and literals.lexicon.has_literal_types
            if not (is_key or is_operand or is_type):
                yield literal, _strength_in(brackets, keyword)
            token = '"'
        elif token == "\n":
            is_joined = literals.lexicon.joins_adjacent_strings and _STRING_AHEAD.match(text, at)
            if brackets or last in _OPERATORS or is_joined or _CONTINUES.match(text, at):
                continue
            return
        elif token == "\\\n" or _is_prefix(token, text[at : at + 1]):
            continue
        elif token in "([" or (token == "{" and last in ("", "string", "]")):
            is_called = last[-1:].isalnum() or last in ("]", ")", ">", "_", "$")
            if token == "(":
                brackets.append((last if is_called and last != "or" else "", 0))
            else:
                brackets.append(("[" if token == "[" and is_called else "", 0))
        elif token in ")]}":
            if len(brackets) <= is_opened:
                return
            brackets.pop()
        elif token == ",":
            if not brackets:
                return
            brackets[-1] = brackets[-1][0], brackets[-1][1] + 1
        elif (
            token in _ENDS
            or token == "{"
            or (token == "<" and last in ("", "("))
            or (token == ":" and literals.lexicon.colon_opens_block and not brackets)
            or (token == "=" and not brackets and last)
        ):
            return
        before_last, last = last, token


def _is_prefix(token: str, following: str) -> bool:
    return following in ('"', "'", "#", "@", "$") and token.lower() in _PREFIXES


def _strength_in(brackets: list[tuple[str, int]], keyword: str) -> Strength:
    """A string is surely the value only if every call around it may pass it on."""
    if keyword in _DEFAULTS:
        return Strength.SURE
    if keyword and keyword != '"':
        return Strength.NONE
    for callee, argument in brackets:
        is_converted = callee.lower() in _CONVERSIONS and not argument
        if callee and not is_converted and not (argument == 1 and _is_lookup(callee)):
            return Strength.NONE if callee == "[" else Strength.FAINT
    return Strength.LIKELY if keyword else Strength.SURE


def _is_lookup(callee: str) -> bool:
    words = words_of(callee)
    return words == ["get"] or words[:2] == ["get", "or"] or not _LOOKUPS.isdisjoint(words)


def _secret_parts(
    text: str, literal: Literal, name: Name, most: Strength, lexicon: Lexicon
) -> Iterator[Span]:
    """The content of a string, or its constant parts if it holds code."""
    if most is Strength.LOGIN:
        name = name._replace(strength=Strength.SURE)
    prefix = text[max(literal.start - 2, 0) : literal.start + 1].lower()
    holds_code = re.search(lexicon.interpolation, prefix)
    bounds = [literal.first, literal.last]
    if holds_code:
        holes = PLACEHOLDER.finditer(text, literal.first, literal.last)
        bounds[1:1] = [bound for hole in holes for bound in hole.span()]
    most = most if len(bounds) == 2 else min(most, Strength.LIKELY)
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        part = text[start:end]
        is_whole = not (holds_code and ("{" in part or "}" in part))
        if most and is_whole and is_secret(part, name, min(most, Strength.SURE)):
            yield start, end
