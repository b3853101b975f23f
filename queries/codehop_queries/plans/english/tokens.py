"""Splits a question into tokens: known phrases, names of code, and other words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.english.idioms import in_plain_words
from codehop_queries.plans.english.vocabulary import OPENERS, READINGS, Part, Token
from codehop_queries.plans.topics import is_action

_PIECE = re.compile(
    r"""
    `(?P<ticked>[^`]+)` | "(?P<quoted>[^"]+)" | (?<!\w)'(?P<single>[^']+)'(?!\w)
  | (?P<stop> [;?!\n] | ->|=>|→ | [.:](?=\s|$) ) | (?P<comma> [,&] )
  | (?P<owner> 's\b | (?<=s)'(?=\s) )
  | (?P<word> [@/#]?[\w$*]+ (?: (?:[./-]|::?|/[{<]|[}>]/?|'(?!s\b)) [\w$*]+ )* (?:/|[}>]|\(\))? )
    """,
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_CODE = re.compile(r"[_./:@#$*(]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
_NUMBERED = re.compile(r"\b((?:pr|pull request|merge request) )(?=\d+\b)", re.IGNORECASE)
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "twenty": 20}
_NUMBER = rf"(\d{{1,4}}|{'|'.join(_NUMBERS)})"
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_PERIOD = re.compile(
    rf"(?:(?:in|from|of|over|within) )?(?:the )?(?:last|past) (?:{_NUMBER} )?"
    r"(day|week|month|year)s?\b"
)
_DEPTH = re.compile(
    rf"(?:within|up to|at most) {_NUMBER} (?:hop|level|step|call)s?\b(?: deep| away)?"
    rf"|(?:(?:up to|to|at) )?depth {_NUMBER}\b"
    rf"|{_NUMBER} (?:hop|level)s?(?: deep| away| up| down| out| back)?\b"
)
_COUNT = re.compile(
    rf"(?:last|latest|top|first|newest) {_NUMBER}\b|{_NUMBER} (?:most recent|latest)"
)
_ONE_CHANGE = re.compile(r"(?:last|latest|newest|most recent)(?= (?:commit|pr|pull request)\b)")
# Each is followed by a name, which is the setting's value.
_NAMING = {
    "exclude": re.compile(
        r"(?:except|excluding|besides|ignoring|outside|apart from|other than)"
        r"(?: (?:for|of|in|from|those|the))* "
    ),
    "returns": re.compile(r"return(?:s|ing)? (?:an? )?"),
    "takes": re.compile(r"(?:takes?|taking|accepts?|accepting) (?:an? )?"),
}
_PARAMETER = ("parameter", "parameters", "argument", "arguments")
_CONTRACTING = ("what", "where", "who", "that", "there", "it", "let")
_NEVER_DESCRIBING = ("middleware", "code", "everything", "anything")
_LONGEST_PHRASE = 7
_STARTS = (Part.THEN, Part.AND)


class _Piece(NamedTuple):
    text: str
    part: Part | None


def tokenize(text: str) -> list[Token]:
    """The tokens, less the words that only open a clause, such as "show me"."""
    text = _NUMBERED.sub(r"\1#", in_plain_words(text.translate(_TYPOGRAPHY)))
    readings = list(_readings(_pieces(text)))
    tokens: list[Token] = []
    opening = True
    for index, choices in enumerate(readings):
        following = readings[index + 1][-1] if index + 1 < len(readings) else Token(Part.END)
        token = _choose(choices, tokens[-1] if tokens else Token(Part.THEN), following)
        is_opener = token.part is not Part.NAME and token.text.lower() in OPENERS
        if token.part is Part.FILLER or (opening and (is_opener or token.part is Part.AUXILIARY)):
            continue
        is_afterthought = token.part is Part.MODIFIER and following.part in (*_STARTS, Part.END)
        if is_afterthought and tokens and tokens[-1].part is Part.AND:
            tokens.pop()
        opening = token.part in _STARTS
        if opening and tokens and tokens[-1].part in _STARTS:
            tokens[-1] = token if token.part is Part.THEN else tokens[-1]
        else:
            tokens.append(token)
    return tokens


def is_code(text: str) -> bool:
    """Whether a word is spelled as only code is."""
    return bool(_CODE.search(text))


def _pieces(text: str) -> list[_Piece]:
    marks = {"stop": Part.THEN, "comma": Part.AND, "owner": Part.POSSESSIVE, "word": None}
    pieces: list[_Piece] = []
    for match in _PIECE.finditer(text):
        group = match.lastgroup or "word"
        word, part = match[group], marks.get(group, Part.NAME)
        if part is None and word.lower().endswith("-related"):
            word = word[: -len("-related")]
        if part is Part.POSSESSIVE and pieces and pieces[-1].text.lower() in _CONTRACTING:
            word, part = "is", None
        pieces.append(_Piece("'s" if part is Part.POSSESSIVE else word, part))
    return pieces


def _readings(pieces: list[_Piece]) -> Iterator[list[Token]]:
    # Capitals mark a name only where most words have none.
    plain = sum(piece.text.islower() for piece in pieces)
    index = 0
    while index < len(pieces):
        text, part = pieces[index]
        ahead = pieces[index : index + _LONGEST_PHRASE]
        words = [each.text.lower() if each.part is None else "" for each in ahead]
        known = (index and _naming(ahead, words)) or _quantity(words) or _phrase(words)
        size, choices = known or (1, [Token(Part.WORD, text)])
        is_first = index == 0 or pieces[index - 1].part is Part.THEN
        is_title = text.istitle() and len(text) > 1 and plain and not is_first and size == 1
        is_known = choices[0].part is not Part.WORD
        if part is not None:
            choices = [Token(part, text)]
        elif (is_title and not choices[-1].is_plural) or (is_code(text) and not is_known):
            choices = [Token(Part.NAME, text.removeprefix("@").removesuffix("()"))]
        index += size
        yield choices


def _phrase(words: list[str]) -> tuple[int, list[Token]] | None:
    for size in range(len(words), 0, -1):
        if found := READINGS.get(tuple(words[:size])):
            return size, found
    return None


def _quantity(words: list[str]) -> tuple[int, list[Token]] | None:
    text = " ".join(words)
    if match := _PERIOD.match(text):
        setting = "days", _number(match[1]) * _DAYS[match[2]]
    elif match := _DEPTH.match(text):
        setting = "depth", min(_number(match[1] or match[2] or match[3]), MAX_DEPTH)
    elif match := _ONE_CHANGE.match(text):
        setting = "limit", 1
    elif match := _COUNT.match(text):
        setting = "limit", _number(match[1] or match[2])
    else:
        return None
    return len(match[0].split()), [Token(Part.MODIFIER, match[0], settings=(setting,))]


def _naming(ahead: list[_Piece], words: list[str]) -> tuple[int, list[Token]] | None:
    """As in "except in views.py" and "that return an Observable"."""
    for setting, pattern in _NAMING.items():
        match = pattern.match(" ".join(words))
        size = len(match[0].split()) if match else len(ahead)
        if size == len(ahead):
            continue
        name, part = ahead[size]
        is_word = part is None and (is_code(name) or name.istitle() or setting == "exclude")
        if part is Part.NAME or is_word:
            size += 1 + any(word in _PARAMETER for word in words[size + 1 : size + 2])
            return size, [Token(Part.MODIFIER, name, settings=((setting, (name,)),))]
    return None


def _number(word: str | None) -> int:
    return _NUMBERS.get(word or "") or max(int(word or 1), 1)


def _choose(choices: list[Token], before: Token, after: Token) -> Token:
    """Choose among a word's parts of speech by its neighbours."""
    first, last = choices[0], choices[-1]
    if first.part is Part.VERB and last.part is Part.NOUN:
        takes_object = after.part in (Part.PRONOUN, Part.POSSESSIVE, Part.ARTICLE, Part.NAME)
        has_subject = before.part in (Part.NOUN, Part.RELATIVE, Part.NOT, Part.MODIFIER)
        in_relative = before.text == "that" and after.part in (Part.WORD, Part.NOUN)
        is_verb = (has_subject and takes_object) or in_relative or before.text == "they"
        return first if is_verb else last
    if first.text == "called" and before.part is Part.NOUN and after.part in (Part.NAME, Part.WORD):
        return Token(Part.NAMED, "called")
    if first.part is Part.NOUN and after.part is Part.WORD and not is_action(after.text):
        # In "api keys" and "file uploads", the noun only describes the next word.
        describes = not first.is_plural and not after.text.endswith("ing")
        if describes and first.text not in _NEVER_DESCRIBING and before.part is not Part.NAME:
            return Token(Part.WORD, first.text)
    if first.part is Part.WORD and first.text.endswith("ly") and after.part is Part.VERB:
        return Token(Part.FILLER, first.text)
    if first.text == "that" and after.part is Part.NOUN and before.part in (Part.VERB, Part.OF):
        return replace(first, part=Part.PRONOUN)
    return last
