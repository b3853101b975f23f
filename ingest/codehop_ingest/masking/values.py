"""Judges whether a value looks like a secret, and not like a label, a path or a placeholder."""

import re

from codehop_ingest.masking.names import Name, Strength, strength_of, word_set, words_of

MASK = "REDACTED"
"""It is valid wherever a word is, so it can end no string or comment."""

PLACEHOLDER = re.compile(
    r"\$?\{\{[^{}]*+\}\}|[$#]?\{[^{}]*+\}|\$\([^()]*+\)|%\(\w++\)s|<[\w -]++>|%\w++%"
)
_VARIABLE = re.compile(r"\$[A-Z_0-9]+|\$[a-z_]+|[:@][a-zA-Z_]+|%[-\d.]*[a-z]|\$?\{.*|<%.*|__\w+__")
_CONSTANTS = word_set(
    "true false null nil none undefined yes no on off string str text number object boolean "
    "required optional hidden include omit same-origin bearer basic redacted masked utf-8 utf8 "
    "ascii hex base64"
)
_LABEL_WORDS = word_set(
    "enter required invalid incorrect must please your passe passwort kennwort senha wachtwoord "
    "salasana heslo parola sandi"
)
_PLACE = re.compile(
    r"[a-z][a-z+]*://.*|(?:~|\.{0,2})/[a-z_.:{\[][\w./:{}\[\]?=-]*|#[a-z][a-z_-]*"
    r"|[\w./-]+\.(?:html?|json|ya?ml|txt|pem|key|crt|png|svg|[jt]sx?|py|xml)"
)
_DOTTED = re.compile(r"[A-Za-z_][\w-]*(?:(?:\.|::)[A-Za-z_][A-Za-z_-]*)+")
_SENTENCE = re.compile(r"[^\W\d_a-z][^\s\d]*(?: \S+)+|\S+(?: \S+)+[.:?!]")
_CHUNK = re.compile(r"[A-Za-z0-9]{8,}")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_INNER_DIGITS = re.compile(r"[A-Za-z]\d++(?=[A-Za-z])")
_DIGITS = re.compile(r"\d+")
_UNBROKEN = re.compile(r"[a-z]{22}|[A-Z0-9]{20}|\d{10}")
_MIXED = re.compile(r"[A-Za-z][-_!@#$%^&*]?\d|\d[-_]?[A-Za-z]|[a-z][!@#$%^&*]+[a-z]")
_STANDARD = re.compile(r"(?i)(?:sha|md|utf|base|int|float|oauth|aes|[hre]s|ipv|\bv)[-_]?\d+|2fa")
_SHORTEST, _SHORTEST_LIKELY, _SHORTEST_RANDOM, _LONG = 3, 6, 12, 12
_SHORTEST_DISTINCTIVE, _LONGEST_ORDINARY = 8, 300


def is_secret(value: str, name: Name, most: Strength = Strength.SURE) -> bool:
    """Whether a value is a secret, given its name, which is trusted no more than `most`."""
    value, strength = value.strip()[:_LONGEST_ORDINARY], min(name.strength, most)
    if len(value) < _SHORTEST or is_placeholder(value):
        return False
    if is_random(value) and len(value) >= _SHORTEST_RANDOM and " " not in value:
        return "://" not in value and (strength > Strength.FAINT or not _PLACE.fullmatch(value))
    if strength <= Strength.FAINT or _PLACE.fullmatch(value) or _is_a_name(value, name):
        return False
    if strength is Strength.SURE:
        return not _is_message(value, name)
    if re.fullmatch(r"[a-z_]*password[12]", value):  # the fields of a form
        return False
    if len(value) < _SHORTEST_LIKELY or " " in value or not value.isascii():
        return False
    is_named = name.strength is Strength.LIKELY and not _is_action(name)
    return is_mixed(value) or (most is Strength.SURE and is_named and _is_long(value, name))


def is_placeholder(value: str) -> bool:
    """Whether it only marks where a value would be."""
    bare = PLACEHOLDER.sub("", value)
    return (
        MASK in value
        or not any(map(str.isalnum, bare))
        or not bare.strip("xX.-")
        or value.lower() in _CONSTANTS
        or bool(_VARIABLE.fullmatch(value))
    )


def is_random(value: str) -> bool:
    """Whether some part of it is made neither of words nor of a short number."""
    if len(_INNER_DIGITS.findall(value)) >= 3:
        return True
    for chunk in _CHUNK.findall(value):
        inner_numbers = len(_DIGITS.findall(_STANDARD.sub("", chunk)))
        if inner_numbers >= 2 or _UNBROKEN.search(chunk):
            return True
        if len(chunk) >= _LONG and len(chunk) < 2.8 * len(_PIECE.findall(chunk)):
            return True
    return False


def is_mixed(value: str) -> bool:
    """Whether it has digits or signs among its letters, as people put in passwords."""
    return bool(_MIXED.search(_STANDARD.sub("", value)))


def is_distinctive(secret: str) -> bool:
    """Whether it would not be in another place by chance, as `admin` might."""
    return len(secret) >= _SHORTEST_DISTINCTIVE and (is_mixed(secret) or is_random(secret))


def _is_long(value: str, name: Name) -> bool:
    return len(value) >= (_LONG if name.text in ("token", "Token") else _SHORTEST_LIKELY + 2)


def _is_action(name: Name) -> bool:
    """Whether it would be sure, but for a first word such as `reset`."""
    return strength_of(" ".join(words_of(name.text)[1:])) is Strength.SURE


def _is_a_name(value: str, name: Name) -> bool:
    """Whether it names a field, a header or a setting, as in `API_KEY = "X-Api-Key"`."""
    if not re.fullmatch(r"[A-Za-z_.:-]+", value):
        return False
    own, words = words_of(name.text), words_of(value)
    if "".join(own) == "".join(words):
        return len(own) > 1 or not (name.text.islower() and value.islower())
    is_part = len(words) > 1 and ("".join(words) in "".join(own) or set(words) <= set(own))
    is_spelled_so = (value.isupper() and "_" in value) or words[:1] == ["x"]
    return is_part or bool(_DOTTED.fullmatch(value) or (is_spelled_so and strength_of(value)))


def _is_message(value: str, name: Name) -> bool:
    """Whether it is a label or a message, in any language."""
    if not value.isascii():
        return not is_mixed(value)
    if not _SENTENCE.fullmatch(value):
        return False
    words, own = words_of(value), words_of(name.text)
    if value.endswith((".", ":", "?")) or not _LABEL_WORDS.isdisjoint(words):
        return True
    return own[-1] in words and not (name.text.isupper() and "secret" in own)
